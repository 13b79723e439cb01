// Actions in the real window, with the Hierarchy and the Inspector shown.
#include "bench.h"

#include "../median.h"
#include "base/os/clock.h"
#include "editor/core/history.h"
#include "editor/scenes/edits.h"
#include "editor/shell/app.h"

enum { ROUNDS = 41 };

/// When the last frame reached each of its phases.
typedef struct frame_times {
    uint64_t begun, laid_out, painted;
} frame_times;

static void stamp(uint64_t *time) {
    *time = rk_clock_ns();
}

static void draw_frame(GdkFrameClock *clock, frame_times *times) {
    times->painted = 0;
    gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_BEFORE_PAINT | GDK_FRAME_CLOCK_PHASE_LAYOUT |
                                             GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
    while (times->painted == 0) {
        g_main_context_iteration(NULL, true);
    }
}

static void measure(editor_bench *bench, const char *name, void (*prepare)(editor_bench *bench),
                    void (*action)(editor_bench *bench)) {
    GdkFrameClock *clock = gtk_widget_get_frame_clock(rk_editor_window(bench->editor));
    frame_times times = {0};
    const gulong handlers[] = {
        g_signal_connect_swapped(clock, "before-paint", G_CALLBACK(stamp), &times.begun),
        g_signal_connect_swapped(clock, "layout", G_CALLBACK(stamp), &times.laid_out),
        g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(stamp), &times.painted),
    };
    double work[ROUNDS];
    double painting[ROUNDS];
    for (bench->round = 0; bench->round < ROUNDS; bench->round++) {
        bench->entity = rk_outline_child_at(bench->scene, 0, 4 + 96 * bench->round);
        if (prepare != NULL) {
            prepare(bench);
        }
        draw_frame(clock, &times);
        const uint64_t start = rk_clock_ns();
        action(bench);
        const uint64_t acting = rk_clock_ns() - start;
        draw_frame(clock, &times);
        work[bench->round] = (double)(acting + times.laid_out - times.begun) / 1e6;
        painting[bench->round] = (double)(times.painted - times.laid_out) / 1e6;
        rk_history_go_to(bench->editor, 0);
    }
    for (size_t i = 0; i < RK_COUNT(handlers); i++) {
        g_signal_handler_disconnect(clock, handlers[i]);
    }
    const double middle = median(work, ROUNDS);
    printf("%-28s %8.3f ms, at worst %7.3f; %5.1f%% of 16 ms; GTK then paints for %.1f ms\n", name, middle,
           work[ROUNDS - 1], middle / 16 * 100, median(painting, ROUNDS));
}

static void select_one(editor_bench *bench) {
    rk_select_entities(bench->scene, &bench->entity, 1);
}

static void select_all(editor_bench *bench) {
    rk_editor_run_command(bench->editor, "edit.select_all");
}

static void edit(editor_bench *bench) {
    rk_property_set(bench->scene, &bench->entity, 1, "rk_transform.position.x", json_real(0.5), &bench->err);
}

static void select_and_edit(editor_bench *bench) {
    select_one(bench);
    edit(bench);
}

static void undo(editor_bench *bench) {
    rk_editor_undo(bench->editor);
}

bool bench_panels(void) {
    editor_bench bench = {0};
    rk_app *app = rk_app_create(&bench.err);
    if (app == NULL) {
        printf("With the panels shown: skipped, for want of a display\n");
        return true;
    }
    if (rk_app_open(app, BENCH_FOLDER, false, &bench.err)) {
        bench.editor = app->editor;
        bench.scene = rk_editor_active_document(app->editor);
        rk_editor_show_panel(app->editor, "hierarchy", false);
        rk_editor_show_panel(app->editor, "inspector", false);
        printf("With the panels shown, up to the end of their layout\n");
        measure(&bench, "edit, beside the viewport", select_one, edit);
        // The Game panel covers the viewport, whose renderer is timed above.
        rk_editor_show_panel(app->editor, "game", false);
        measure(&bench, "select", NULL, select_one);
        measure(&bench, "edit a property", select_one, edit);
        measure(&bench, "undo that", select_and_edit, undo);
        measure(&bench, "select all", select_one, select_all);
    }
    rk_app_destroy(app);
    if (bench.err.code != 0) {
        fprintf(stderr, "%s\n", bench.err.message);
    }
    return bench.err.code == 0;
}
