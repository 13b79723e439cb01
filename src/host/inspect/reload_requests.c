#include "host/inspect/request.h"

#include "host/codes.h"
#include "host/reload/reloader.h"

void rk_request_answer_reload(rk_request *request) {
    static const char *const states[] = {[RK_RELOAD_NONE] = "none",
                                         [RK_RELOAD_DONE] = "done",
                                         [RK_RELOAD_FAILED] = "failed",
                                         [RK_RELOAD_REFUSED] = "refused"};
    const rk_reload_outcome *outcome = rk_reloader_outcome(request->game->reloader);
    const rk_finding *finding = &outcome->finding;
    rk_text change = {0};
    if (finding->kind == RK_FINDING_DIFFERENT) {
        rk_finding_describe(&change, finding);
    }
    rk_answer_text(request->answer, "reload", states[outcome->state]);
    rk_answer_text(request->answer, "first_change", change.items);
    rk_array_free(&change);
    rk_problems_pass_on(&outcome->problems, request->report);
}

void rk_request_reload(rk_request *request) {
    if (request->game->reloader == NULL) {
        rk_report_error(request->report, RK_CODE_BAD_REQUEST, (rk_place){0},
                        "this game was not built from its sources as it started; use `retick run` to reload one");
        return;
    }
    request->reload_number = rk_reloader_ask(request->game->reloader);
    request->awaited = RK_AWAITS_RELOAD;
}
