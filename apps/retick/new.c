#include "commands.h"
#include "toolchain/templates.h"
#include <stdio.h>

rk_status command_new(const char *const *arguments, rk_report *report) {
    const char *template_name = "empty";
    rk_flags options = {0};
    rk_array_push(&options, (rk_flag){"--template", .text = &template_name});
    const char *folder = read_command_line(arguments, &options, "new DIR", report);
    if (folder == NULL) {
        return RK_STATUS_BAD_USAGE;
    }
    if (!rk_is_among(template_name, rk_template_names)) {
        rk_report_error(report, RK_CODE_USAGE, (rk_place){0}, "there is no template \"%s\"; use \"empty\"",
                        template_name);
        return RK_STATUS_BAD_USAGE;
    }
    rk_error err;
    const bool ok = rk_template_write(template_name, folder, &err) || rk_report_add(report, &err);
    if (ok) {
        (void)fprintf(stderr, "Made %s. Play it with `retick run`: the arrow keys steer, and R rewinds.\n", folder);
    }
    return ok ? RK_STATUS_OK : RK_STATUS_BAD_INPUT;
}
