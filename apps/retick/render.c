#include "commands.h"
#include "host/render_map.h"

rk_status command_render(const char *const *arguments, rk_report *report) {
    const char *output = NULL;
    const char *renderer = "software";
    rk_flags options = {0};
    rk_array_push(&options, (rk_flag){"-o", .text = &output});
    rk_array_push(&options, (rk_flag){"--renderer", .text = &renderer});
    const char *map = read_command_line(arguments, &options, "render MAP -o OUT.png", report);
    if (map == NULL) {
        return RK_STATUS_BAD_USAGE;
    }
    if (output == NULL) {
        rk_report_error(report, RK_CODE_USAGE, (rk_place){0}, "there is nowhere to put the picture; add -o OUT.png");
        return RK_STATUS_BAD_USAGE;
    }
    if (strcmp(renderer, "software") != 0) {
        rk_report_error(report, RK_CODE_NO_SUCH_RENDERER, (rk_place){0},
                        "this build has no renderer \"%s\"; use --renderer software", renderer);
        return RK_STATUS_BAD_USAGE;
    }
    return rk_render_map(map, output, report) ? RK_STATUS_OK : RK_STATUS_BAD_INPUT;
}
