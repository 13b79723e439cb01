// Seeded runs of any edits: the file reads back as what is shown, and undoing gives the very bytes again.
#include "map_desk.h"

#include "base/hash.h"
#include "editor/core/extensions.h"
#include "editor/core/history.h"

enum { SEEDS = 12, EDITS = 150 };

static uint32_t roll(uint64_t *seed, size_t count) {
    *seed = rk_hash_combine(*seed, 1);
    return (uint32_t)((*seed >> 32) % count);
}

static rk_vec2 any_point(uint64_t *seed) {
    const float x = (float)roll(seed, 160);
    return (rk_vec2){85 + x, 35 + (float)roll(seed, 130)};
}

static void run_any_command(rk_map_editing *map, uint64_t *seed, const char *start) {
    RK_ARRAY(const char *) ids = {0};
    RK_EACH_EXTENSION(map->editor, rk_editor_command_desc, command) {
        if (rk_starts_with(command->id, start) && strcmp(command->id, "map.edit") != 0) {
            rk_array_push(&ids, command->id);
        }
    }
    if (ids.count > 0) {
        rk_editor_run_command(map->editor, ids.items[roll(seed, ids.count)]);
    }
    rk_array_free(&ids);
}

static void change_structure(rk_map_editing *map, uint64_t *seed) {
    rk_open_map *open = rk_edited_map(map);
    const rk_node_ref layer = rk_layer_ref(open, map->layer);
    const rk_node_ref tileset = rk_map_tileset_ref(open, 0);
    const rk_node_ref set = rk_node_child(&tileset, "wangsets", 0);
    const uint32_t number = roll(seed, 12);
    const rk_node_ref tile = rk_node_child(&tileset, "tiles", number);
    switch (roll(seed, 8)) {
    case 0:
        rk_map_resize(open, 3 + number, 20 - number);
        break;
    case 1:
        rk_map_set_infinite(open, number % 2 != 0);
        break;
    case 2:
        rk_custom_property_add(layer.document != NULL ? &layer : &(rk_node_ref){open->document},
                               &"a<\"&\u00e9"[number % 5], rk_custom_property_types[number % 7]);
        break;
    case 3:
        rk_node_set(&layer, "offsetx", rk_node_number(number / 4.0), "Offset");
        break;
    case 4:
        rk_tile_add_frame(&tile, 11 - number);
        break;
    case 5:
        rk_wang_mark(&set, number, 1U << number % 8, (uint8_t)(number % 3));
        break;
    default:
        rk_map_add_tileset(open, "assets/tiles.tsx");
    }
}

static void edit(rk_map_editing *map, uint64_t *seed) {
    static const char *const keys[] = {"Delete", "Ctrl+C", "Ctrl+X", "Ctrl+V", "Ctrl+D",
                                       "Ctrl+A", "Left",   "Down",   "Return", "Escape"};
    const uint32_t kind = roll(seed, 20);
    const rk_vec2 from = any_point(seed);
    const rk_vec2 to = roll(seed, 3) == 0 ? from : any_point(seed);
    const int32_t number = (int32_t)roll(seed, 16);
    if (kind < 8) {
        map_drag_points(map, from, to, number < 4 ? number : 0);
    } else if (kind < 11) {
        run_any_command(map, seed, "tool.map.");
    } else if (kind < 13) {
        run_any_command(map, seed, "map.");
    } else if (kind < 15) {
        rk_viewport_press_key(rk_viewport_of(map->editor), keys[(size_t)number % RK_COUNT(keys)]);
    } else if (kind == 15) {
        rk_map_editing_pick_tiles(map, rk_range_between((rk_coords){number % 4, number / 4}, (rk_coords){2, 2}));
    } else if (kind == 16) {
        rk_map_editing_choose_terrain(map, (rk_terrain_choice){.color = (uint8_t)(1 + number % 2)});
    } else if (kind == 17) {
        (number < 10 ? rk_editor_undo : rk_editor_redo)(map->editor);
    } else if (kind == 18) {
        rk_map_editing_choose_layer(map, (size_t)number % 4);
    } else {
        change_structure(map, seed);
    }
    rk_editor_pump(map->editor);
    rk_viewport_draw(rk_viewport_of(map->editor));
    rk_viewport_build_picture(rk_viewport_of(map->editor));
}

static uint64_t hash_of_picture(const rk_map_model *model) {
    rk_report report = rk_report_to_stderr();
    rk_map_art *art = rk_map_art_create(model, &report);
    rk_render_frame frame = {0};
    rk_render_frame_begin(&frame, (rk_viewport){{64, 48}, 1, 256, 256}, (rk_color){0}, 0);
    rk_map_art_draw(art, &frame, (rk_point){0}, false);
    rk_render_frame_end(&frame);
    rk_image image = rk_render_frame_to_image(&frame);
    const uint64_t hash = rk_hash_bytes(image.pixels, (size_t)image.width * image.height * 4);
    assert_int_equal(report.error_count, 0);
    rk_image_free(&image);
    rk_render_frame_free(&frame);
    rk_map_art_destroy(art);
    return hash;
}

/// A file's content says which syntax it has.
static void turn_into_json(desk *d, rk_map_editing *map) {
    rk_document_close(map->document);
    assert_true(
        rk_tiled_convert(test_path(d->space, MAP_PATH), test_path(d->space, "assets/level.tmj"), &(rk_report){0}));
    test_write(d->space, MAP_PATH, test_read(d->space, "assets/level.tmj"));
    assert_true(rk_map_editing_start(map, MAP_PATH));
}

static void any_edits_are_saved_as_they_show_and_undo_to_the_same_bytes(void **state) {
    desk *d = *state;
    size_t all_steps = 0;
    for (uint64_t run = 0; run < SEEDS; run++) {
        rk_map_editing *map = map_open(d, map_shapes[run / 2 % 6], run % 2 != 0);
        if (run % 3 == 0) {
            turn_into_json(d, map);
        }
        const char *const files[] = {test_read(d->space, MAP_PATH), test_read(d->space, "assets/tiles.tsx")};
        uint64_t seed = map->seed = run;
        rk_map_editing_pick_tiles(map, (rk_cell_range){0, 0, 2, 1});
        for (int i = 0; i < EDITS; i++) {
            edit(map, &seed);
            assert_non_null(rk_edited_map(map));
        }
        const size_t step_count = map_step_count(d);
        all_steps += step_count;
        assert_true(rk_editor_run_command(d->editor, "file.save_all"));
        const char *edited = desk_text(d, map->document);
        rk_report report = rk_report_to_stderr();
        rk_map_model *loaded = rk_map_model_load(test_path(d->space, MAP_PATH), &report);
        assert_non_null(loaded);
        assert_true(hash_of_picture(loaded) == hash_of_picture(rk_edited_map(map)->mirror->model));
        rk_map_model_destroy(loaded);

        rk_history_go_to(d->editor, 0);
        assert_true(rk_editor_run_command(d->editor, "file.save_all"));
        assert_string_equal(test_read(d->space, MAP_PATH), files[0]);
        assert_string_equal(test_read(d->space, "assets/tiles.tsx"), files[1]);
        rk_history_go_to(d->editor, step_count);
        assert_string_equal(desk_text(d, map->document), edited);
    }
    assert_true(all_steps > SEEDS * EDITS / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST_AT_DESK(any_edits_are_saved_as_they_show_and_undo_to_the_same_bytes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
