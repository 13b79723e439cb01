#include "assets/problems.h"

#include "assets/codes.h"
#include "base/hash.h"

static void keep(void *user, const rk_error *problem) {
    rk_problems *problems = user;
    char text[RK_ERROR_TEXT_SIZE];
    rk_error_format(problem, text);
    const uint64_t key = rk_hash_name(text);
    if (rk_map_get(&problems->seen, key, NULL)) {
        return;
    }
    if (problems->kept.count < RK_MAX_KEPT_PROBLEMS) {
        rk_map_put(&problems->seen, key, 0);
        rk_array_push(&problems->kept, *problem);
    } else if (problem->severity == RK_SEVERITY_WARNING) {
        problems->dropped_warnings++;
    } else {
        problems->dropped_errors++;
    }
}

rk_report rk_problems_collect(rk_problems *problems) {
    return (rk_report){.receive = keep, .user = problems};
}

void rk_problems_pass_on(const rk_problems *problems, rk_report *report) {
    for (size_t i = 0; i < problems->kept.count; i++) {
        rk_report_add(report, &problems->kept.items[i]);
    }
    if (problems->dropped_errors + problems->dropped_warnings > 0) {
        rk_error rest;
        rk_fail(&rest, RK_CODE_ASSET_MORE_PROBLEMS, (rk_place){0},
                "%u more errors and %u more warnings are not shown; fix those above first", problems->dropped_errors,
                problems->dropped_warnings);
        rest.severity = problems->dropped_errors > 0 ? RK_SEVERITY_ERROR : RK_SEVERITY_WARNING;
        rk_report_add(report, &rest);
    }
}

void rk_problems_free(rk_problems *problems) {
    rk_array_free(&problems->kept);
    rk_map_free(&problems->seen);
    *problems = (rk_problems){0};
}
