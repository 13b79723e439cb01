#include "ecs/failures.h"

// A snapshot may say anything.
static uint32_t count_of(const rk_failures *failures) {
    return failures->count < RK_MAX_FAILING_SYSTEMS ? failures->count : RK_MAX_FAILING_SYSTEMS;
}

static uint32_t position_of(const rk_failures *failures, uint64_t system) {
    uint32_t at = 0;
    while (at < count_of(failures) && failures->systems[at] != system) {
        at++;
    }
    return at;
}

uint32_t rk_failures_streak(const rk_failures *failures, uint64_t system) {
    const uint32_t at = position_of(failures, system);
    return at < count_of(failures) ? failures->streaks[at] : 0;
}

uint32_t rk_failures_note(rk_failures *failures, uint64_t system, bool failed) {
    const uint32_t count = count_of(failures);
    const uint32_t at = position_of(failures, system);
    if (failed && at < RK_MAX_FAILING_SYSTEMS) {
        failures->count = at == count ? count + 1 : count;
        failures->systems[at] = system;
        return ++failures->streaks[at];
    }
    if (!failed && at < count) {
        failures->count = count - 1;
        failures->systems[at] = failures->systems[count - 1];
        failures->streaks[at] = failures->streaks[count - 1];
        failures->systems[count - 1] = 0;
        failures->streaks[count - 1] = 0;
    }
    return 0;
}
