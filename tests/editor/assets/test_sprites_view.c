#include "asset_desk.h"
#include "screen.h"

#include "editor/sprites/sprites_view.h"

static const rk_sprites *sprites_on(const screen *s) {
    return RK_EDITOR_SERVICE(s->desk->editor, rk_sprites);
}

/// Of a point of the picture.
static screen_point place_of(screen *s, float x, float y) {
    const screen_point corner = screen_place(s, "sprite-canvas", 0, 0);
    const rk_vec2 at = rk_panel_point(&sprites_on(s)->camera, (rk_vec2){x, y});
    return (screen_point){corner.x + (int)at.x, corner.y + (int)at.y};
}

static void click_at(screen *s, screen_point at) {
    screen_xdotool(s, "mousemove %d %d mousedown 1 mouseup 1", at.x, at.y);
}

static void await(screen *s, const char *path, const char *text) {
    json_t *expected = desk_json(s->desk, text);
    uint32_t waits = 0;
    while (!json_equal(rk_document_get(sprites_on(s)->document, path), expected)) {
        screen_nap(s, &waits, text);
    }
    json_decref(expected);
}

static void type_into(screen *s, const char *field, const char *text) {
    screen_click(s, field);
    SCREEN_AWAIT(s, gtk_widget_get_focus_child(screen_find(s, field)) != NULL);
    screen_keys(s, "ctrl+a");
    screen_type(s, text);
}

static void open_picture(screen *s) {
    write_picture(s->desk, "assets/hero.png",
                  RK_STRINGS("............", ".rr..gg..bb.", ".rr..gg..b..", "............"), 4);
    screen_open(s, false);
    screen_click(s, "Assets");
    screen_click(s, "grid > hero.png");
    screen_click(s, "panel:inspector > Edit Sprites");
}

static void an_image_becomes_a_sheet_with_a_pivot_borders_boxes_and_a_clip(void **state) {
    screen *s = *state;
    open_picture(s);
    type_into(s, "width", "8\n");
    screen_find(s, "Slice into 6 Frames");
    screen_shoot(s, "sprites-slice");
    type_into(s, "width", "16\n");
    screen_click(s, "Slice into 3 Frames");
    await(s, "grid.size", "[16, 16]");

    screen_click(s, "panel:sprites > Pivot");
    click_at(s, place_of(s, 4, 12));
    await(s, "pivot", "[0.25, 0.75]");
    screen_click(s, "Feet");
    await(s, "pivot", "[0.5, 1]");
    screen_click(s, "panel:sprites > Borders");
    screen_drag(s, place_of(s, 0, 0), place_of(s, 5, 6));
    type_into(s, "number2", "5\n");
    await(s, "borders", "[5, 6, 5, 0]");
    screen_shoot(s, "sprites-borders");

    screen_click(s, "panel:sprites > Boxes");
    click_at(s, place_of(s, 24, 8));
    screen_drag(s, place_of(s, 20, 4), place_of(s, 28, 12));
    screen_keys(s, "Right shift+Down Next Insert 6");
    await(s, "frames",
          "[{'number': 1, 'boxes': {'hit': [5, 4, 8, 9]}}, {'number': 2, 'boxes': {'hit': [4, 4, 8, 8]}}]");
    click_at(s, place_of(s, 34, 3));
    await(s, "frames[1].points", "{'point': [2, 3]}");

    screen_keys(s, "1");
    screen_drag(s, place_of(s, 2, 2), place_of(s, 40, 8));
    screen_click(s, "add-clip");
    screen_type(s, "walk\n");
    type_into(s, "time", "250\n");
    type_into(s, "events", "step\n");
    const screen_point strip = screen_place(s, "steps", 0, 0.5);
    screen_drag(s, (screen_point){strip.x + 130, strip.y}, (screen_point){strip.x + 20, strip.y});
    await(s, "clips.walk", "{'frames': [2, 0, 1], 'seconds': [0.25, 0.1, 0.1], 'events': {'step': [0]}}");
    screen_keys(s, "ctrl+s");
    SCREEN_AWAIT(s, !rk_document_has_unsaved_edits(sprites_on(s)->document));
    assert_contains(test_read(s->desk->space, "assets/hero.sheet"), "\"walk\"");
    screen_open(s, false);
    screen_find(s, "panel:sprites > hero.sheet");
    assert_string_equal(desk_console(s->desk), "");
}

static void note_step(void *user, const rk_sprite_played *event, rk_delivery *delivery) {
    (void)delivery;
    *(uint32_t *)user |= event->step < 2 ? 1u << event->step : 4;
}

static void frames_are_found_by_transparency_drawn_by_hand_and_played(void **state) {
    screen *s = *state;
    open_picture(s);
    screen_click(s, "Transparency");
    screen_click(s, "Slice into 3 Frames");
    await(s, "frames[2].source", "[36, 4, 8, 8]");
    screen_keys(s, "Right");
    SCREEN_AWAIT(s, rk_sprites_current(sprites_on(s)) == 1);
    screen_drag(s, place_of(s, 14, 1), place_of(s, 18, 14));
    await(s, "frames[3].source", "[14, 1, 4, 13]");
    screen_keys(s, "Delete");
    SCREEN_AWAIT(s, sprites_on(s)->frame_count == 3);
    screen_keys(s, "shift+Left");
    screen_click(s, "add-clip");
    await(s, "clips.clip.frames", "[2, 1]");

    uint32_t played = 0;
    RK_SUBSCRIBE(rk_editor_events(s->desk->editor), rk_sprite_played, note_step, .user = &played, .owner = &played);
    screen_click(s, "play-clip");
    SCREEN_AWAIT(s, played == 3);
    screen_click(s, "play-clip");
    SCREEN_AWAIT(s, played == 7);
    rk_events_drop_owner(rk_editor_events(s->desk->editor), &played);
    screen_click(s, "delete-clip");
    screen_find(s, "Select frames, and make a clip of them with +");
    screen_keys(s, "ctrl+z");
    await(s, "clips.clip.frames", "[2, 1]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_SCREEN(an_image_becomes_a_sheet_with_a_pivot_borders_boxes_and_a_clip),
        TEST_ON_SCREEN(frames_are_found_by_transparency_drawn_by_hand_and_played),
    };
    return cmocka_run_group_tests(tests, screen_start, screen_stop);
}
