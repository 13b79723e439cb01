#include "desk.h"

#include "input/keys.h"
#include <retick/builder.h>
#include <retick/host.h>
#include <stdlib.h>

#define TICK_NS 10000000u

static void note_key(void *user, const rk_key_changed *event, rk_delivery *delivery) {
    (void)delivery;
    rk_text_printf(user, "%c%s ", event->is_down ? '+' : '-', rk_key_name(event->key));
}

static void note_repeat(void *user, const rk_key_repeated *event, rk_delivery *delivery) {
    (void)delivery;
    rk_text_printf(user, "*%s ", rk_key_name(event->key));
}

static void note_text(void *user, const rk_text_typed *event, rk_delivery *delivery) {
    (void)delivery;
    rk_text_printf(user, "'%s' ", event->text);
}

static void note_gamepad(void *user, const rk_gamepad_changed *event, rk_delivery *delivery) {
    (void)delivery;
    rk_text_printf(user, "%cpad%u:%u ", event->is_connected ? '+' : '-', event->gamepad, event->player);
}

static void note_button(void *user, const rk_gamepad_button_changed *event, rk_delivery *delivery) {
    (void)delivery;
    rk_text_printf(user, "%c%s:%u ", event->is_down ? '+' : '-', rk_key_name(RK_CONTROL_PAD + event->button),
                   event->player);
}

static void note_capture(void *user, const rk_binding_captured *event, rk_delivery *delivery) {
    (void)delivery;
    rk_text_printf(user, "%s=%s ", event->slot.action, event->control != NULL ? event->control : "cancelled");
}

int desk_create(void **state) {
    const int status = test_space_create(state);
    desk *d = RK_NEW(desk, 1);
    d->space = *state;
    test_report_start(&d->problems);
    setenv("XDG_CONFIG_HOME", test_path(d->space, "config"), 1);
    test_write_quoted(d->space, "game.json",
                      "{'name': 'Desk', 'start_scene': 'main.scene', 'tick_rate': 100, 'threads': 1,"
                      " 'assets.watch': false, 'players.local': 2, 'window': {'width': 64, 'height': 48}, 'actions': {"
                      "'aim': {'type': 'pointer'},"
                      "'fire': {'type': 'button', 'players': [{'keys': ['Space', 'MouseLeft', 'PadSouth',"
                      " 'PadRightTrigger']}, {'keys': 'Enter'}]},"
                      "'move': {'type': 'axis', 'steps': 100, 'negative': ['A', 'PadLeftStickLeft'],"
                      " 'positive': ['D', 'PadLeftStickRight']},"
                      "'zoom': {'type': 'button', 'keys': 'WheelUp'}}}");
    test_write(d->space, "assets/main.scene", "{}");
    *state = d;
    return status;
}

int desk_destroy(void **state) {
    desk *d = *state;
    rk_game_destroy(d->game);
    rk_array_free(&d->problems.lines);
    rk_array_free(&d->notes);
    *state = d->space;
    free(d);
    return test_space_destroy(state);
}

void desk_start(desk *d, const char *const *settings) {
    rk_game_destroy(d->game);
    rk_builder *builder =
        rk_builder_create(&(rk_builder_desc){.project = d->space->folder, .report = &d->problems.report});
    assert_non_null(builder);
    rk_builder_add_standard(builder);
    d->game = rk_builder_build(builder, &(rk_game_desc){.settings = settings, .waits_for_scenes = true});
    assert_non_null(d->game);
    rk_events *events = RK_SERVICE(rk_game_services(d->game), rk_events, NULL);
    RK_SUBSCRIBE(events, rk_key_changed, note_key, .user = &d->notes);
    RK_SUBSCRIBE(events, rk_key_repeated, note_repeat, .user = &d->notes);
    RK_SUBSCRIBE(events, rk_text_typed, note_text, .user = &d->notes);
    RK_SUBSCRIBE(events, rk_gamepad_changed, note_gamepad, .user = &d->notes);
    RK_SUBSCRIBE(events, rk_gamepad_button_changed, note_button, .user = &d->notes);
    RK_SUBSCRIBE(events, rk_binding_captured, note_capture, .user = &d->notes);
    rk_game_frame(d->game, d->now);
}

void desk_tick(desk *d) {
    d->now += TICK_NS;
    rk_game_frame(d->game, d->now);
}

int desk_level(const desk *d, uint32_t player, uint32_t action) {
    return rk_sim_input(rk_game_sim(d->game), player, action);
}

void desk_expect(desk *d, uint32_t player, uint32_t action, const char *levels) {
    rk_text seen = {0};
    while (seen.count < strlen(levels)) {
        desk_tick(d);
        rk_text_printf(&seen, "%d", desk_level(d, player, action));
    }
    assert_string_equal(seen.items, levels);
    rk_array_free(&seen);
}

void desk_tap(desk *d, rk_key key) {
    rk_game_send_key(d->game, key, true, d->now);
    rk_game_send_key(d->game, key, false, d->now);
}

const char *desk_take_notes(desk *d) {
    const char *notes = rk_arena_string(&d->space->arena, rk_text_string(&d->notes));
    rk_array_free(&d->notes);
    return notes;
}
