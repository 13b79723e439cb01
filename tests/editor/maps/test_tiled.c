// What the editor saves, as Tiled itself reads it: `tmxrasterizer` gives the picture, and `tiled` all the rest.
#include "map_desk.h"

#include "base/hash.h"
#include "base/os/process.h"

/// A map as Tiled sees it.
typedef struct sight {
    rk_image picture;
    json_t *content;
} sight;

static void run_tiled(desk *d, const char *const *arguments) {
    const char *command[16] = {"env", "QT_QPA_PLATFORM=offscreen"};
    size_t count = 2;
    for (const char *const *name = RK_STRINGS("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"); *name != NULL;
         name++) {
        command[count++] = rk_arena_format(&d->space->arena, "%s=%s", *name, d->space->folder);
    }
    command[count++] = "LC_ALL=C.UTF-8";
    while (*arguments != NULL) {
        command[count++] = *arguments++;
    }
    rk_text output = {0};
    int status = 0;
    if (!rk_process_run(command, &output, &status, NULL) || status != 0) {
        fail_msg("%s: %s", command[count - 2], rk_text_string(&output));
    }
    rk_array_free(&output);
}

static sight look(desk *d, const char *path) {
    const char *file = test_path(d->space, path);
    const char *picture = test_path(d->space, "seen.png");
    const char *content = test_path(d->space, "seen.json");
    run_tiled(d, RK_STRINGS("tmxrasterizer", "--no-smoothing", file, picture));
    run_tiled(d, RK_STRINGS("tiled", "--embed-tilesets", "--export-map", "json", file, content));
    sight seen = {.content = json_load_file(content, 0, NULL)};
    assert_true(seen.content != NULL && rk_image_load(&seen.picture, picture, NULL));
    return seen;
}

static void forget(sight *seen) {
    rk_image_free(&seen->picture);
    json_decref(seen->content);
}

static uint64_t hash_of(const rk_image *picture) {
    return rk_hash_bytes(picture->pixels, (size_t)picture->width * picture->height * 4);
}

static void assert_seen_as(desk *d, const char *path, const sight *wanted) {
    sight seen = look(d, path);
    if (seen.picture.width != wanted->picture.width || hash_of(&seen.picture) != hash_of(&wanted->picture)) {
        fail_msg("Tiled draws another picture of %s", path);
    }
    if (!json_equal(seen.content, wanted->content)) {
        json_dumpf(wanted->content, stderr, JSON_INDENT(1));
        json_dumpf(seen.content, stderr, JSON_INDENT(1));
        fail_msg("Tiled finds other content in %s", path);
    }
    forget(&seen);
}

/// So that what comes next starts from the text that was written.
static void close_all(desk *d) {
    while (rk_editor_document_at(d->editor, 0) != NULL) {
        rk_document_close(rk_editor_document_at(d->editor, 0));
    }
}

/// Flips the first tile layer, which is its own undoing, and adds or removes a property of the map and of each tileset.
static void edit_and_save(desk *d, const char *path, bool is_back) {
    rk_map_editing *map = rk_map_editing_of(d->editor);
    if (!rk_map_editing_start(map, path)) {
        fail_msg("%s", desk_console(d));
    }
    rk_open_map *open = rk_edited_map(map);
    if (rk_edited_layer(map, RK_LAYER_TILES) != NULL && rk_edited_layer(map, RK_LAYER_TILES)->visible &&
        !rk_layer_is_locked(open, map->layer)) {
        rk_cell_painting painting = rk_map_painting(map, rk_edited_gids(map), false);
        const rk_cell_range used = rk_gids_range(painting.cells.base);
        for (int32_t y = used.top; y < used.bottom; y++) {
            for (int32_t x = used.left; x < used.right; x++) {
                const uint32_t gid = rk_gids_at(painting.cells.base, (rk_coords){x, y});
                rk_paint_cell(&painting, (rk_coords){x, y},
                              gid != 0 ? gid ^ (uint32_t)RK_FLIP_X << RK_TILED_FLIP_SHIFT : 0);
            }
        }
        rk_map_commit_painting(map, &painting, "Flip");
    }
    for (size_t i = 0; i == 0 || rk_tiled_mirror_tileset(open->mirror, i - 1) != NULL; i++) {
        const rk_node_ref owner = i == 0 ? (rk_node_ref){map->document} : rk_map_tileset_ref(open, i - 1);
        assert_true(is_back ? rk_custom_property_remove(&owner, rk_custom_property_find(&owner, "edited"))
                            : rk_custom_property_add(&owner, "edited", "int"));
    }
    const char *before = test_read(d->space, path);
    assert_true(rk_editor_run_command(d->editor, "file.save_all"));
    assert_string_not_equal(test_read(d->space, path), before);
    close_all(d);
}

static void check_round_trip(desk *d, const char *path) {
    sight before = look(d, path);
    edit_and_save(d, path, false);
    edit_and_save(d, path, true);
    assert_seen_as(d, path, &before);

    const bool is_xml = rk_ends_with_ignoring_case(path, ".tmx");
    const char *other = rk_arena_format(&d->space->arena, "%s.%s", path, is_xml ? "tmj" : "tmx");
    rk_report report = rk_report_to_stderr();
    assert_true(rk_tiled_convert(test_path(d->space, path), test_path(d->space, other), &report));
    // Tiled 1.8 does not read from JSON that an image repeats, so the measure is then its own export.
    if (is_xml && strstr(test_read(d->space, path), " repeat") != NULL) {
        forget(&before);
        const char *exported = rk_arena_format(&d->space->arena, "%s.json", path);
        run_tiled(
            d, RK_STRINGS("tiled", "--export-map", "json", test_path(d->space, path), test_path(d->space, exported)));
        before = look(d, exported);
    }
    assert_seen_as(d, other, &before);
    forget(&before);
}

static void each_map_of_the_corpus_is_the_same_to_tiled_once_edited_and_edited_back(void **state) {
    desk *d = *state;
    const char *corpus = test_shared_path(d->space, "corpus/tiled");
    rk_strings files = {0};
    assert_true(rk_list_files(&d->space->arena, corpus, &files, NULL));
    rk_text output = {0};
    int status = 0;
    assert_true(
        rk_process_run(RK_STRINGS("cp", "-R", "--no-preserve=mode", corpus, test_path(d->space, "assets/corpus")),
                       &output, &status, NULL) &&
        status == 0);
    rk_array_free(&output);
    desk_open(d, false);
    size_t count = 0;
    for (size_t i = 0; i < files.count; i++) {
        const char *path = rk_arena_format(&d->space->arena, "assets/corpus/%s", files.items[i]);
        const bool is_json =
            rk_ends_with_ignoring_case(path, ".json") && strstr(test_read(d->space, path), "\"layers\"") != NULL;
        if (is_json || rk_ends_with_ignoring_case(path, ".tmx") || rk_ends_with_ignoring_case(path, ".tmj")) {
            check_round_trip(d, path);
            count++;
        }
    }
    print_message("%zu maps\n", count);
    assert_true(count > 0);
    rk_array_free(&files);
}

static void what_the_tools_make_is_read_by_tiled(void **state) {
    desk *d = *state;
    for (size_t i = 0; map_shapes[i] != NULL; i++) {
        rk_map_editing *map = map_open(d, map_shapes[i], i % 2 != 0);
        rk_map_editing_pick_tiles(map, (rk_cell_range){0, 0, 3, 2});
        map_key(map, "Z");
        map_drag(map, (rk_coords){-2, 1}, (rk_coords){6, 4}, 0);
        assert_true(rk_editor_run_command(d->editor, "map.layer.group") &&
                    rk_editor_run_command(d->editor, "map.layer.objects"));
        for (const char *const *tool = RK_STRINGS("object.rectangle", "object.ellipse", "object.point", "object.tile");
             *tool != NULL; tool++) {
            map_use(map, *tool);
            map_drag(map, (rk_coords){1, 1}, (rk_coords){3, 2}, 0);
        }
        const rk_node_ref tileset = rk_map_tileset_ref(rk_edited_map(map), 0);
        const rk_node_ref tile = rk_node_child(&tileset, "tiles", 9);
        assert_true(rk_tile_add_frame(&tile, 2) && rk_tile_set_solid(&tile, true) && rk_wang_set_add(&tileset, "edge"));
        assert_true(rk_editor_run_command(d->editor, "file.save_all"));

        sight seen = look(d, MAP_PATH);
        const json_t *group = json_array_get(json_object_get(seen.content, "layers"), 1);
        const json_t *seen_set = json_array_get(json_object_get(seen.content, "tilesets"), 0);
        assert_int_equal(
            json_array_size(json_object_get(json_array_get(json_object_get(group, "layers"), 0), "objects")), 4);
        assert_int_equal(json_array_size(json_object_get(seen_set, "wangsets")), 2);
        assert_int_equal(
            json_array_size(json_object_get(json_array_get(json_object_get(seen_set, "tiles"), 0), "animation")), 1);
        forget(&seen);
        close_all(d);
        check_round_trip(d, MAP_PATH);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_DESK(what_the_tools_make_is_read_by_tiled),
        TEST_AT_DESK(each_map_of_the_corpus_is_the_same_to_tiled_once_edited_and_edited_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
