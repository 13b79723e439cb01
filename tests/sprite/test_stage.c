#include "sprite/theatre.h"

#include "base/hash.h"
#include "base/os/thread.h"

#define IMAGE(path) .image = {rk_hash_name(path)}
#define TILEMAP(path) RK_VALUE(rk_tilemap, .map = {rk_hash_name(path)})
#define DEPTH(number) "<properties><property name='layer' type='int' value='" #number "'/></properties>"
#define WALLS(ids)                                                                                                     \
    "<layer><properties><property name='solid' type='bool' value='true'/></properties>" CSV(ids) "</layer>"
#define assert_backdrop(image, x, y) assert_pixel(image, x, y, 24, 26, 32, 255)

/// Makes the picture's pixels and the world's the same.
static void add_plain_camera(theatre *self) {
    SPAWN_LOCAL(self, AT(32, 32), RK_VALUE(rk_camera));
}

static void a_sprite_follows_its_source_size_pivot_flips_and_colour(void **state) {
    theatre *self = *state;
    add_plain_camera(self);
    SPAWN(self, AT(8, 4), RK_VALUE(rk_sprite, IMAGE("sheet.png")));
    SPAWN(self, AT(20, 0), RK_VALUE(rk_sprite, IMAGE("sheet.png"), .source = {12, 2}, .size = {8, 0}, .pivot = {0, 0}));
    SPAWN(self, AT(16, 20), RK_VALUE(rk_sprite, IMAGE("sheet.png"), .pivot = {0, 0}, .flip_x = true, .flip_y = true));
    SPAWN_LOCAL(self, AT(40, 8), RK_VALUE(rk_sprite, .color = {200, 0, 0, 255}));
    SPAWN(self, AT(40, 40), RK_VALUE(rk_sprite, .hidden = true));
    SPAWN(self, RK_VALUE(rk_transform, .position = {16, 30}, .rotation = RK_PI / 2, .scale = {1, 2}),
          RK_VALUE(rk_sprite, IMAGE("sheet.png"), .pivot = {0, 0}));
    assert_true(theatre_open(self, false));
    const rk_image image = theatre_picture(self);
    assert_texel(image, 15, 7, 15, 7, 1);
    assert_texel(image, 27, 5, 15, 7, 1);
    assert_backdrop(image, 27, 6);
    assert_texel(image, 14, 17, 1, 2, 1);
    assert_pixel(image, 32, 15, 200, 0, 0, 255);
    assert_backdrop(image, 31, 15);
    assert_backdrop(image, 40, 40);
    assert_texel(image, 0, 33, 3, 7, 1);
    assert_string_equal(theatre_problems(self), "");
}

static void each_sprite_of_a_crowd_keeps_its_own_look_and_place_in_the_order(void **state) {
    // More than two blocks of rows, of which the first has one source throughout.
    enum { COUNT = 300, ODD_ONE = 255, UNSEEN = 299 };
    theatre *self = *state;
    add_plain_camera(self);
    for (int i = 0; i < COUNT; i++) {
        SPAWN(self, AT(i == UNSEEN ? -99.0f : 8, 60 - (float)i / 8),
              RK_VALUE(rk_sprite, IMAGE("sheet.png"), .source = {0, 0, 4, i == ODD_ONE ? 2 : 4}, .pivot = {0, 0},
                       .color = {(uint8_t)i, (uint8_t)(i >> 8), 0, 255}, .y_sort = i % 2 == 0));
    }
    assert_true(theatre_open(self, false));
    const rk_render_frame *frame = theatre_frame(self, 1);
    assert_int_equal(frame->sprites.count, COUNT - 1);
    assert_int_equal(frame->batches.count, 1);
    for (int place = 0; place < COUNT - 1; place++) {
        const int unsorted = COUNT / 2 - 1;
        const int i = place < unsorted ? 2 * place + 1 : COUNT - 2 - 2 * (place - unsorted);
        const rk_quad *quad = &frame->sprites.items[place];
        assert_int_equal(quad->color.g << 8 | quad->color.r, i);
        assert_int_equal(quad->source_height, i == ODD_ONE ? 2 : 4);
        assert_float_equal(quad->corner.y, 60 - (float)i / 8, 0);
    }
}

static void map_layers_lie_below_layer_0_unless_they_name_their_own(void **state) {
    theatre *self = *state;
    test_write_quoted(self->space, "a.tmx",
                      MAP("width='3' height='1' backgroundcolor='#0000f0'",
                          SHEET "<layer>" DEPTH(1) CSV("0,2,0") "</layer>" LAYER("1,1,1")));
    add_plain_camera(self);
    SPAWN(self, AT(0, 0), RK_VALUE(rk_sprite, .size = {32, 8}, .pivot = {0, 0}, .color = {9, 9, 9, 255}, .layer = -2));
    SPAWN(self, AT(10, 0), RK_VALUE(rk_sprite, .size = {8, 4}, .pivot = {0, 0}));
    SPAWN(self, AT(10, 0), TILEMAP("a.tmx"));
    assert_true(theatre_open(self, false));
    const rk_image image = theatre_picture(self);
    assert_pixel(image, 10, 0, 255, 255, 255, 255);
    assert_texel(image, 14, 0, 4, 0, 1);
    assert_texel(image, 18, 0, 0, 0, 1);
    assert_pixel(image, 22, 0, 9, 9, 9, 255);
    assert_pixel(image, 40, 40, 0, 0, 240, 255);
}

static void a_tile_object_that_stands_for_a_prefab_is_not_drawn(void **state) {
    theatre *self = *state;
    test_write(self->space, "bat.prefab", "");
    test_write_quoted(self->space, "a.tmx",
                      MAP("width='3' height='1' backgroundcolor='#0000f0'",
                          SHEET "<objectgroup><object id='1' type='bat' gid='1' x='0' y='4'/>"
                                "<object id='2' type='rock' gid='1' x='8' y='4'/></objectgroup>"));
    add_plain_camera(self);
    SPAWN(self, TILEMAP("a.tmx"));
    assert_true(theatre_open(self, false));
    const rk_image image = theatre_picture(self);
    assert_pixel(image, 0, 0, 0, 0, 240, 255);
    assert_texel(image, 8, 0, 0, 0, 1);
}

static void a_bad_image_is_reported_once_and_drawn_as_a_placeholder(void **state) {
    theatre *self = *state;
    test_write(self->space, "broken.png", "text");
    add_plain_camera(self);
    SPAWN(self, AT(8, 8), RK_VALUE(rk_sprite, IMAGE("broken.png")));
    assert_true(theatre_open(self, false));
    assert_contains(theatre_problems(self), "broken.png: error RK0380");

    SPAWN(self, AT(40, 8), RK_VALUE(rk_sprite, IMAGE("gone.png"), .source = {100, 100, 8, 8}));
    SPAWN(self, AT(40, 40), RK_VALUE(rk_sprite, IMAGE("sheet.png"), .source = {12, 0, 8, 8}));
    theatre_frame(self, 1);
    const rk_image image = theatre_picture(self);
    assert_pixel(image, 0, 0, 255, 0, 255, 255);
    assert_pixel(image, 36, 4, 255, 0, 255, 255);
    assert_contains(theatre_problems(self), "error RK0910");
    assert_contains(theatre_problems(self), "sheet.png: warning RK0911");
    assert_int_equal(self->problems.report.error_count, 2);
    assert_int_equal(self->problems.report.warning_count, 1);
}

static void a_broken_map_is_reported_once_and_shown_as_a_placeholder(void **state) {
    theatre *self = *state;
    test_write(self->space, "a.tmx", "<map");
    SPAWN(self, TILEMAP("a.tmx"));
    SPAWN(self, TILEMAP("a.tmx"));
    assert_true(theatre_open(self, false));
    assert_pixel(theatre_picture(self), 33, 33, 255, 0, 255, 255);
    assert_contains(theatre_problems(self), "a.tmx:1:1: error RK0300");
    assert_int_equal(self->problems.report.error_count, 1);
}

static void systems_meet_the_same_walls_after_a_rollback_and_need_no_images(void **state) {
    theatre *self = *state;
    test_write_quoted(self->space, "a.tmx",
                      MAP("width='5' height='1'",
                          "<tileset firstgid='1' tilewidth='4' tileheight='4'><image source='gone.png'/></tileset>"
                          "<layer><properties><property name='solid' type='bool' value='true'/></properties>" CSV(
                              "1,0,0,0,1") "</layer>"));
    SPAWN(self, AT(100, 0), TILEMAP("a.tmx"));
    SPAWN_LOCAL(self, AT(108, 0), TILEMAP("a.tmx"));
    rk_entity walkers[20];
    for (size_t i = 0; i < RK_COUNT(walkers); i++) {
        walkers[i] =
            SPAWN(self, AT(104, (float)i), RK_VALUE(Walker, .step = {1, 0}), RK_VALUE(rk_sprite, IMAGE("gone.png")));
    }
    assert_true(theatre_open(self, true));
    uint64_t hashes[2];
    for (size_t run = 0; run < RK_COUNT(hashes); run++) {
        while (rk_sim_now(self->sim) < 15) {
            rk_sim_tick(self->sim);
        }
        for (size_t i = 0; i < RK_COUNT(walkers); i++) {
            rk_transform transform;
            assert_true(rk_world_get(self->world, walkers[i], RK_TYPE(rk_transform), &transform));
            assert_true(transform.position.x == (i < 4 ? 112 : 119));
        }
        hashes[run] = rk_sim_hash(self->sim);
        assert_true(rk_sim_rollback(self->sim, 3, NULL));
    }
    assert_int_equal(hashes[0], hashes[1]);
    assert_int_equal(theatre_frame(self, 1)->batches.count, 0);
    assert_string_equal(theatre_problems(self), "");
}

static void assert_view(const rk_render_frame *frame, double x, double y, double zoom) {
    assert_float_equal(frame->views.items[0].viewport.center.x, x, 1e-3);
    assert_float_equal(frame->views.items[0].viewport.center.y, y, 1e-3);
    assert_float_equal(frame->views.items[0].viewport.zoom, zoom, 1e-3);
}

static void a_camera_follows_between_ticks_and_keeps_inside_the_map(void **state) {
    theatre *self = *state;
    test_write_quoted(self->space, "a.tmx", MAP("width='50' height='5'", ""));
    SPAWN(self, TILEMAP("a.tmx"));
    const rk_entity hero = SPAWN(self, AT(12, 3), RK_VALUE(Walker, .step = {8, 0}));
    SPAWN_LOCAL(self, RK_VALUE(rk_camera, .zoom = 2, .follow = hero, .keep_in_map = true));
    assert_true(theatre_open(self, false));
    assert_view(theatre_frame(self, 1), 16, 10, 2);
    rk_stage_capture(self->stage, self->world, 1.0f / 512);
    rk_sim_tick(self->sim);
    assert_view(theatre_frame(self, 0.75f), 18, 10, 2);
    assert_true(rk_world_despawn(self->world, hero, NULL));
    assert_view(theatre_frame(self, 1), 18, 10, 2);
}

static void with_no_camera_the_view_frames_the_map(void **state) {
    theatre *self = *state;
    test_write_quoted(self->space, "a.tmx", MAP("width='64' height='5'", ""));
    SPAWN(self, AT(-28, 0), TILEMAP("a.tmx"));
    assert_true(theatre_open(self, false));
    assert_view(theatre_frame(self, 1), 100, 10, 0.25);
}

static void with_no_camera_or_map_the_view_frames_the_first_sprites_and_stays(void **state) {
    theatre *self = *state;
    assert_true(theatre_open(self, false));
    assert_view(theatre_frame(self, 1), 0, 0, 1);
    SPAWN(self, AT(1000, 500), RK_VALUE(rk_sprite), RK_VALUE(Walker, .step = {5, 0}));
    SPAWN(self, AT(1048, 500), RK_VALUE(rk_sprite));
    assert_view(theatre_frame(self, 1), 1024, 500, 0.5);
    rk_sim_tick(self->sim);
    assert_view(theatre_frame(self, 1), 1024, 500, 0.5);
}

static void checking_an_asset_reads_all_of_it(void **state) {
    theatre *self = *state;
    rk_report *report = &self->problems.report;
    test_write_quoted(
        self->space, "a.tmx",
        MAP("width='1' height='1'",
            SHEET "<tileset firstgid='9'><tile id='0'><image source='unused.png'/></tile></tileset>" LAYER("1")));
    assert_true(theatre_open(self, false));
    const rk_asset *map = rk_catalog_find_name(&self->catalog, "a.tmx");
    const rk_asset *sheet = rk_catalog_find_name(&self->catalog, "sheet.png");
    assert_true(rk_stage_check_asset(self->assets, map, report));
    assert_contains(theatre_problems(self), "warning RK0304");
    assert_true(rk_stage_check_asset(self->assets, sheet, report));
    test_write(self->space, "sheet.png", "\x89PNG");
    assert_false(rk_stage_check_asset(self->assets, sheet, report));
    assert_false(rk_stage_check_asset(self->assets, map, report));
}

static void tell_stage(void *stage, const rk_loaded_asset *asset) {
    rk_stage_reload(stage, asset->id);
}

static void reload(theatre *self, const char *path) {
    rk_assets_reload(self->assets, rk_hash_name(path));
    while (rk_assets_pump(self->assets, tell_stage, self->stage, &self->problems.report)) {
        rk_thread_yield();
    }
}

static void an_edited_image_shows_in_new_frames_and_leaves_old_ones_whole(void **state) {
    theatre *self = *state;
    test_write_quoted(self->space, "maps/a.tmx",
                      MAP("width='1' height='1'", "<tileset firstgid='1' tilewidth='4' tileheight='4'>"
                                                  "<image source='../Sheet.png'/></tileset>" LAYER("2")));
    test_write(self->space, "mended.png", "text");
    add_plain_camera(self);
    SPAWN(self, AT(0, 0), TILEMAP("maps/a.tmx"));
    SPAWN(self, AT(20, 0), RK_VALUE(rk_sprite, IMAGE("sheet.png"), .pivot = {0, 0}));
    SPAWN(self, AT(40, 0), RK_VALUE(rk_sprite, IMAGE("mended.png"), .pivot = {0, 0}));
    assert_true(theatre_open(self, false));
    assert_contains(theatre_problems(self), "warning RK0152: this leads to 'Sheet.png', but the file is 'sheet.png'");
    rk_render_frame old = *theatre_frame(self, 1);
    self->frame = (rk_render_frame){0};

    test_write_sheet(self->space, "sheet.png", 16, 8, 2);
    test_write_sheet(self->space, "mended.png", 4, 4, 3);
    reload(self, "sheet.png");
    reload(self, "mended.png");
    test_write(self->space, "sheet.png", "half saved");
    reload(self, "sheet.png");
    assert_contains(theatre_problems(self), "sheet.png: error RK0380");

    const rk_image now = theatre_picture(self);
    assert_texel(now, 1, 1, 5, 1, 2);
    assert_texel(now, 21, 1, 1, 1, 2);
    assert_texel(now, 41, 1, 1, 1, 3);
    const rk_image before = test_draw(self->space, &old);
    assert_texel(before, 1, 1, 5, 1, 1);
    assert_texel(before, 21, 1, 1, 1, 1);
    rk_render_frame_free(&old);
}

static void the_next_stage_shares_the_files_that_this_one_has_read(void **state) {
    theatre *self = *state;
    const char *map = test_write_quoted(self->space, "a.tmx",
                                        MAP("width='1' height='1'",
                                            "<tileset firstgid='1' tilewidth='4' tileheight='4'>"
                                            "<image source='sheet.png' trans='040001'/></tileset>" LAYER("2")));
    add_plain_camera(self);
    SPAWN(self, AT(0, 0), TILEMAP("a.tmx"));
    SPAWN(self, AT(20, 0), RK_VALUE(rk_sprite, IMAGE("sheet.png"), .pivot = {0, 0}));
    assert_true(theatre_open(self, false));
    assert_true(rk_remove_tree(map, NULL));
    test_write(self->space, "sheet.png", "never read");

    rk_stage *next = rk_stage_create(self->world, &(rk_stage_desc){self->assets, &self->problems.report});
    rk_stage_destroy(self->stage);
    self->stage = next;
    assert_string_equal(theatre_problems(self), "");
    const rk_image image = theatre_picture(self);
    assert_backdrop(image, 0, 0);
    assert_texel(image, 1, 0, 5, 0, 1);
    assert_texel(image, 24, 0, 4, 0, 1);
}

static void a_map_is_reloaded_with_its_tileset(void **state) {
    theatre *self = *state;
    test_write_quoted(self->space, "a.tmx", MAP("width='1' height='1'", "<tileset firstgid='1' source='Set.tsx'/>"));
    test_write_quoted(self->space, "set.tsx", "<tileset name='old' tilewidth='4' tileheight='4'/>");
    SPAWN(self, TILEMAP("a.tmx"));
    assert_true(theatre_open(self, false));
    assert_contains(theatre_problems(self), "warning RK0152");
    test_write_quoted(self->space, "set.tsx", "<tileset name='new' tilewidth='4' tileheight='4'/>");
    reload(self, "set.tsx");
    const rk_loaded_asset *map = rk_assets_load(self->assets, "a.tmx", "map", &self->problems.report);
    assert_string_equal(((const rk_map_model *)map->value)->tilesets.items[0]->name, "new");
    rk_asset_release(map);
}

static void an_edited_map_is_drawn_anew_while_ticks_keep_its_old_walls(void **state) {
    theatre *self = *state;
    test_write_quoted(self->space, "a.tmx", MAP("width='2' height='1'", SHEET WALLS("1,0")));
    add_plain_camera(self);
    SPAWN(self, AT(0, 0), TILEMAP("a.tmx"));
    assert_true(theatre_open(self, false));
    const uint64_t hash = rk_stage_tiles_hash(self->stage);
    rk_render_frame old = *theatre_frame(self, 1);
    self->frame = (rk_render_frame){0};

    test_write_quoted(self->space, "a.tmx", MAP("width='3' height='1'", SHEET WALLS("0,0,2")));
    reload(self, "a.tmx");
    const rk_image now = theatre_picture(self);
    assert_backdrop(now, 1, 1);
    assert_texel(now, 9, 1, 5, 1, 1);
    assert_texel(test_draw(self->space, &old), 1, 1, 1, 1, 1);
    assert_true(rk_tiles_solid_at(rk_stage_tiles(self->stage), (rk_vec2){1, 1}));
    assert_int_equal(rk_stage_tiles_hash(self->stage), hash);
    rk_render_frame_free(&old);
}

static void an_image_that_was_missing_shows_once_it_is_added(void **state) {
    theatre *self = *state;
    test_write_quoted(self->space, "a.tmx",
                      MAP("width='1' height='1'", "<tileset firstgid='1' tilewidth='4' tileheight='4'>"
                                                  "<image source='late.png'/></tileset>" LAYER("2")));
    add_plain_camera(self);
    SPAWN(self, AT(0, 0), TILEMAP("a.tmx"));
    SPAWN(self, AT(20, 0), RK_VALUE(rk_sprite, IMAGE("late.png"), .pivot = {0, 0}));
    assert_true(theatre_open(self, false));
    test_write_sheet(self->space, "late.png", 16, 8, 2);
    rk_asset_release(rk_assets_load(self->assets, "late.png", "image", &self->problems.report));
    rk_stage_reload(self->stage, rk_assets_take_added(self->assets)->id);
    const rk_image now = theatre_picture(self);
    assert_texel(now, 1, 1, 5, 1, 2);
    assert_texel(now, 21, 1, 1, 1, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_THEATRE(a_sprite_follows_its_source_size_pivot_flips_and_colour),
        TEST_IN_THEATRE(each_sprite_of_a_crowd_keeps_its_own_look_and_place_in_the_order),
        TEST_IN_THEATRE(map_layers_lie_below_layer_0_unless_they_name_their_own),
        TEST_IN_THEATRE(a_tile_object_that_stands_for_a_prefab_is_not_drawn),
        TEST_IN_THEATRE(a_bad_image_is_reported_once_and_drawn_as_a_placeholder),
        TEST_IN_THEATRE(a_broken_map_is_reported_once_and_shown_as_a_placeholder),
        TEST_IN_THEATRE(systems_meet_the_same_walls_after_a_rollback_and_need_no_images),
        TEST_IN_THEATRE(a_camera_follows_between_ticks_and_keeps_inside_the_map),
        TEST_IN_THEATRE(with_no_camera_the_view_frames_the_map),
        TEST_IN_THEATRE(with_no_camera_or_map_the_view_frames_the_first_sprites_and_stays),
        TEST_IN_THEATRE(checking_an_asset_reads_all_of_it),
        TEST_IN_THEATRE(an_edited_image_shows_in_new_frames_and_leaves_old_ones_whole),
        TEST_IN_THEATRE(the_next_stage_shares_the_files_that_this_one_has_read),
        TEST_IN_THEATRE(a_map_is_reloaded_with_its_tileset),
        TEST_IN_THEATRE(an_edited_map_is_drawn_anew_while_ticks_keep_its_old_walls),
        TEST_IN_THEATRE(an_image_that_was_missing_shows_once_it_is_added),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
