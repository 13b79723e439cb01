// Painting, from the press to the engine's next frame, on the scene's map and on a small one.
#include "bench.h"

#include "base/os/file.h"
#include "editor/maps/editing.h"

#define LARGE "assets/world.tmx"
#define SMALL "assets/small.tmx"
enum { SMALL_SIDE = 48, STROKE_CELLS = 32 };

static rk_viewport_input on_cell(const editor_bench *bench, int32_t x, int32_t y) {
    const rk_vec2 at = {((float)x + 0.5f) * 16, ((float)y + 0.5f) * 16};
    return (rk_viewport_input){rk_panel_point(&rk_viewport_of(bench->editor)->camera, at)};
}

static void use(editor_bench *bench, const char *tool, int32_t tile) {
    rk_map_editing_pick_tiles(rk_map_editing_of(bench->editor), (rk_cell_range){tile, 0, tile + 1, 1});
    rk_editor_run_command(bench->editor, tool);
    rk_viewport_build_picture(rk_viewport_of(bench->editor));
}

/// A frame for each cell.
static void stroke(editor_bench *bench) {
    rk_viewport_model *viewport = rk_viewport_of(bench->editor);
    rk_viewport_press(viewport, on_cell(bench, 4, 4));
    for (int32_t i = 1; i < STROKE_CELLS; i++) {
        rk_viewport_move(viewport, on_cell(bench, 4 + i, 4 + i / 2));
        rk_viewport_build_picture(viewport);
    }
    rk_viewport_release(viewport, on_cell(bench, 3 + STROKE_CELLS, 3 + STROKE_CELLS / 2));
}

static void take_brush(editor_bench *bench) {
    use(bench, "tool.map.brush", 1);
}

static void drag_over_all(editor_bench *bench) {
    rk_viewport_model *viewport = rk_viewport_of(bench->editor);
    rk_viewport_press(viewport, on_cell(bench, 0, 0));
    rk_viewport_release(viewport, on_cell(bench, BENCH_SIDE - 1, BENCH_SIDE - 1));
    rk_viewport_build_picture(viewport);
}

static void take_rectangle(editor_bench *bench) {
    use(bench, "tool.map.rectangle", 0);
}

/// First makes all its cells alike, so that the fill reaches each.
static void take_fill(editor_bench *bench) {
    take_rectangle(bench);
    drag_over_all(bench);
    use(bench, "tool.map.fill", 1);
}

static void fill_first(editor_bench *bench) {
    take_fill(bench);
    drag_over_all(bench);
    if (rk_gids_at(rk_edited_gids(rk_map_editing_of(bench->editor)), (rk_coords){BENCH_SIDE - 1, BENCH_SIDE - 1}) !=
        2) {
        rk_fail(&bench->err, RK_CODE_MAP_EDIT_REFUSED, (rk_place){LARGE}, "the fill did not reach the far corner");
    }
}

static void undo(editor_bench *bench) {
    rk_editor_undo(bench->editor);
    rk_viewport_build_picture(rk_viewport_of(bench->editor));
}

static void rename_layer(editor_bench *bench) {
    const rk_node_ref layer = rk_layer_ref(rk_edited_map(rk_map_editing_of(bench->editor)), 0);
    rk_node_set(&layer, "name", json_string("other"), "Rename");
    rk_viewport_build_picture(rk_viewport_of(bench->editor));
}

static void write_text(editor_bench *bench) {
    rk_text text = {0};
    rk_document_text(rk_map_editing_of(bench->editor)->document, &text);
    rk_array_free(&text);
}

/// Alone, and with the same cells in view whatever its size.
static rk_document *show(editor_bench *bench, const char *path) {
    rk_map_editing *map = rk_map_editing_of(bench->editor);
    rk_viewport_model *viewport = rk_viewport_of(bench->editor);
    if (!rk_map_editing_start(map, path)) {
        exit(1);
    }
    rk_map_editing_show_alone(map, true);
    viewport->camera = (rk_viewport){{SMALL_SIDE * 8, SMALL_SIDE * 5}, 2, 1280, 720};
    return map->document;
}

void bench_maps(editor_bench *bench) {
    rk_document *large = show(bench, LARGE);
    rk_open_map *open = rk_edited_map(rk_map_editing_of(bench->editor));
    rk_text text = {0};
    rk_map_resize(open, SMALL_SIDE, SMALL_SIDE);
    rk_document_text(large, &text);
    rk_editor_undo(bench->editor);
    rk_write_file(BENCH_FOLDER "/" SMALL, text.items, text.count, &bench->err);
    rk_array_free(&text);

    bench_measure(bench, "map: stroke, 2M cells", take_brush, stroke);
    bench_measure(bench, "map: rectangle over all", take_rectangle, drag_over_all);
    bench_measure(bench, "map: fill all", take_fill, drag_over_all);
    bench_measure(bench, "map: undo that", fill_first, undo);
    bench_measure(bench, "map: edit a layer's name", take_brush, rename_layer);
    bench_measure(bench, "map: text to save or play", rename_layer, write_text);
    rk_document *small = show(bench, SMALL);
    bench_measure(bench, "map: stroke, 2,304 cells", take_brush, stroke);
    rk_document_close(small);
    rk_document_close(large);
    rk_remove_tree(BENCH_FOLDER "/" SMALL, NULL);
}
