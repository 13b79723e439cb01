#include "sprite/theatre.h"

#include "base/hash.h"
#include "sim/sync_test.h"
#include "sprite/aseprite_writer.h"

#define ANIMATION(path, ...) RK_VALUE(rk_animation, .sheet = {rk_hash_name(path)}, __VA_ARGS__)
#define PLAYING(name) ANIMATION("hero.sheet", .clip = {name})
#define assert_backdrop(image, x, y) assert_pixel(image, x, y, 24, 26, 32, 255)

/// sheet.png is 16 by 8. At 512 ticks a second, 1/64 s is 8 ticks.
static const char hero[] =
    "{'format': 1, 'image': 'sheet.png', 'grid': {'size': [4, 4]}, 'pivot': [0.25, 1],"
    " 'frames': [{'number': 5, 'boxes': {'hit': [2, 1, 5, 2]}, 'points': {'muzzle': [4, 0]}}],"
    " 'clips': {'walk': {'frames': [1, 2, 3], 'seconds': 0.1, 'events': {'step': [0, 2]}},"
    "           'punch': {'frames': [4, 5, 6], 'seconds': [0.015625, 0.03125, 0.015625], 'loop': false}}}";

static void open_with(theatre *self, const char *sheet) {
    test_write_quoted(self->space, "hero.sheet", sheet);
    SPAWN_LOCAL(self, AT(32, 32), RK_VALUE(rk_camera));
    assert_true(theatre_open(self, false));
}

static void tick(theatre *self, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        rk_sim_tick(self->sim);
    }
}

static rk_animation animation_of(const theatre *self, rk_entity entity) {
    rk_animation animation;
    assert_true(rk_world_get(self->world, entity, RK_TYPE(rk_animation), &animation));
    return animation;
}

static Boxer boxer_of(const theatre *self, rk_entity entity) {
    Boxer boxer;
    assert_true(rk_world_get(self->world, entity, RK_TYPE(Boxer), &boxer));
    return boxer;
}

static void a_sheet_gives_the_sprite_its_frame_and_pivot_before_any_tick(void **state) {
    theatre *self = *state;
    SPAWN(self, AT(11, 14), RK_VALUE(rk_sprite), PLAYING("punch"));
    SPAWN(self, AT(21, 14), RK_VALUE(rk_sprite, .flip_x = true), ANIMATION("hero.sheet", .frame = 7));
    open_with(self, hero);
    const rk_image image = theatre_picture(self);
    assert_texel(image, 10, 10, 0, 4, 1);
    assert_texel(image, 21, 13, 12, 7, 1);
    assert_backdrop(image, 22, 13);
    assert_string_equal(theatre_problems(self), "");
}

static void a_grid_has_a_margin_and_spacing_and_frames_may_have_sources_of_their_own(void **state) {
    theatre *self = *state;
    SPAWN(self, AT(0, 0), RK_VALUE(rk_sprite, .pivot = {0, 0}), ANIMATION("hero.sheet", .frame = 4));
    SPAWN(self, AT(10, 0), RK_VALUE(rk_sprite, .pivot = {0, 0}), ANIMATION("hero.sheet", .frame = 1));
    open_with(self, "{'image': 'sheet.png', 'grid': {'size': [3, 2], 'margin': 1, 'spacing': 2}, 'frames': [{}, "
                    "{'source': [9, 3, 7, 5]}]}");
    const rk_image image = theatre_picture(self);
    assert_texel(image, 0, 0, 6, 5, 1);
    assert_texel(image, 16, 4, 15, 7, 1);
}

static void a_loop_keeps_time_and_sends_each_event_once(void **state) {
    theatre *self = *state;
    const rk_entity entity = SPAWN(self, AT(0, 0), RK_VALUE(rk_sprite), PLAYING("walk"), RK_VALUE(Boxer));
    const rk_entity fast = SPAWN(self, ANIMATION("hero.sheet", .clip = {"walk"}, .speed = 2));
    const rk_entity held = SPAWN(self, ANIMATION("hero.sheet", .clip = {"walk"}, .speed = 0));
    open_with(self, hero);
    tick(self, 50);
    assert_int_equal(animation_of(self, entity).frame, 1);
    tick(self, 1);
    assert_int_equal(animation_of(self, entity).frame, 2);
    assert_int_equal(animation_of(self, fast).frame, 3);
    tick(self, 30 * 512 - 52);
    assert_int_equal(boxer_of(self, entity).steps, 200);
    assert_int_equal(animation_of(self, entity).frame, 3);
    assert_int_equal(animation_of(self, held).step, 0);
}

static void a_box_is_there_for_just_its_frame_and_mirrors_turns_and_scales(void **state) {
    theatre *self = *state;
    const rk_entity plain = SPAWN(self, AT(100, 50), RK_VALUE(rk_sprite), PLAYING("punch"), RK_VALUE(Boxer));
    const rk_entity flipped = SPAWN(self, AT(100, 50), RK_VALUE(rk_sprite, .flip_x = true, .size = {8, 0}),
                                    PLAYING("punch"), RK_VALUE(Boxer));
    const rk_entity turned = SPAWN(self, RK_VALUE(rk_transform, .rotation = RK_PI / 2, .scale = {1, 3}),
                                   RK_VALUE(rk_sprite), PLAYING("punch"), RK_VALUE(Boxer));
    open_with(self, hero);
    tick(self, 9);
    assert_memory_equal(&((Boxer[]){boxer_of(self, plain)})->fist, &((rk_rect){{101, 47}, {106, 49}}), sizeof(rk_rect));
    assert_memory_equal(&((Boxer[]){boxer_of(self, flipped)})->fist, &((rk_rect){{88, 47}, {98, 49}}), sizeof(rk_rect));
    assert_true(boxer_of(self, flipped).muzzle.x == 94 && boxer_of(self, flipped).muzzle.y == 46);
    assert_float_equal(boxer_of(self, turned).fist.max.x, 9, 1e-4);
    assert_float_equal(boxer_of(self, turned).fist.max.y, 6, 1e-4);
    tick(self, 100);
    const Boxer boxer = boxer_of(self, plain);
    assert_true(boxer.ticks_with_a_box == 16 && boxer.ends == 1 && boxer.ended_at == 31);
    assert_string_equal(animation_of(self, plain).clip.text, "walk");
}

static void a_clip_that_is_done_keeps_its_last_frame_and_a_pace_slows_one(void **state) {
    theatre *self = *state;
    const rk_entity entity = SPAWN(self, PLAYING("punch"));
    const rk_entity slowed = SPAWN(self, PLAYING("punch"), RK_VALUE(rk_pace, .scale = 0.25f, .slow = {10}));
    open_with(self, hero);
    tick(self, 64);
    assert_true(animation_of(self, entity).is_done && animation_of(self, entity).frame == 6);
    assert_true(!animation_of(self, slowed).is_done && animation_of(self, slowed).frame == 5);
}

static void clips_and_their_events_roll_back(void **state) {
    theatre *self = *state;
    const rk_entity entity = SPAWN(self, AT(0, 0), RK_VALUE(rk_sprite), PLAYING("walk"), RK_VALUE(Boxer));
    open_with(self, hero);
    for (uint32_t i = 0; i < 300; i++) {
        assert_true(rk_sim_set_input(self->sim, (rk_input_change){.tick = i, .level = i % 100 == 20}, NULL));
        tick(self, 1);
        assert_true(rk_sync_test_run((rk_sync_test){12, true}, self->sim, NULL));
    }
    const Boxer boxer = boxer_of(self, entity);
    assert_true(boxer.ends == 3 && boxer.steps == 4 && boxer.ticks_with_a_box == 48);
}

static void a_sheet_picks_an_aseprite_files_layers_and_changes_its_tags(void **state) {
    theatre *self = *state;
    ase_file file = ase_begin(2, 1, 32, 1, 50);
    ase_add_layer(&file, (ase_layer){"body", ASE_VISIBLE});
    ase_add_layer(&file, (ase_layer){"hat"});
    ase_next_frame(&file, 50);
    ase_add_cel(&file, (ase_cel){0, .width = 1, .height = 1, .pixels = &(rk_color){200, 0, 0, 255}});
    ase_add_cel(&file, (ase_cel){1, .x = 1, .width = 1, .height = 1, .pixels = &(rk_color){0, 200, 0, 255}});
    ase_save(&file, self->space, "hero.aseprite");
    SPAWN(self, AT(0, 0), RK_VALUE(rk_sprite, .pivot = {0, 0}), ANIMATION("hero.aseprite", .frame = 1));
    const rk_entity entity = SPAWN(self, AT(0, 5), RK_VALUE(rk_sprite, .pivot = {0, 0}), PLAYING("all"));
    open_with(self, "{'aseprite': 'hero.aseprite', 'layers': ['hat'], 'clips': {'all': {'loop': false}}}");
    tick(self, 52);
    assert_true(animation_of(self, entity).is_done);
    const rk_image image = theatre_picture(self);
    assert_pixel(image, 0, 0, 200, 0, 0, 255);
    assert_backdrop(image, 1, 0);
    assert_backdrop(image, 0, 5);
    assert_pixel(image, 1, 5, 0, 200, 0, 255);
}

static void a_broken_sheet_or_a_missing_frame_is_said_once_and_shown_as_a_placeholder(void **state) {
    theatre *self = *state;
    test_write(self->space, "bad.aseprite", "not one");
    SPAWN(self, AT(0, 0), RK_VALUE(rk_sprite, .pivot = {0, 0}), ANIMATION("bad.aseprite", .clip = {"walk"}));
    SPAWN(self, AT(31, 4), RK_VALUE(rk_sprite), ANIMATION("hero.sheet", .frame = 8));
    open_with(self, hero);
    tick(self, 2);
    theatre_picture(self);
    const rk_image image = theatre_picture(self);
    assert_pixel(image, 0, 0, 255, 0, 255, 255);
    assert_pixel(image, 30, 0, 255, 0, 255, 255);
    assert_contains(theatre_problems(self), "bad.aseprite: error RK1750: the file is not in Aseprite's format");
    assert_contains(theatre_problems(self), "hero.sheet: error RK1760: frame 8 lies outside the image of 16 by 8");
    assert_int_equal(self->problems.report.error_count, 2);
}

static void mistakes_in_a_sheet_have_a_place_and_a_cause(void **state) {
    theatre *self = *state;
    static const char *const cases[][2] = {
        {"{'format': 2}", "RK1755"},
        {"{'grid': {'size': [4, 4]}}", "the sheet needs one picture"},
        {"{'image': 'shet.png'}", "did you mean"},
        {"{'image': 'sheet.png'}", "the sheet has no frames"},
        {"{'image': 'sheet.png', 'grid': {'size': [4, 0]}}", ":1:41: error RK1756: 'grid.size'"},
        {"{'image': 'sheet.png', 'frames': [{}]}", "'frames[0]' has no place in the image"},
        {"{'image': 'sheet.png', 'frames': [{'source': [0, 0, 1, 1]}], 'clips': {'a': {'frames': [1]}}}",
         "one of the sheet's"},
        {"{'image': 'sheet.png', 'grid': {'size': [4, 4]}, 'clips': {'a': {'frames': [0], 'seconds': [1, 1]}}}",
         "one for each"},
        {"{'image': 'sheet.png', 'grid': {'size': [4, 4]}, 'clips': {'a': {'frames': [0], 'events': {'b': 1}}}}",
         "'clips.a.events.b'"},
        {"{'image': 'sheet.png', 'grid': {'size': [4, 4]}, 'clips': {'a': {'frames': [8]}}}", "RK1760"},
        {"{'image': 'sheet.png', 'grid': {'size': [4, 4]}, 'points': {'a name of well over thirty-one bytes': [0, 0]}}",
         "RK1759"},
        {"{'aseprite': '11.sheet'}", "an .aseprite or .ase file"},
    };
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        test_write_quoted(self->space, rk_arena_format(&self->space->arena, "%zu.sheet", i), cases[i][0]);
    }
    assert_true(theatre_open(self, true));
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        rk_array_free(&self->problems.lines);
        const rk_asset *asset =
            rk_catalog_find_name(&self->catalog, rk_arena_format(&self->space->arena, "%zu.sheet", i));
        assert_false(rk_stage_check_asset(self->assets, asset, &self->problems.report));
        assert_contains(theatre_problems(self), cases[i][1]);
    }
}

static void a_nine_slice_keeps_its_corners_and_a_sprite_can_add_its_light(void **state) {
    theatre *self = *state;
    const rk_value borders = RK_VALUE(rk_nine_slice, .left = 2, .top = 1, .right = 3, .bottom = 2);
    SPAWN(self, AT(0, 0), RK_VALUE(rk_sprite, .image = {rk_hash_name("sheet.png")}, .size = {49, 23}, .pivot = {0, 0}),
          borders);
    SPAWN(self, AT(50, 50), RK_VALUE(rk_sprite, .color = {100, 0, 0, 255}, .blend = RK_BLEND_ADD));
    open_with(self, hero);
    const rk_image image = theatre_picture(self);
    assert_texel(image, 1, 0, 1, 0, 1);
    assert_texel(image, 5, 4, 2, 1, 1);
    assert_texel(image, 45, 20, 12, 5, 1);
    assert_texel(image, 46, 21, 13, 6, 1);
    assert_pixel(image, 50, 50, 124, 26, 32, 255);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_THEATRE(a_sheet_gives_the_sprite_its_frame_and_pivot_before_any_tick),
        TEST_IN_THEATRE(a_grid_has_a_margin_and_spacing_and_frames_may_have_sources_of_their_own),
        TEST_IN_THEATRE(a_loop_keeps_time_and_sends_each_event_once),
        TEST_IN_THEATRE(a_box_is_there_for_just_its_frame_and_mirrors_turns_and_scales),
        TEST_IN_THEATRE(a_clip_that_is_done_keeps_its_last_frame_and_a_pace_slows_one),
        TEST_IN_THEATRE(clips_and_their_events_roll_back),
        TEST_IN_THEATRE(a_sheet_picks_an_aseprite_files_layers_and_changes_its_tags),
        TEST_IN_THEATRE(a_broken_sheet_or_a_missing_frame_is_said_once_and_shown_as_a_placeholder),
        TEST_IN_THEATRE(mistakes_in_a_sheet_have_a_place_and_a_cause),
        TEST_IN_THEATRE(a_nine_slice_keeps_its_corners_and_a_sprite_can_add_its_light),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
