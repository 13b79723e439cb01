#include "sim/parting.h"

typedef struct walk {
    const rk_stepped_tick *first, *second;
    rk_difference_finder *find;
    size_t first_at, second_at; ///< The last steps that have been passed.
} walk;

static bool differs(const walk *at, rk_difference *difference) {
    const bool is_one_state = at->first->state == at->second->state;
    if (is_one_state && at->first->steps.items[at->first_at].hash == at->second->steps.items[at->second_at].hash) {
        return false;
    }
    rk_stepped_tick_show(at->first, at->first_at);
    rk_state *copy = is_one_state ? rk_state_copy(at->first->state) : NULL;
    rk_stepped_tick_show(at->second, at->second_at);
    const bool is_found = at->find(copy != NULL ? copy : at->first->state, at->second->state, difference);
    rk_state_destroy(copy);
    return is_found;
}

/// How many steps of `tick`, from the one after `at`, come before one that matches. SIZE_MAX if none does.
static size_t distance_to(const rk_stepped_tick *tick, size_t at, const rk_trace_step *wanted) {
    for (size_t i = at + 1; i < tick->steps.count; i++) {
        if (rk_steps_match(&tick->steps.items[i].step, wanted)) {
            return i - at - 1;
        }
    }
    return SIZE_MAX;
}

/// Passes a step of both ticks, or one that the other lacks here. Returns whether it changed anything.
static bool pass_step(walk *at, rk_trace_step *passed) {
    // Both end with the same step, which is passed together.
    const rk_kept_step *first = &at->first->steps.items[at->first_at + 1];
    const rk_kept_step *second = &at->second->steps.items[at->second_at + 1];
    const size_t first_waits = distance_to(at->second, at->second_at, &first->step);
    const size_t second_waits = distance_to(at->first, at->first_at, &second->step);
    // Two that have no match at all may be one that was renamed.
    const bool are_paired = first_waits == 0 || (first_waits == SIZE_MAX && second_waits == SIZE_MAX);
    const bool passes_first = are_paired || first_waits > second_waits;
    const bool passes_second = are_paired || !passes_first;
    at->first_at += passes_first;
    at->second_at += passes_second;
    *passed = passes_second && (second->has_changed || first_waits == 0) ? second->step : first->step;
    return (passes_first && first->has_changed) || (passes_second && second->has_changed);
}

static bool find_parting(const rk_stepped_tick *first, const rk_stepped_tick *second, rk_difference_finder *find,
                         rk_parting *parting) {
    const walk end = {first, second, find, first->steps.count - 1, second->steps.count - 1};
    const bool is_parted = differs(&end, &parting->difference);
    walk at = {first, second, find};
    parting->step = second->steps.items[0].step;
    bool has_changed = true;
    while (is_parted && !(has_changed && differs(&at, &parting->difference))) {
        has_changed = pass_step(&at, &parting->step);
    }
    rk_stepped_tick_show(first, end.first_at);
    rk_stepped_tick_show(second, end.second_at);
    return is_parted;
}

bool rk_stepped_ticks_find_parting(const rk_stepped_tick *first, const rk_stepped_tick *second, rk_parting *parting) {
    return find_parting(first, second, rk_first_difference, parting);
}

bool rk_sims_find_parting(rk_sim *first, rk_sim *second, rk_parting *parting) {
    return rk_sims_find_parting_by(first, second, rk_first_difference, parting);
}

bool rk_sims_find_parting_by(rk_sim *first, rk_sim *second, rk_difference_finder *find, rk_parting *parting) {
    rk_stepped_tick ticks[2];
    rk_stepped_tick_run(&ticks[0], first);
    rk_stepped_tick_run(&ticks[1], second);
    const bool is_parted = find_parting(&ticks[0], &ticks[1], find, parting);
    rk_stepped_tick_free(&ticks[0]);
    rk_stepped_tick_free(&ticks[1]);
    return is_parted;
}

void rk_parting_describe(rk_text *text, const rk_parting *parting, const char *first_words, const char *second_words) {
    rk_text_printf(text, "tick %llu, ", (unsigned long long)parting->step.tick);
    rk_trace_step_describe(text, &parting->step);
    rk_text_append(text, rk_entity_is_none(parting->difference.entity) ? ": " : ", ");
    rk_difference_describe(text, &parting->difference, first_words, second_words);
}
