#include "commands.h"
#include "modules/tilemap/tree/tree.h"

rk_status command_convert(const char *const *arguments, rk_report *report) {
    const char *output = NULL;
    rk_flags options = {0};
    rk_array_push(&options, (rk_flag){"-o", .text = &output});
    const char *map = read_command_line(arguments, &options, "convert MAP -o OUT", report);
    if (map == NULL) {
        return RK_STATUS_BAD_USAGE;
    }
    if (output == NULL) {
        rk_report_error(report, RK_CODE_USAGE, (rk_place){0},
                        "there is nowhere to put the map; add -o OUT.tmx or -o OUT.tmj");
        return RK_STATUS_BAD_USAGE;
    }
    return rk_tiled_convert(map, output, report) ? RK_STATUS_OK : RK_STATUS_BAD_INPUT;
}
