// Actions in the Scene panel, as far as the sketch. The engine's frame and the renderer are timed apart.
#include "bench.h"

#include "editor/viewport/viewport.h"

enum { WIDTH = 1280, HEIGHT = 720 };

static rk_viewport_input on_entity(const editor_bench *bench) {
    const rk_vec2 position = rk_outline_world_pose(rk_outline_find(bench->scene, bench->entity)).position;
    return (rk_viewport_input){rk_panel_point(&rk_viewport_of(bench->editor)->camera, position)};
}

static void look_at_entity(editor_bench *bench) {
    rk_viewport_model *model = rk_viewport_of(bench->editor);
    rk_select_entities(bench->scene, NULL, 0);
    rk_viewport_pan(model, rk_vec2_sub((rk_vec2){WIDTH / 2.0f, HEIGHT / 2.0f}, on_entity(bench).place));
    rk_viewport_build_picture(model);
    rk_viewport_draw(model);
}

static void hover(editor_bench *bench) {
    rk_viewport_move(rk_viewport_of(bench->editor), on_entity(bench));
    rk_viewport_draw(rk_viewport_of(bench->editor));
}

static void drag_by(editor_bench *bench, rk_viewport_input from, rk_vec2 way) {
    rk_viewport_model *model = rk_viewport_of(bench->editor);
    rk_viewport_press(model, from);
    rk_viewport_release(model, (rk_viewport_input){rk_vec2_add(from.place, way)});
    rk_viewport_draw(model);
}

static void click(editor_bench *bench) {
    drag_by(bench, on_entity(bench), (rk_vec2){0});
}

static void drag(editor_bench *bench) {
    drag_by(bench, on_entity(bench), (rk_vec2){20, 20});
}

static void select_box(editor_bench *bench) {
    drag_by(bench, (rk_viewport_input){.has_shift = true}, (rk_vec2){WIDTH, HEIGHT});
}

static void pan(editor_bench *bench) {
    rk_viewport_pan(rk_viewport_of(bench->editor), (rk_vec2){37, 11});
    rk_viewport_draw(rk_viewport_of(bench->editor));
}

static void look_at_all(editor_bench *bench) {
    rk_viewport_frame(rk_viewport_of(bench->editor), false);
}

static void build_frame(editor_bench *bench) {
    rk_viewport_build_picture(rk_viewport_of(bench->editor));
}

static void render(editor_bench *bench) {
    free(rk_viewport_render(rk_viewport_of(bench->editor)).pixels);
}

void bench_viewport(editor_bench *bench) {
    rk_viewport_model *model = rk_viewport_of(bench->editor);
    rk_viewport_resize(model, WIDTH, HEIGHT, 1);
    rk_editor_run_command(bench->editor, "viewport.zoom_reset");
    bench_measure(bench, "viewport: hover", look_at_entity, hover);
    bench_measure(bench, "viewport: pick and select", look_at_entity, click);
    bench_measure(bench, "viewport: box select", look_at_entity, select_box);
    bench_measure(bench, "viewport: drag", look_at_entity, drag);
    bench_measure(bench, "viewport: pan", look_at_entity, pan);
    bench_measure(bench, "  the engine's frame", look_at_entity, build_frame);
    bench_measure(bench, "  that and the renderer", look_at_entity, render);
    bench_measure(bench, "viewport: pan, all in view", look_at_all, pan);
    bench_measure(bench, "  the engine's frame", look_at_all, build_frame);
    bench_measure(bench, "  that and the renderer", look_at_all, render);
    rk_select_entities(bench->scene, NULL, 0);
}
