#include "asset_desk.h"
#include "play/play_desk.h"
#include "sprite/aseprite_writer.h"

#include "base/hash.h"
#include "editor/assets/operations.h"
#include "editor/core/history.h"
#include "editor/documents/documents.h"
#include "editor/documents/recovery.h"
#include "editor/project/edit_game.h"
#include "editor/sprites/sprites.h"
#include "editor/viewport/viewport.h"
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define GRID_SHEET "{'image': 'hero.png', 'grid': {'size': [8, 8]}"

/// Its panel's pixels are a tenth of the picture's, from the same corner.
static rk_sprites *open_asset(desk *d, const char *path) {
    rk_sprites *sprites = RK_EDITOR_SERVICE(d->editor, rk_sprites);
    assert_true(rk_sprites_open(sprites, path));
    sprites->camera = (rk_viewport){.zoom = 10};
    return sprites;
}

/// Over four squares of 8 pixels, in two rows.
static rk_sprites *open_sheet(desk *d, const char *text) {
    write_picture(d, "assets/hero.png", RK_STRINGS("rg", "b."), 8);
    test_write_quoted(d->space, "assets/hero.sheet", text);
    desk_open(d, false);
    return open_asset(d, "hero.sheet");
}

static void drag(rk_sprites *sprites, rk_vec2 from, rk_vec2 to) {
    rk_sprites_press(sprites, rk_vec2_scale(from, 10), false, false);
    rk_sprites_drag(sprites, rk_vec2_scale(rk_vec2_add(from, to), 5));
    rk_sprites_drag(sprites, rk_vec2_scale(to, 10));
    rk_sprites_release(sprites);
}

static void expect(desk *d, const char *path, const char *text) {
    json_t *expected = text != NULL ? desk_json(d, text) : NULL;
    const rk_document *document = RK_EDITOR_SERVICE(d->editor, rk_sprites)->document;
    const json_t *found = rk_document_get(document, path);
    const bool is_same = found == expected || json_equal(found, expected);
    json_decref(expected);
    if (!is_same) {
        fail_msg("%s is not %s in %s", path, text, desk_text(d, document));
    }
}

static void an_image_gets_a_sheet_that_is_sliced_by_a_grid(void **state) {
    desk *d = *state;
    write_picture(d, "assets/hero.png", RK_STRINGS(".....", ".r.g."), 4);
    desk_open(d, false);
    rk_sprites *sprites = open_asset(d, "hero.png");
    assert_true(sprites->tool == RK_SPRITE_SLICE && exists(d, "assets/hero.sheet"));

    assert_true(sprites->slicing.width == 10 && sprites->slicing.height == 8);
    sprites->slicing = (rk_slicing){false, 4, 4, 4, 4};
    rk_sprites_plan_cuts(sprites);
    assert_true(rk_sprites_slice(sprites));

    expect(d, "grid", "{'size': [4, 4], 'margin': 4, 'spacing': 4}");
    expect(d, "frames", NULL);
    assert_int_equal(sprites->frame_count, 2);
    assert_true(rk_sprites_area(sprites, 1).min.x == 12);
    assert_ptr_equal(open_asset(d, "hero.png")->document, rk_editor_find_document(d->editor, "assets/hero.sheet"));
    rk_history_go_to(d->editor, 0);
    DESK_AWAIT(d, sprites->document == NULL);
    assert_false(exists(d, "assets/hero.sheet"));
    assert_true(rk_editor_redo(d->editor) && rk_editor_redo(d->editor));
    assert_int_equal(sprites->frame_count, 2);
}

static void transparency_gives_frames_in_reading_order_without_specks(void **state) {
    desk *d = *state;
    write_picture(d, "assets/bits.png",
                  RK_STRINGS("......ggg..r", "rr....g.....", "..r...g.b...", "......g.....", "............",
                             "............", "bb.bb.......", "bb.bb......."),
                  1);
    desk_open(d, false);
    rk_sprites *sprites = open_asset(d, "bits.png");
    sprites->slicing.is_by_transparency = true;
    rk_sprites_plan_cuts(sprites);
    assert_true(rk_sprites_slice(sprites));
    expect(d, "frames",
           "[{'source': [0, 1, 3, 2]}, {'source': [6, 0, 3, 4]}, {'source': [0, 6, 2, 2]}, {'source': [3, 6, 2, 2]}]");

    rk_sprites_select(sprites, 1, 3);
    assert_true(rk_sprites_add_clip(sprites));
    sprites->slicing.gap = 1;
    rk_sprites_use_tool(sprites, RK_SPRITE_SLICE);
    assert_true(rk_sprites_slice(sprites));

    expect(d, "frames[2].source", "[0, 6, 5, 2]");
    expect(d, "clips.clip.frames", "[1, 2]");
    assert_contains(desk_console(d), "Clips have lost");
}

static void frames_are_drawn_resized_and_deleted_and_clips_follow(void **state) {
    desk *d = *state;
    rk_sprites *sprites =
        open_sheet(d, "{'image': 'hero.png', 'frames': [{'source': [0, 0, 4, 4]}, {'source': [8, 0, 4, 4]}],"
                      " 'clips': {'a': {'frames': [0]},"
                      " 'b': {'frames': [0, 1, 1], 'seconds': [1, 2, 3], 'events': {'go': 2}}}}");
    drag(sprites, (rk_vec2){6, 14}, (rk_vec2){2, 9});
    expect(d, "frames[2]", "{'source': [2, 9, 4, 5]}");
    drag(sprites, (rk_vec2){6, 14}, (rk_vec2){8, 30});
    expect(d, "frames[2]", "{'source': [2, 9, 6, 7]}");
    assert_int_equal(RK_EDITOR_SERVICE(d->editor, rk_undo_history)->done_count, 2);

    drag(sprites, (rk_vec2){2, 2}, (rk_vec2){2, 2});
    assert_true(rk_sprites_remove_shape(sprites));

    expect(d, "frames", "[{'source': [8, 0, 4, 4]}, {'source': [2, 9, 6, 7]}]");
    expect(d, "clips", "{'b': {'frames': [0, 0], 'seconds': [2.0, 3.0], 'events': {'go': [1]}}}");
}

static void pivots_borders_boxes_and_points_go_to_the_sheet_or_to_frames(void **state) {
    desk *d = *state;
    rk_sprites *sprites = open_sheet(d, GRID_SHEET "}");
    rk_sprites_use_tool(sprites, RK_SPRITE_PIVOT);
    drag(sprites, (rk_vec2){2, 2}, (rk_vec2){2, 8});
    expect(d, "pivot", "[0.25, 1]");
    rk_sprites_use_tool(sprites, RK_SPRITE_BORDERS);
    drag(sprites, (rk_vec2){7.8f, 0.2f}, (rk_vec2){4.8f, 2.2f});
    assert_true(rk_sprites_set_number(sprites, 0, 100));
    expect(d, "borders", "[8, 2, 0, 0]");

    rk_sprites_use_tool(sprites, RK_SPRITE_BOXES);
    drag(sprites, (rk_vec2){12, 2}, (rk_vec2){2, 12});
    assert_int_equal(sprites->selected.count, 4);
    rk_sprites_select(sprites, 3, 2);
    drag(sprites, (rk_vec2){1, 9}, (rk_vec2){4, 15});
    assert_true(rk_sprites_rename_mark(sprites, "hurt"));
    rk_sprites_select(sprites, 3, 3);
    assert_true(rk_sprites_nudge(sprites, (rk_vec2){1, 0}, true));
    rk_sprites_use_tool(sprites, RK_SPRITE_POINTS);
    drag(sprites, (rk_vec2){10, 11}, (rk_vec2){10, 11});
    expect(d, "frames",
           "[{'number': 3, 'boxes': {'hurt': [1, 1, 4, 6]}, 'points': {'point': [2, 3]}},"
           " {'number': 2, 'boxes': {'hurt': [1, 1, 3, 6]}}]");

    rk_sprites_press(sprites, (rk_vec2){100, 110}, false, false);
    rk_sprites_drag(sprites, (rk_vec2){140, 140});
    rk_sprites_cancel(sprites);
    expect(d, "frames[0].points", "{'point': [2, 3]}");
    assert_true(rk_sprites_remove_shape(sprites));
    rk_sprites_use_tool(sprites, RK_SPRITE_BOXES);
    rk_sprites_select(sprites, 0, 3);
    assert_true(rk_sprites_remove_shape(sprites));
    expect(d, "frames", NULL);
    assert_string_equal(desk_console(d), "");
}

static void a_clip_is_made_timed_reordered_and_played(void **state) {
    desk *d = *state;
    rk_sprites *sprites = open_sheet(d, GRID_SHEET ", 'clips': {'idle': {'frames': [0]}}}");
    rk_sprites_select(sprites, 2, 1);
    assert_true(rk_sprites_add_clip(sprites));
    assert_true(rk_sprites_rename_clip(sprites, "walk"));
    assert_true(rk_sprites_set_seconds(sprites, 0.25f, true));
    assert_true(rk_sprites_set_events(sprites, " step , dust,"));
    rk_sprites_select(sprites, 3, 3);
    assert_true(rk_sprites_insert_steps(sprites));
    assert_true(rk_sprites_set_seconds(sprites, 0.5f, false));
    assert_true(rk_sprites_move_step(sprites, 0));
    assert_int_equal(rk_clip_step_at(rk_sprites_clip(sprites), 1.6), 1);
    assert_true(rk_sprites_set_loop(sprites, false));
    assert_int_equal(rk_clip_step_at(rk_sprites_clip(sprites), 1.6), 3);
    expect(d, "clips.walk",
           "{'frames': [3, 2, 1], 'seconds': [0.5, 0.25, 0.25], 'loop': false, 'events': {'step': [2], 'dust': [2]}}");

    const char *before = desk_text(d, sprites->document);
    assert_false(rk_sprites_rename_clip(sprites, "idle"));
    assert_false(rk_sprites_rename_clip(sprites, "a name that is far too long for any clip"));
    assert_false(rk_sprites_set_seconds(sprites, 0, false));
    assert_false(rk_sprites_delete_frames(sprites));
    assert_string_equal(desk_text(d, sprites->document), before);
    assert_contains(desk_console(d), "RK2460");
}

static void an_aseprite_files_tags_can_be_retimed_but_not_removed(void **state) {
    desk *d = *state;
    ase_file file = ase_begin(8, 8, 32, 1, 50);
    ase_add_layer(&file, (ase_layer){"body", ASE_VISIBLE});
    ase_add_tags(&file, &(ase_tag){"run", 0, 1, 0, 1}, 1);
    ase_next_frame(&file, 70);
    ase_save(&file, d->space, "assets/imp.aseprite");
    desk_open(d, false);
    rk_sprites *sprites = open_asset(d, "imp.aseprite");

    assert_int_equal(sprites->frame_count, 2);
    assert_false(rk_sprites_delete_clip(sprites));
    assert_false(rk_sprites_rename_clip(sprites, "walk"));
    assert_true(rk_sprites_set_loop(sprites, true));
    expect(d, "clips", "{'run': {'frames': [0, 1], 'seconds': [0.05, 0.07], 'loop': true}}");
    assert_true(rk_sprites_clip(sprites)->loops);
}

static void any_input_keeps_the_sheet_whole_and_undo_gives_its_text_back(void **state) {
    desk *d = *state;
    const char *text = GRID_SHEET ",\n\t'frames': [ {'number': 1, 'pivot': [0,0]}, {'pivot': [1,1]} ] }";
    rk_sprites *sprites = open_sheet(d, text);
    for (uint64_t round = 0; round < 600; round++) {
        const uint64_t dice = rk_hash_combine(3, round) >> 8;
        const rk_vec2 from = {(float)(dice / 16 % 20) - 2, (float)(dice / 512 % 20) - 2};
        const rk_vec2 to = {(float)(dice / 16384 % 20) - 2, (float)(dice / 524288 % 20) - 2};
        bool (*const edits[])(rk_sprites * sprites) = {rk_sprites_remove_shape, rk_sprites_add_clip, rk_sprites_slice};
        if (dice % 16 < 3) {
            sprites->slicing = (rk_slicing){dice / 128 % 2, 1 + (uint32_t)(dice / 256 % 12), 4};
            sprites->is_for_all[sprites->tool] ^= true;
            rk_sprites_use_tool(sprites, (rk_sprite_tool)(dice / 16 % RK_SPRITE_TOOL_COUNT));
        } else if (dice % 16 < 6) {
            edits[dice % 16 - 3](sprites);
        } else if (dice % 16 == 6) {
            rk_editor_undo(d->editor);
        } else {
            drag(sprites, from, to);
        }
        assert_int_equal(sprites->problem.code, 0);
        rk_sprites_sketch(sprites);
    }
    assert_true(RK_EDITOR_SERVICE(d->editor, rk_undo_history)->done_count > 50);
    rk_history_go_to(d->editor, 0);
    assert_string_equal(desk_text(d, sprites->document), text);
}

/// A little to the right of the origin and below it.
static uint32_t scene_pixel(desk *d, uint32_t x) {
    rk_viewport_model *viewport = rk_viewport_of(d->editor);
    rk_viewport_resize(viewport, 64, 64, 1);
    viewport->camera.center = (rk_point){0};
    viewport->camera.zoom = 1;
    const rk_canvas canvas = rk_viewport_render(viewport);
    const uint32_t pixel = canvas.pixels[33 * canvas.stride + 32 + x];
    free(canvas.pixels);
    return pixel & 0xffffff;
}

static void the_scene_shows_an_unsaved_edit_at_once_and_through_a_rename(void **state) {
    desk *d = *state;
    rk_sprites *sprites = open_sheet(d, "{'image': 'hero.png', 'pivot': [0, 0], 'frames': [{'source': [0, 0, 8, 8]}]}");
    desk_scene(d, "{'entities': [{'components': {'rk_transform': {}, 'rk_sprite': {'size': [16, 8]},"
                  " 'rk_animation': {'sheet': 'hero.sheet'}}}]}");
    assert_int_equal(scene_pixel(d, 1), 0xff0000);

    rk_sprites_use_tool(sprites, RK_SPRITE_FRAMES);
    assert_true(rk_sprites_set_number(sprites, 0, 4));
    assert_int_equal(scene_pixel(d, 6), 0xff0000);
    assert_int_equal(scene_pixel(d, 10), 0x00ff00);
    rk_sprites_use_tool(sprites, RK_SPRITE_BORDERS);
    assert_true(rk_sprites_set_number(sprites, 0, 4));
    assert_int_equal(scene_pixel(d, 6), 0x00ff00);

    assert_true(rk_asset_rename(d->editor, "hero.sheet", "knight", NULL));
    assert_true(rk_asset_rename(d->editor, "hero.png", "knight", NULL));
    assert_int_equal(scene_pixel(d, 6), 0x00ff00);
    assert_non_null(sprites->file);
    rk_document_close(sprites->document);
    assert_int_equal(scene_pixel(d, 10), 0xff0000);
    assert_string_equal(desk_console(d), "");
}

static void a_sheet_whose_picture_is_missing_says_so_and_mends_when_it_comes(void **state) {
    desk *d = *state;
    const rk_sprites *sprites = open_sheet(d, "{'image': 'late.png', 'grid': {'size': [8, 8]}}");
    assert_null(sprites->file);
    assert_contains(sprites->problem.message, "late.png");

    write_picture(d, "assets/late.png", RK_STRINGS("rgb"), 8);
    DESK_AWAIT(d, sprites->file != NULL);
    assert_int_equal(sprites->frame_count, 3);
    write_picture(d, "assets/late.png", RK_STRINGS("rgbrg"), 8);
    DESK_AWAIT(d, sprites->frame_count == 5);
}

static void an_unsaved_clip_plays(void **state) {
    desk *d = *state;
    play_write_project(d);
    test_write_quoted(d->space, "assets/main.scene",
                      "{'entities': [{'name': 'hero', 'components': {'Clock': {}, 'rk_sprite': {},"
                      " 'rk_animation': {'sheet': 'hero.sheet', 'clip': 'idle'}}}]}");
    write_picture(d, "assets/hero.png", RK_STRINGS("rg", "b."), 8);
    test_write_quoted(d->space, "assets/hero.sheet", GRID_SHEET ", 'clips': {'idle': {'frames': [0, 2]}}}");
    desk_open(d, true);
    rk_sprites *sprites = open_asset(d, "hero.sheet");
    assert_true(rk_sprites_remove_step(sprites));
    rk_sprites_select(sprites, 3, 3);
    assert_true(rk_sprites_insert_steps(sprites));
    DESK_AWAIT(d, rk_editor_code_state(d->editor) == RK_CODE_IS_BUILT);
    assert_int_equal(rk_sprites_clip(sprites)->steps[1].frame, 3);

    play_until_running(d, "play.start");

    const rk_live *live = live_at(d);
    DESK_AWAIT(d,
               json_integer_value(json_object_get(
                   json_object_get(rk_live_components(live, live->selection.items[0]), "rk_animation"), "frame")) == 3);
}

static void edit_until_killed(desk *d) {
    rk_sprites_add_clip(open_sheet(d, GRID_SHEET "}"));
    rk_strings copies = {0};
    while (copies.count < 2) {
        rk_editor_pump(d->editor);
        copies.count = 0;
        rk_list_files(&d->space->arena, test_path(d->space, ".retick/editor/unsaved"), &copies, NULL);
    }
    (void)raise(SIGKILL);
}

static void a_sheets_edits_are_back_in_the_panel_after_a_kill(void **state) {
    desk *d = *state;
    const pid_t child = fork();
    if (child == 0) {
        edit_until_killed(d);
    }
    assert_int_equal(waitpid(child, NULL, 0), child);

    desk_open(d, false);
    rk_recovery_accept(d->editor);

    expect(d, "clips.clip.frames", "[0]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_DESK(a_sheets_edits_are_back_in_the_panel_after_a_kill),
        TEST_AT_DESK(an_image_gets_a_sheet_that_is_sliced_by_a_grid),
        TEST_AT_DESK(transparency_gives_frames_in_reading_order_without_specks),
        TEST_AT_DESK(frames_are_drawn_resized_and_deleted_and_clips_follow),
        TEST_AT_DESK(pivots_borders_boxes_and_points_go_to_the_sheet_or_to_frames),
        TEST_AT_DESK(a_clip_is_made_timed_reordered_and_played),
        TEST_AT_DESK(an_aseprite_files_tags_can_be_retimed_but_not_removed),
        TEST_AT_DESK(any_input_keeps_the_sheet_whole_and_undo_gives_its_text_back),
        TEST_AT_DESK(the_scene_shows_an_unsaved_edit_at_once_and_through_a_rename),
        TEST_AT_DESK(a_sheet_whose_picture_is_missing_says_so_and_mends_when_it_comes),
        TEST_AT_DESK(an_unsaved_clip_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
