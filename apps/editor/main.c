#include "base/os/this_process.h"
#include "editor/hub/hub_view.h"
#include "editor/plugins/crashes.h"
#include "host/arguments.h"
#include "host/codes.h"

int main(int argument_count, char **arguments) {
    rk_report report = rk_report_to_stderr();
    rk_this_process_survive_file_limit();
    rk_editor_note_crashes(RK_NEW(rk_fault, 1));
    const char *project = NULL;
    bool trusts = false;
    rk_flags options = {0};
    rk_array_push(&options, (rk_flag){"--trust", &trusts});
    rk_error err;
    const bool is_read =
        rk_parse_arguments((const char *const *)arguments + (argument_count > 0), &options, &project, &err);
    rk_array_free(&options);
    if (!is_read) {
        rk_report_add(&report, &err);
        return RK_STATUS_BAD_USAGE;
    }
    rk_app *app = rk_app_create(&err);
    const bool ok = app != NULL && rk_hub_start(app, project, trusts, &err);
    while (ok && !app->has_quit) {
        g_main_context_iteration(NULL, true);
    }
    if (app != NULL) {
        rk_app_destroy(app);
    }
    return ok || rk_report_add(&report, &err) ? RK_STATUS_OK : RK_STATUS_BAD_INPUT;
}
