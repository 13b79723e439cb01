#include "host/run_options.h"

#include "base/jobs.h"
#include "host/codes.h"
#include <retick/actions.h>

enum { DEEPEST_SYNC_TEST = 65536, LONGEST_CHECKPOINT_INTERVAL = 4096 };

void rk_run_options_list(rk_run_options *run, rk_flags *options) {
    const rk_flag list[] = {
        {"--headless", .is_given = &run->headless},
        {"--ticks", .is_given = &run->has_ticks, .number = &run->ticks, .most = INT64_MAX},
        {"--hash", .is_given = &run->prints_hash},
        {"--dump", .text = &run->dump},
        {"--screenshot", .text = &run->screenshot},
        {"--renderer", .text = &run->renderer},
        {"--scene", .text = &run->scene},
        {"--param", .texts = &run->parameters},
        {"--set", .texts = &run->settings},
        {"--profile", .text = &run->profile},
        {"--trace", .text = &run->trace},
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

void rk_run_options_free(rk_run_options *run) {
    rk_array_free(&run->settings);
    rk_array_free(&run->parameters);
}

static bool check_pairs(const char *flag, const rk_strings *pairs, rk_error *err) {
    for (size_t i = 0; i < pairs->count; i++) {
        if (strchr(pairs->items[i], '=') == NULL) {
            return rk_fail(err, RK_CODE_USAGE, (rk_place){0}, "%s cannot be \"%s\"; write KEY=VALUE", flag,
                           pairs->items[i]);
        }
    }
    return true;
}

bool rk_read_renderer_flag(const char *name, rk_renderer_wish *wish, rk_error *err) {
    return rk_renderer_wish_of(name, wish) ||
           rk_fail(err, RK_CODE_NO_SUCH_RENDERER, (rk_place){0},
                   "there is no renderer \"%s\"; use vulkan, software or auto", name);
}

bool rk_run_options_check(const rk_run_options *run, rk_error *err) {
    if (!rk_read_renderer_flag(run->renderer, &(rk_renderer_wish){0}, err)) {
        return false;
    }
    if (run->parameters.count > 0 && run->scene == NULL) {
        return rk_fail(err, RK_CODE_USAGE, (rk_place){0}, "--param is for a named scene; add --scene NAME");
    }
    if (run->chaos && run->sync_test == 0) {
        return rk_fail(err, RK_CODE_USAGE, (rk_place){0}, "--chaos is a way of running a sync test; add --sync-test 8");
    }
    if (run->no_history && run->sync_test != 0) {
        return rk_fail(err, RK_CODE_USAGE, (rk_place){0}, "a sync test needs history; leave out --no-history");
    }
    return check_pairs("--set", &run->settings, err) && check_pairs("--param", &run->parameters, err);
}
