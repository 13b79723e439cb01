#include "forger.h"
#include "scripts.h"
#include "support.h"

static void a_forged_snapshot_is_refused_or_runs(void **state) {
    (void)state;
    enum { TRIES = 150 };
    forger self;
    forger_open(&self);
    assert_true(forger_try(&self, NULL, 0));
    uint32_t loaded = 0;
    for (uint64_t seed = 0; seed < TRIES; seed++) {
        uint8_t script[160];
        make_script(seed, script, sizeof script);
        loaded += forger_try(&self, script, sizeof script);
    }
    assert_in_range(loaded, TRIES / 2, TRIES - 1);
    forger_close(&self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_forged_snapshot_is_refused_or_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
