#include "assets/aseprite/aseprite.h"
#include "base/os/file.h"
#include "commands.h"
#include "host/render_map.h"
#include "host/run_options.h"

/// No renderer takes part: it would round the colours of what is partly transparent.
static rk_status render_aseprite(const char *path, uint32_t frame, const char *output, rk_report *report) {
    rk_text bytes = {0};
    rk_aseprite sprite = {0};
    rk_image image = {0};
    rk_error err;
    const bool is_saved = rk_read_file(path, &bytes, &err) &&
                          rk_aseprite_read(&sprite, path, (const uint8_t *)bytes.items, bytes.count, &err) &&
                          rk_aseprite_draw(&sprite, frame, NULL, &image, &err) &&
                          rk_image_save_png(&image, output, &err);
    if (!is_saved) {
        rk_report_add(report, &err);
    }
    rk_image_free(&image);
    rk_aseprite_free(&sprite);
    rk_array_free(&bytes);
    return is_saved ? RK_STATUS_OK : RK_STATUS_BAD_INPUT;
}

rk_status command_render(const char *const *arguments, rk_report *report) {
    const char *output = NULL;
    const char *renderer = NULL;
    rk_flags options = {0};
    rk_array_push(&options, (rk_flag){"-o", .text = &output});
    rk_array_push(&options, (rk_flag){"--renderer", .text = &renderer});
    uint64_t frame = 0;
    bool has_frame = false;
    rk_array_push(&options, (rk_flag){"--frame", &has_frame, .number = &frame, .most = UINT16_MAX});
    const char *map = read_command_line(arguments, &options, "render FILE -o OUT.png", report);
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
    if (has_frame || rk_ends_with_ignoring_case(map, ".aseprite") || rk_ends_with_ignoring_case(map, ".ase")) {
        return render_aseprite(map, (uint32_t)frame, output, report);
    }
    return rk_render_map(map, output, wish, report) ? RK_STATUS_OK : RK_STATUS_BAD_INPUT;
}
