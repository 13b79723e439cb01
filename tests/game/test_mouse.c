// Mouse and focus events, from a host's calls to the bus.
#include "rig.h"
#include <math.h>

static void note_move(void *user, const rk_mouse_moved *event, rk_delivery *delivery) {
    (void)delivery;
    rig_note(user, "to:%g,%g/%g,%g", event->position.x, event->position.y, event->delta.x, event->delta.y);
}

static void note_button(void *user, const rk_mouse_button_changed *event, rk_delivery *delivery) {
    (void)delivery;
    rig_note(user, "%c%d@%g,%g", event->is_down ? '+' : '-', event->button, event->position.x, event->position.y);
}

static void note_scroll(void *user, const rk_mouse_scrolled *event, rk_delivery *delivery) {
    (void)delivery;
    rig_note(user, "scroll:%g,%g@%g", event->notches.x, event->notches.y, event->position.x);
}

static void note_key(void *user, const rk_key_changed *event, rk_delivery *delivery) {
    (void)delivery;
    rig_note(user, "%ckey", event->is_down ? '+' : '-');
}

static void note_focus(void *user, const rk_focus_changed *event, rk_delivery *delivery) {
    (void)delivery;
    rig_note(user, "%cfocus", event->has_focus ? '+' : '-');
}

static void start_listening(rig *r) {
    START(r);
    RK_SUBSCRIBE(r->events, rk_mouse_moved, note_move, .user = r);
    RK_SUBSCRIBE(r->events, rk_mouse_button_changed, note_button, .user = r);
    RK_SUBSCRIBE(r->events, rk_mouse_scrolled, note_scroll, .user = r);
    RK_SUBSCRIBE(r->events, rk_key_changed, note_key, .user = r);
    RK_SUBSCRIBE(r->events, rk_focus_changed, note_focus, .user = r);
    rig_take_notes(r);
}

static void the_next_frame_has_mouse_and_keys_in_order(void **state) {
    rig *r = *state;
    start_listening(r);
    rk_game_send_mouse_move(r->game, (rk_vec2){10, 20}, r->now);
    rk_game_send_key(r->game, RK_KEY_SPACE, true, r->now);
    rk_game_send_mouse_button(r->game, RK_MOUSE_RIGHT, true, r->now);
    rk_game_send_mouse_move(r->game, (rk_vec2){-5, 21}, r->now);
    rk_game_send_mouse_scroll(r->game, (rk_vec2){0, 0.5f}, r->now);
    rk_game_send_mouse_button(r->game, RK_MOUSE_RIGHT, false, r->now);
    assert_notes(r, "");
    rig_frame(r, 10 * MS);
    assert_notes(r, "to:10,20/0,0 +key +1@10,20 to:-5,21/-15,1 scroll:0,0.5@-5 -1@-5,21 ");
    assert_int_equal(rig_tally(r).presses, 1);
}

static void repeats_and_nonsense_are_dropped(void **state) {
    rig *r = *state;
    start_listening(r);
    for (int i = 0; i < 2; i++) {
        rk_game_send_mouse_move(r->game, (rk_vec2){0, 0}, r->now);
        rk_game_send_mouse_button(r->game, RK_MOUSE_LEFT, true, r->now);
        rk_game_send_focus_gained(r->game, r->now);
    }
    rk_game_send_mouse_button(r->game, RK_MOUSE_BUTTON_COUNT, true, r->now);
    rk_game_send_mouse_move(r->game, (rk_vec2){NAN, 0}, r->now);
    rk_game_send_mouse_scroll(r->game, (rk_vec2){0, INFINITY}, r->now);
    rig_frame(r, 0);
    assert_notes(r, "to:0,0/0,0 +0@0,0 ");
}

static void losing_the_focus_releases_the_buttons(void **state) {
    rig *r = *state;
    start_listening(r);
    rk_game_send_mouse_button(r->game, RK_MOUSE_FORWARD, true, r->now);
    rk_game_send_focus_lost(r->game, r->now);
    rk_game_send_focus_gained(r->game, r->now);
    rig_frame(r, 0);
    assert_notes(r, "+4@0,0 -4@0,0 -focus +focus ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_RIG(the_next_frame_has_mouse_and_keys_in_order),
        TEST_IN_RIG(repeats_and_nonsense_are_dropped),
        TEST_IN_RIG(losing_the_focus_releases_the_buttons),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
