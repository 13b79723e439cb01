#include "host/run_options.h"

#include "base/jobs.h"
#include "host/status.h"
#include <retick/actions.h>

enum { DEEPEST_SYNC_TEST = 65536, LONGEST_CHECKPOINT_INTERVAL = 4096 };

void rk_run_options_list(rk_run_options *run, rk_flags *options) {
    const rk_option list[] = {
        {"--headless", .is_given = &run->headless},
        {"--ticks", .is_given = &run->has_ticks, .number = &run->ticks, .most = INT64_MAX},
        {"--hash", .is_given = &run->prints_hash},
        {"--dump", .text = &run->dump},
        {"--screenshot", .text = &run->screenshot},
        {"--scene", .text = &run->scene},
        {"--seed", .is_given = &run->has_seed, .number = &run->seed, .most = UINT64_MAX},
        {"--threads", .number = &run->threads, .least = 1, .most = RK_MAX_THREADS},
        {"--no-simd", .is_given = &run->no_simd},
        {"--no-history", .is_given = &run->no_history},
        {"--checkpoint-interval", .number = &run->checkpoint_interval, .least = 1, .most = LONGEST_CHECKPOINT_INTERVAL},
        {"--bots", .number = &run->bots, .most = RK_MAX_PLAYERS},
        {"--record", .text = &run->record},
        {"--sync-test", .number = &run->sync_test, .least = 1, .most = DEEPEST_SYNC_TEST},
        {"--chaos", .is_given = &run->chaos},
    };
    for (size_t i = 0; i < RK_COUNT(list); i++) {
        rk_array_push(options, list[i]);
    }
}

bool rk_run_options_check(const rk_run_options *run, rk_error *err) {
    if (run->chaos && run->sync_test == 0) {
        return rk_fail(err, RK_CODE_USAGE, (rk_place){0}, "--chaos is a way of running a sync test; add --sync-test 8");
    }
    if (run->no_history && run->sync_test != 0) {
        return rk_fail(err, RK_CODE_USAGE, (rk_place){0}, "a sync test needs history; leave out --no-history");
    }
    return true;
}
