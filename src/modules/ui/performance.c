// An overlay like any plugin's, but for reading the names of the profiler's markers.
#include "modules/ui/performance.h"

#include "modules/ui/key_option.h"
#include "runtime/profiler_state.h"
#include <retick/game.h>
#include <retick/ui.h>

#define SHOWN_OPTION "debug.overlay"
#define KEY_OPTION "debug.overlay_key"
#define SECONDS_BETWEEN_READINGS 0.5
#define TEXT_SIZE 13
/// Percentiles cost a sort each, so a reading is spread over frames.
enum { MARKERS_A_FRAME = 4, ROWS = 14 };

typedef struct row {
    const char *name;
    rk_marker_times times;
} row;

typedef struct reading {
    row rows[ROWS + 1]; ///< The slowest first.
    uint32_t count, frames_a_second;
} reading;

typedef struct rk_performance_overlay {
    rk_profiler *profiler;
    rk_key key;
    bool starts_shown, has_enabled_profiler;
    reading shown, next;
    uint32_t markers_read, frames;
    double started_at;
} rk_performance_overlay;

static void *create_overlay(rk_services *services, void *user, rk_error *err) {
    (void)user;
    const rk_options *options = RK_SERVICE(services, rk_options, err);
    rk_performance_overlay *overlay = RK_NEW(rk_performance_overlay, 1);
    *overlay = (rk_performance_overlay){RK_SERVICE(services, rk_profiler, err), rk_key_option_read(options, KEY_OPTION),
                                        rk_options_bool(options, SHOWN_OPTION)};
    return overlay;
}

static void destroy_overlay(void *instance, void *user) {
    (void)user;
    free(instance);
}

static void rank(reading *into, row added) {
    uint32_t at = into->count;
    for (; at > 0 && into->rows[at - 1].times.p50_ns < added.times.p50_ns; at--) {
        into->rows[at] = into->rows[at - 1];
    }
    into->rows[at] = added;
    into->count += into->count < ROWS;
}

static void read_on(rk_performance_overlay *overlay, double now) {
    rk_profiler *profiler = overlay->profiler;
    overlay->frames++;
    for (int i = 0; i < MARKERS_A_FRAME && overlay->markers_read < profiler->marker_count; i++) {
        const rk_marker marker = {++overlay->markers_read};
        const row found = {profiler->markers[marker.id].name, rk_profiler_times(profiler, marker)};
        if (found.times.frames > 0) {
            rank(&overlay->next, found);
        }
    }
    if (overlay->markers_read == profiler->marker_count && now - overlay->started_at >= SECONDS_BETWEEN_READINGS) {
        overlay->shown = overlay->next;
        overlay->shown.frames_a_second = (uint32_t)(overlay->frames / (now - overlay->started_at) + 0.5);
        overlay->next.count = overlay->markers_read = overlay->frames = 0;
        overlay->started_at = now;
    }
}

static const char *as_milliseconds(rk_ui *ui, uint64_t ns) {
    const uint64_t hundredths = (ns + 5000) / 10000;
    return rk_ui_format(ui, "%u.%02u", (unsigned)(hundredths / 100), (unsigned)(hundredths % 100));
}

static void show_row(rk_ui *ui, const char *const cells[4], bool bold) {
    rk_ui_row(ui, .gap = 4);
    rk_ui_label(ui, cells[0], .grow = 1, .text_size = TEXT_SIZE, .bold = bold, .literal = true);
    for (size_t i = 1; i < 4; i++) {
        rk_ui_label(ui, cells[i], .size.x = 54, .align = RK_ALIGN_END, .text_size = TEXT_SIZE, .bold = bold,
                    .literal = true);
    }
    rk_ui_end(ui);
}

static void show_reading(rk_ui *ui, const reading *shown, const rk_frame *frame) {
    rk_ui_label(ui,
                rk_ui_format(ui, "Game frames a second: %u    Entities: %u", shown->frames_a_second,
                             rk_world_count(frame->world)),
                .text_size = TEXT_SIZE, .literal = true);
    rk_ui_space(ui, .size.y = 4);
    show_row(ui, RK_STRINGS("ms a frame", "p50", "p99", "max"), true);
    for (const row *own = shown->rows; own < shown->rows + shown->count; own++) {
        show_row(ui,
                 RK_STRINGS(own->name, as_milliseconds(ui, own->times.p50_ns), as_milliseconds(ui, own->times.p99_ns),
                            as_milliseconds(ui, own->times.max_ns)),
                 false);
    }
}

static void show(void *user, const rk_frame *frame) {
    (void)user;
    rk_ui *ui = RK_SERVICE(frame->services, rk_ui, NULL);
    rk_performance_overlay *overlay = RK_SERVICE(frame->services, rk_performance_overlay, NULL);
    if (!rk_ui_overlay(ui, "Performance", .key = overlay->key, .is_hidden = !overlay->starts_shown,
                       .anchor = RK_ANCHOR_TOP_RIGHT, .gap = 1, .text_size = TEXT_SIZE + 2)) {
        if (overlay->has_enabled_profiler) {
            rk_profiler_set_enabled(overlay->profiler, false);
        }
        overlay->has_enabled_profiler = false;
        overlay->frames = 0;
        overlay->started_at = frame->unscaled_time;
        return;
    }
    overlay->has_enabled_profiler = overlay->has_enabled_profiler || !rk_profiler_is_enabled(overlay->profiler);
    rk_profiler_set_enabled(overlay->profiler, true);
    read_on(overlay, frame->unscaled_time);
    show_reading(ui, &overlay->shown, frame);
    rk_ui_end(ui);
}

void rk_builder_add_performance_overlay(rk_builder *builder) {
    rk_builder_add_option(
        builder, &(rk_option_desc){SHOWN_OPTION, RK_OPTION_BOOL, .help = "Starts with the performance overlay shown."});
    rk_builder_add_key_option(builder, KEY_OPTION, "F3", "The key that shows and hides it.");
    rk_builder_add_service(
        builder, &(rk_service_desc){"rk_performance_overlay", RK_LIFETIME_SINGLETON, create_overlay, destroy_overlay});
    rk_builder_add_hook(builder,
                        &(rk_hook_desc){.name = "rk_performance", .phase = RK_PHASE_PUBLISH, .order = -3, .run = show});
}
