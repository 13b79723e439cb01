// The figures of a match, in an overlay like any plugin's.
#include "modules/ui/network.h"

#include "base/memory.h"
#include "modules/ui/key_option.h"
#include <retick/online.h>
#include <retick/ui.h>
#include <stdlib.h>

#define SHOWN_OPTION "debug.network"
#define KEY_OPTION "debug.network_key"
/// Figures that changed in every frame could not be read.
#define SECONDS_BETWEEN_READINGS 0.25
#define TEXT_SIZE 13

typedef struct rk_network_overlay {
    rk_key key;
    bool starts_shown;
    rk_online_status shown;
    double read_at;
} rk_network_overlay;

static void *create_overlay(rk_services *services, void *user, rk_error *err) {
    (void)user;
    const rk_options *options = RK_SERVICE(services, rk_options, err);
    rk_network_overlay *overlay = RK_NEW(rk_network_overlay, 1);
    *overlay = (rk_network_overlay){rk_key_option_read(options, KEY_OPTION), rk_options_bool(options, SHOWN_OPTION)};
    return overlay;
}

static void destroy_overlay(void *instance, void *user) {
    (void)user;
    free(instance);
}

static void show_row(rk_ui *ui, const char *name, const char *figure, const char *unit) {
    rk_ui_row(ui, .gap = 4);
    rk_ui_label(ui, name, .grow = 1, .text_size = TEXT_SIZE, .literal = true);
    rk_ui_label(ui, figure, .size.x = 54, .align = RK_ALIGN_END, .text_size = TEXT_SIZE, .literal = true);
    rk_ui_label(ui, unit, .size.x = 34, .text_size = TEXT_SIZE, .literal = true);
    rk_ui_end(ui);
}

static void show_count(rk_ui *ui, const char *name, float count, const char *unit) {
    show_row(ui, name, rk_ui_format(ui, "%d", rk_to_int32(rk_round(count))), unit);
}

/// Not through %f, which follows the locale.
static void show_tenths(rk_ui *ui, const char *name, float amount, const char *unit) {
    const int32_t tenths = rk_to_int32(rk_round(amount * 10));
    show_row(ui, name, rk_ui_format(ui, "%d.%d", tenths / 10, tenths % 10), unit);
}

static void show_figures(rk_ui *ui, const rk_online_status *status) {
    show_count(ui, "Ping", status->ping, "ms");
    show_count(ui, "Jitter", status->jitter, "ms");
    show_count(ui, "Prediction", status->prediction, "ms");
    show_count(ui, "Deepest rollback", status->rollback_depth, "ms");
    show_count(ui, "Rollbacks", (float)status->rollbacks_per_second, "/s");
    show_count(ui, "Input delay", status->input_delay, "ms");
    show_tenths(ui, "Sent", (float)status->bytes_sent_per_second / 1000, "KB/s");
    show_tenths(ui, "Received", (float)status->bytes_received_per_second / 1000, "KB/s");
    show_tenths(ui, "Clock speed", status->speed * 100, "%");
    show_count(ui, "Repairs", (float)status->repairs, "");
    show_count(ui, "Highest affordable ping", status->affordable_ping, "ms");
}

static const char *name_of_state(const rk_online_status *status) {
    static const char *const names[] = {[RK_OFFLINE] = "Offline",
                                        [RK_ONLINE_CONNECTING] = "Connecting",
                                        [RK_ONLINE_LOADING] = "Loading",
                                        [RK_ONLINE_WAITING] = "Waiting",
                                        [RK_ONLINE_PLAYING] = "Playing"};
    return status->is_host && status->state == RK_ONLINE_PLAYING ? "Hosting" : names[status->state];
}

static void show_overlay(rk_ui *ui, rk_network_overlay *overlay, const rk_online_status *status, double now) {
    if (!rk_ui_overlay(ui, "Network", .key = overlay->key, .is_hidden = !overlay->starts_shown,
                       .anchor = RK_ANCHOR_TOP_RIGHT, .gap = 1, .text_size = TEXT_SIZE + 2)) {
        return;
    }
    if (status->state != overlay->shown.state || now - overlay->read_at >= SECONDS_BETWEEN_READINGS) {
        overlay->shown = *status;
        overlay->read_at = now;
    }
    rk_ui_label(ui, name_of_state(status), .text_size = TEXT_SIZE, .bold = true, .literal = true);
    if (status->state >= RK_ONLINE_WAITING) {
        rk_ui_space(ui, .size.y = 4);
        show_figures(ui, &overlay->shown);
    }
    rk_ui_end(ui);
}

static void show(void *user, const rk_frame *frame) {
    (void)user;
    rk_ui *ui = RK_SERVICE(frame->services, rk_ui, NULL);
    rk_network_overlay *overlay = RK_SERVICE(frame->services, rk_network_overlay, NULL);
    const rk_online_status status = rk_game_online_status(frame->game);
    show_overlay(ui, overlay, &status, frame->unscaled_time);
}

void rk_builder_add_network_overlay(rk_builder *builder) {
    rk_builder_add_option(
        builder, &(rk_option_desc){SHOWN_OPTION, RK_OPTION_BOOL, .help = "Starts with the network overlay shown."});
    rk_builder_add_key_option(builder, KEY_OPTION, "F4", "The key that shows and hides it.");
    rk_builder_add_service(
        builder, &(rk_service_desc){"rk_network_overlay", RK_LIFETIME_SINGLETON, create_overlay, destroy_overlay});
    rk_builder_add_hook(
        builder, &(rk_hook_desc){.name = "rk_network_overlay", .phase = RK_PHASE_PUBLISH, .order = -3, .run = show});
}
