#include "commands.h"
#include "host/render_map.h"
#include "host/run_options.h"

rk_status command_render(const char *const *arguments, rk_report *report) {
    const char *output = NULL;
    const char *renderer = NULL;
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
    rk_renderer_wish wish = RK_WISH_AUTO;
    rk_error err;
    if (!rk_read_renderer_flag(renderer, &wish, &err)) {
        rk_report_add(report, &err);
        return RK_STATUS_BAD_USAGE;
    }
    return rk_render_map_with(map, output, wish, report) ? RK_STATUS_OK : RK_STATUS_BAD_INPUT;
}
