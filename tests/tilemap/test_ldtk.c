#include "tilemap/quarry.h"

#include "base/json.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "cli/cli.h"
#include "modules/tilemap/art.h"
#include "tilemap/ldtk.h"
#include "vulkan/card.h"

#define CORNER_TILE "{'px': [0, 0], 'src': [4, 0]}"

static void tiles_stack_flip_fade_and_shift_in_their_order(void **state) {
    const rk_image image = test_render(
        *state, LDTK_OF_LAYERS(LDTK_LAYER(
                    "Tiles", "art", "1",
                    "'__pxTotalOffsetX': 12, '__pxTotalOffsetY': 4, '__opacity': 0.5, 'gridTiles': [" CORNER_TILE
                    "]") ", " LDTK_LAYER("Tiles", "art", "1",
                                         "'visible': false, 'gridTiles': [" CORNER_TILE
                                         "]") ", " LDTK_ART(CORNER_TILE ", {'px': [0, 0], 'src': [8, 4], 'f': 1}, "
                                                                        "{'px': [6, 0], 'src': [0, 0], 'f': 2},"
                                                                        " {'px': [8, 0], 'src': [12, 0]}, {'px': [0, "
                                                                        "4], 'src': [0, 0], 'a': 0.5}")));
    assert_true(image.width == 16 && image.height == 8);
    assert_texel(image, 0, 0, 11, 4, 1);
    assert_clear(image, 5, 0);
    assert_texel(image, 6, 0, 0, 3, 1);
    assert_texel(image, 8, 0, 12, 0, 1);
    assert_pixel_near(image, 0, 4, 0, 0, 1, 128);
    assert_pixel_near(image, 12, 4, 4, 0, 1, 128);
}

static void a_background_is_cropped_and_scaled_or_repeats_to_the_edge(void **state) {
    rk_image image = test_render(
        *state,
        LDTK("'levels': [" LDTK_LEVEL(
            "A",
            "'bgRelPath': 'sheet.png', '__bgPos': {'topLeftPx': [2, 0], 'scale': [2, 2], 'cropRect': [4, 2, 6, 4]}, ",
            "") "]"));
    assert_clear(image, 1, 0);
    assert_texel(image, 5, 3, 5, 3, 1);
    assert_clear(image, 14, 0);
    image = test_render(
        *state, LDTK("'levels': [" LDTK_LEVEL("A",
                                              "'bgRelPath': 'sheet.png', 'bgPos': 'Repeat', '__bgPos': {'topLeftPx': "
                                              "[0, 0], 'scale': [1, 1], 'cropRect': [0, 0, 6, 5]}, ",
                                              "") "]"));
    assert_texel(image, 15, 7, 3, 2, 1);
}

static void an_int_grid_is_solid_and_digging_it_takes_its_art_away(void **state) {
    theatre *self = *state;
    test_write_quoted(
        self->space, "a.ldtk",
        LDTK_OF_LAYERS(LDTK_ART(
            "{'px': [12, 0], 'src': [4, 0]}") ", "
                                              "{'__type': 'IntGrid', '__identifier': 'plain', 'layerDefUid': 4, "
                                              "'__gridSize': 8, '__cWid': 2, '__cHei': 1, 'intGridCsv': [0, "
                                              "1]}, " LDTK_GROUND("1, 2, 0, 0, 0, 0, 0, 0", CORNER_TILE
                                                                  ", " CORNER_TILE ", {'px': [1, 0], 'src': [8, 0]}")));
    const rk_tiles *tiles = quarry_open(self, "a.ldtk", "");
    quarry_look_at(self, (rk_vec2){0, 0});
    assert_true(rk_tiles_solid_at(tiles, (rk_vec2){1, 1}) && rk_tiles_solid_at(tiles, (rk_vec2){15, 7}));
    assert_false(rk_tiles_solid_at(tiles, (rk_vec2){5, 1}));
    assert_true(rk_tiles_is(tiles, rk_tiles_cell(tiles, "ground", 1, 0), "ladder"));
    const rk_map_cell lava = rk_tiles_cell(tiles, "art", 3, 0);
    assert_true(rk_tiles_is(tiles, lava, "Lava") && rk_tiles_property(tiles, lava, "Lava").flag);
    assert_int_equal(rk_tiles_property(tiles, lava, "damage").integer, 3);
    const rk_image whole = theatre_picture(self);
    assert_texel(whole, 1, 0, 8, 0, 1);
    assert_pixel(whole, 15, 7, 255, 0, 0, 255);
    const rk_color backdrop = test_pixel(whole, 40, 40);
    assert_pixel(whole, 7, 1, backdrop.r, backdrop.g, backdrop.b, 255);

    const rk_map_cell rock = rk_tiles_cell(tiles, "ground", 0, 0);
    quarry_set(self, rock, RK_NO_TILE);
    assert_false(rk_tiles_solid_at(tiles, (rk_vec2){1, 1}));
    assert_pixel(theatre_picture(self), 1, 0, backdrop.r, backdrop.g, backdrop.b, 255);
    quarry_set(self, rock, rk_tile_of("ground", 2));
    assert_pixel(theatre_picture(self), 1, 0, 0, 255, 0, 255);
    quarry_set(self, rock, rk_tiles_find(tiles, "rock"));
    assert_images_equal(theatre_picture(self), whole);
}

static void a_parallax_layer_lines_up_at_the_middle_of_its_level(void **state) {
    theatre *self = *state;
    test_write_quoted(self->space, "a.ldtk",
                      LDTK_OF_LAYERS(LDTK_LAYER("Tiles", "far", "5", "'gridTiles': [" CORNER_TILE "]")));
    quarry_open(self, "a.ldtk", "");
    quarry_look_at(self, (rk_vec2){8 - 32, 0});
    assert_texel(theatre_picture(self), 24, 0, 4, 0, 1);
    quarry_look_at(self, (rk_vec2){18 - 32, 0});
    assert_texel(theatre_picture(self), 19, 0, 4, 0, 1);
}

#define ROCK LDTK_GROUND("1, 0, 0, 0, 0, 0, 0, 0", "")
#define WORLD(name, layout)                                                                                            \
    "{'identifier': '" name "', 'worldLayout': '" layout "', 'levels': [" LDTK_LEVEL(                                  \
        "A", "'worldX': 0, 'worldY': 0, ", "") ", {'identifier': 'B', 'worldX': -32, 'worldY': 40, 'layerInstances': " \
                                               "null, 'externalRelPath': 'a/b.ldtkl'}]}"

static void a_level_or_a_whole_world_is_chosen_by_name_in_every_layout(void **state) {
    theatre *self = *state;
    test_write_quoted(self->space, "a/b.ldtkl", LDTK_LEVEL("B", "'externalRelPath': 'a/b.ldtkl', ", ROCK));
    test_write_quoted(self->space, "a.ldtk",
                      LDTK("'levels': [], 'worlds': [" WORLD("Free", "Free") ", " WORLD("Grid", "GridVania") ", " WORLD(
                          "Row", "LinearHorizontal") ", " WORLD("Pile", "LinearVertical") "]"));
    const struct {
        const char *level;
        rk_vec2 rock;
    } cases[] = {{"B", {1, 1}},         {"Pile/B", {1, 1}}, {"*", {-31, 41}},
                 {"Grid/*", {-31, 41}}, {"Row/*", {17, 1}}, {"Pile/*", {1, 9}}};
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        const rk_tiles *tiles = quarry_open(self, "a.ldtk", cases[i].level);
        assert_true(rk_tiles_solid_at(tiles, cases[i].rock));
        assert_true(rk_tiles_is(tiles, rk_tiles_cell_at(tiles, "ground", cases[i].rock), "rock"));
    }
    assert_false(rk_tiles_solid_at(quarry_open(self, "a.ldtk", ""), (rk_vec2){1, 1}));
    assert_string_equal(theatre_problems(self), "");
    assert_null(quarry_open(self, "a.ldtk", "Row/C"));
    assert_contains(theatre_problems(self), "a.ldtk: error RK1640");
}

static void what_is_corrupt_or_too_large_is_located(void **state) {
    const char *const cases[][2] = {
        {"{'jsonVersion': '1.5.3', 'defs': {'layers': [", "map:1:46: error"},
        {LDTK("'levels': []"), "error RK0302: the project has no level"},
        {LDTK("'levels': [{'externalRelPath': 'gone.ldtkl'}]"), "error RK0304"},
        {LDTK("'levels': [{'externalRelPath': 'map'}]"), "has no \"pxWid\""},
        {LDTK_LEVEL("A", "", ""), "one level of an LDtk project"},
        {LDTK_OF_LAYERS(LDTK_GROUND("1, 0", "")), "error RK0311"},
        {LDTK_OF_LAYERS(LDTK_GROUND("1, 0, 0, 7, 0, 0, 0, 0", "")), "error RK0310"},
        {LDTK_OF_LAYERS(LDTK_ART("{'px': [0], 'src': [0, 0]}")), "\"px\" is a list"},
        {LDTK_OF_LAYERS(LDTK_ART("{'px': [0, 0], 'src': [1, 0]}")), "error RK0312"},
        {LDTK_OF_LAYERS(LDTK_ART("{'px': [0, 0], 'src': [0, 400]}")), "error RK0312"},
        {LDTK_OF_LAYERS(LDTK_LAYER("Tiles", "art", "3", "'visible': true")), "\"layerDefUid\" is 3"},
        {LDTK_OF_LAYERS("{'__type': 'Tiles', 'layerDefUid': 1, '__gridSize': 1, '__cWid': 1000000, '__cHei': 1000000}"),
         "error RK0306"},
    };
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        assert_contains(test_map_problems(*state, cases[i][0], false), cases[i][1]);
    }
}

#define FIELD(name, type, value) "{'__identifier': '" name "', '__type': '" type "', '__value': " value "}"
#define MOLE(iid, fields)                                                                                              \
    "{'__identifier': 'Mole', 'iid': '" iid                                                                            \
    "', 'px': [6, 8], 'width': 4, 'height': 4, '__pivot': [0.5, 1], 'fieldInstances': [" fields "]}"
#define MOLE_SCRIPT                                                                                                    \
    "RK_COMPONENT(Mole) { int32_t strength, dug; rk_vec2 goal; rk_entity pal; float waits[2]; };\n"                    \
    "RK_SYSTEM() void burrow(Mole *mole, const rk_tiles *tiles, rk_commands *commands, const rk_tick *tick) {\n"       \
    "    const rk_map_cell cell = rk_tiles_cell_at(tiles, \"ground\", mole->goal);\n"                                  \
    "    mole->dug += 2 * rk_tiles_solid_at(tiles, mole->goal) + rk_tiles_is(tiles, cell, \"ladder\");\n"              \
    "    if (rk_button_pressed(tick, 0, ACTION_JUMP)) {\n"                                                             \
    "        rk_set_tile(commands, cell, rk_tile_of(\"ground\", rk_tiles_get(tiles, cell).id % 2 + 1));\n"             \
    "    }\n"                                                                                                          \
    "}\n"

static void entities_spawn_prefabs_that_dig_under_the_chaotic_sync_test(void **state) {
    test_space *space = *state;
    write_game(space, MOLE_SCRIPT,
               "{\"components\": {\"rk_tilemap\": {\"map\": \"a.ldtk\", \"level\": \"A\"}, \"rk_transform\": "
               "{\"position\": [-4, 0]}}}");
    test_write_sheet(space, "game/assets/sheet.png", 16, 8, 1);
    test_write_quoted(space, "game/assets/mole.prefab", "{'root': {'components': {'Mole': {}}}}");
    test_write_quoted(
        space, "game/assets/a.ldtk",
        LDTK_OF_LAYERS(ROCK ", " LDTK_LAYER(
            "Entities", "things", "2",
            "'entityInstances': [" MOLE(
                "m1",
                FIELD("Mole_strength", "Int", "41") ", " FIELD("Mole_goal", "Point", "{'cx': 2, 'cy': 1}") ", " FIELD(
                    "Mole_pal", "EntityRef",
                    "{'entityIid': 'm2'}") ", " FIELD("Mole_waits", "Array<Float>",
                                                      "[null, 2.75]") ", " FIELD("hit_points", "Int",
                                                                                 "1")) ", " MOLE("m2",
                                                                                                 FIELD("name", "String", "'second'") ", " FIELD(
                                                                                                     "Mole_pal",
                                                                                                     "EntityRef",
                                                                                                     "null")) "]")));
    const outcome plain = RETICK(space, "run", "game", "--headless", "--ticks", "900", "--bots", "1", "--hash",
                                 "--record", "a.replay", "--dump", "game/assets/end.scene");
    const outcome tested = RETICK(space, "run", "game", "--headless", "--ticks", "900", "--bots", "1", "--hash",
                                  "--sync-test", "8", "--chaos");
    assert_status(plain, 0);
    assert_status(tested, 0);
    assert_string_equal(tested.out, plain.out);
    assert_status(RETICK(space, "replay", "a.replay", "--project", "game", "--verify"), 0);
    const char *dump = test_read(space, "game/assets/end.scene");
    const char *const parts[] = {"rk_tile_change", "\"strength\": 41", "\"goal\": [6, 6]", "\"position\": [2, 6]",
                                 "2.75]",          "\"second\"",       "\"pal\": 2"};
    for (size_t i = 0; i < RK_COUNT(parts); i++) {
        assert_contains(dump, parts[i]);
    }
    assert_status(RETICK(space, "check", "game"), 0);
    assert_status(
        RETICK(space, "run", "game", "--scene", "end.scene", "--headless", "--ticks", "0", "--dump", "again.scene"), 0);
    assert_string_equal(test_read(space, "again.scene"), dump);

    test_write(space, "game/assets/a.ldtk", "{\"jsonVersion\": ");
    const outcome broken =
        RETICK(space, "run", "game", "--headless", "--ticks", "9", "--hash", "--screenshot", "shot.png");
    assert_contains(broken.err, "a.ldtk:1:");
    assert_contains(broken.out, "hash");
    const rk_image shot = test_load_image(space, test_path(space, "shot.png"));
    assert_pixel(shot, shot.width / 2 + 2, shot.height / 2 + 2, 255, 0, 255, 255);
    assert_status(RETICK(space, "check", "game"), 1);
    assert_contains(
        RETICK(space, "run", "game", "--headless", "--ticks", "9", "--hash", "--scene", "map", "--param", "map=a.ldtk")
            .out,
        "hash");
}

static void a_tileset_can_be_an_aseprite_file(void **state) {
    theatre *self = *state;
    const char *original = test_shared_path(self->space, "corpus/aseprite/asefile/background.aseprite");
    rk_text bytes = {0};
    assert_true(rk_read_file(original, &bytes, NULL));
    assert_true(rk_write_file(test_path(self->space, "a.aseprite"), bytes.items, bytes.count, NULL));
    rk_array_free(&bytes);
    test_write_quoted(
        self->space, "a.tmx",
        MAP("width='1' height='1'",
            "<tileset firstgid='1' tilewidth='4' tileheight='4'><image source='a.aseprite'/></tileset>" LAYER("6")));
    quarry_open(self, "a.tmx", "");
    quarry_look_at(self, (rk_vec2){0, 0});
    const rk_color color = test_pixel(test_load_image(self->space, original), 23, 3);
    assert_pixel(theatre_picture(self), 3, 3, color.r, color.g, color.b, color.a);
    assert_string_equal(theatre_problems(self), "");
}

static int64_t number_at(const json_t *owner, const char *key, size_t index) {
    return json_integer_value(json_array_get(json_object_get(owner, key), index));
}

/// As LDtk's documentation has it: each tile in turn, wherever it says.
static void paint_layer(rk_render_frame *frame, const rk_texture *texture, const json_t *layer, const char *key) {
    const float side = (float)json_number_value(json_object_get(layer, "__gridSize"));
    const json_t *tiles = json_object_get(layer, key);
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        const json_t *tile = json_array_get(tiles, i);
        const int64_t flips = json_integer_value(json_object_get(tile, "f"));
        const double alpha =
            json_number_value(json_object_get(tile, "a")) * json_number_value(json_object_get(layer, "__opacity"));
        const rk_vec2 corner = {
            (float)(number_at(tile, "px", 0) + json_integer_value(json_object_get(layer, "__pxTotalOffsetX"))),
            (float)(number_at(tile, "px", 1) + json_integer_value(json_object_get(layer, "__pxTotalOffsetY")))};
        const rk_quad quad = {{corner.x + (flips & 1 ? side : 0), corner.y + (flips & 2 ? side : 0)},
                              {flips & 1 ? -side : side, 0},
                              {0, flips & 2 ? -side : side},
                              (uint16_t)number_at(tile, "src", 0),
                              (uint16_t)number_at(tile, "src", 1),
                              (uint16_t)side,
                              (uint16_t)side,
                              {255, 255, 255, (uint8_t)(alpha * 255 + 0.5)}};
        rk_render_frame_add_sprite(frame, texture, &quad, (rk_depth){0});
    }
}

/// The only sample with an IntGrid that has no tileset has one value, which is black.
static void paint_values(rk_render_frame *frame, const json_t *layer) {
    const float side = (float)json_number_value(json_object_get(layer, "__gridSize"));
    const size_t columns = (size_t)json_integer_value(json_object_get(layer, "__cWid"));
    for (size_t i = 0; i < json_array_size(json_object_get(layer, "intGridCsv")); i++) {
        const size_t row = i / columns;
        const rk_quad quad = {
            {(float)(i % columns) * side, (float)row * side}, {side, 0}, {0, side}, 0, 0, 1, 1, {0, 0, 0, 255}};
        if (number_at(layer, "intGridCsv", i) != 0 && json_is_null(json_object_get(layer, "__tilesetDefUid"))) {
            rk_render_frame_add_sprite(frame, NULL, &quad, (rk_depth){0});
        }
    }
}

static void check_sample(test_space *space, test_card *card, const char *project, const char *level_file,
                         const char *atlas) {
    const char *folder = test_shared_path(space, "corpus/ldtk/ldtk-samples");
    rk_json_document document;
    assert_true(
        rk_json_load(&document, rk_path_join(&space->arena, folder, level_file != NULL ? level_file : project), NULL));
    const json_t *level =
        level_file != NULL ? document.root : json_array_get(json_object_get(document.root, "levels"), 0);
    const rk_image sheet = test_load_image(space, rk_path_join(&space->arena, folder, atlas));
    rk_texture *texture = rk_texture_create(&sheet, NULL);
    const rk_point size = {json_number_value(json_object_get(level, "pxWid")),
                           json_number_value(json_object_get(level, "pxHei"))};
    const rk_viewport viewport = {{size.x / 2, size.y / 2}, 1, (uint32_t)size.x, (uint32_t)size.y};
    rk_render_frame frame = {0};
    rk_render_frame_begin(&frame, viewport, (rk_color){0}, 0);
    const json_t *layers = json_object_get(level, "layerInstances");
    for (size_t i = json_array_size(layers); i-- > 0;) {
        paint_values(&frame, json_array_get(layers, i));
        paint_layer(&frame, texture, json_array_get(layers, i), "autoLayerTiles");
        paint_layer(&frame, texture, json_array_get(layers, i), "gridTiles");
    }
    rk_render_frame_end(&frame);
    const char *path = rk_path_join(&space->arena, folder, project);
    assert_images_equal(test_render_file(space, path), test_draw(space, &frame));

    rk_report report = rk_report_to_stderr();
    rk_map_model *model = rk_map_model_load(path, &report);
    rk_map_art *art = rk_map_art_create(model, &report);
    rk_render_frame_begin(&frame, viewport, (rk_color){0, 0, 0, 255}, 0);
    rk_map_art_draw(art, &frame, (rk_point){0}, false);
    rk_render_frame_end(&frame);
    assert_int_equal(test_card_differences(card, &frame, 3), 0);
    rk_render_frame_free(&frame);
    rk_map_art_destroy(art);
    rk_map_model_destroy(model);
    free(texture);
    rk_json_free(&document);
}

static void the_samples_match_a_plain_painting_of_their_tiles_on_both_renderers(void **state) {
    test_shared_path(*state, "corpus/ldtk");
    test_card card;
    test_card_open(&card, (rk_gpu_desc){0});
    check_sample(*state, &card, "Typical_2D_platformer_example.ldtk", NULL, "atlas/SunnyLand_by_Ansimuz-extended.png");
    check_sample(*state, &card, "Typical_TopDown_example.ldtk", NULL, "atlas/TopDown_by_deepnight.png");
    check_sample(*state, &card, "SeparateLevelFiles.ldtk", "SeparateLevelFiles/World_Level_0.ldtkl",
                 "atlas/SunnyLand_by_Ansimuz-extended.png");
    test_card_close(&card);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_WITH_SHEET(tiles_stack_flip_fade_and_shift_in_their_order),
        TEST_WITH_SHEET(a_background_is_cropped_and_scaled_or_repeats_to_the_edge),
        TEST_IN_THEATRE(an_int_grid_is_solid_and_digging_it_takes_its_art_away),
        TEST_IN_THEATRE(a_parallax_layer_lines_up_at_the_middle_of_its_level),
        TEST_IN_THEATRE(a_level_or_a_whole_world_is_chosen_by_name_in_every_layout),
        TEST_WITH_SHEET(what_is_corrupt_or_too_large_is_located),
        TEST_IN_SPACE(entities_spawn_prefabs_that_dig_under_the_chaotic_sync_test),
        TEST_IN_THEATRE(a_tileset_can_be_an_aseprite_file),
        TEST_IN_SPACE(the_samples_match_a_plain_painting_of_their_tiles_on_both_renderers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
