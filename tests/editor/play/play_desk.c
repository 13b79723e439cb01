#include "play_desk.h"

void play_write_script(desk *d, const char *crash) {
    test_write(d->space, "scripts/game.c",
               rk_arena_format(&d->space->arena,
                               "#include <retick/retick.h>\n"
                               "#include <unistd.h>\n"
                               "RK_COMPONENT(Clock) { int32_t ticks, step, trouble; };\n"
                               "RK_RESOURCE(Score) { int32_t presses[2]; };\n"
                               "RK_SYSTEM()\n"
                               "void count(Clock *clock, Score *score, const rk_tick *tick) {\n"
                               "    clock->ticks += clock->step;\n"
                               "    for (uint32_t seat = 0; seat < 2; seat++) {\n"
                               "        score->presses[seat] += rk_button_pressed(tick, seat, ACTION_PRESS);\n"
                               "    }\n"
                               "    if (clock->trouble == 1) { %s }\n"
                               "    for (volatile int32_t spins = 0; clock->trouble == 2; spins++) {}\n"
                               "    if (clock->trouble == 5) { rk_warn(tick, \"running late\"); clock->trouble = 0; }\n"
                               "}\n"
                               "RK_FRAME_SYSTEM()\n"
                               "void watch(const Clock *clock, const rk_frame *frame) {\n"
                               "    while (clock->trouble == 3) { sleep(1000); }\n"
                               "    if (clock->trouble == 4) { rk_game_quit(frame->game, 0); }\n"
                               "}\n",
                               crash));
}

void play_write_project(desk *d) {
    test_write_quoted(d->space, "game.json",
                      "{'start_scene': 'main.scene', 'window': {'background': '#204060'}, 'players': {'seats': 2},\n"
                      " 'audio': {'output': 'silent'},\n"
                      " 'actions': {'press': {'type': 'button', 'keys': ['Space', 'MouseLeft']}}}\n");
    test_write_quoted(d->space, "assets/main.scene",
                      "{'entities': [\n"
                      "  {'name': 'hero', 'components': {'Clock': {'step': 1}, 'rk_transform': {}}},\n"
                      "  {'name': 'hat', 'components': {'rk_parent': {'entity': 'hero'}, 'rk_transform': {}}}]}\n");
    play_write_script(d, "*(volatile int32_t *)(uintptr_t)clock->step = 1;");
}

rk_playing *playing_at(const desk *d) {
    return RK_EDITOR_SERVICE(d->editor, rk_playing);
}

rk_live *live_at(const desk *d) {
    return RK_EDITOR_SERVICE(d->editor, rk_live);
}

rk_editor_timeline *timeline_at(const desk *d) {
    return RK_EDITOR_SERVICE(d->editor, rk_editor_timeline);
}

rk_play_client *play_until_running(desk *d, const char *command) {
    if (d->editor == NULL) {
        play_write_project(d);
        desk_open(d, true);
    }
    assert_true(rk_editor_run_command(d->editor, command));
    rk_live_want_values(live_at(d), true);
    rk_live_select(live_at(d), &(uint32_t){0}, 1);
    DESK_AWAIT(d, play_clock_field(d, "step") >= 0 || playing_at(d)->phase == RK_PLAY_STOPPED);
    if (playing_at(d)->phase == RK_PLAY_STOPPED) {
        fail_msg("%s", desk_console(d));
    }
    return rk_editor_running_client(d->editor);
}

static int64_t number_of(const json_t *value) {
    return value != NULL ? json_integer_value(value) : -1;
}

int64_t play_clock_field(const desk *d, const char *field) {
    return number_of(json_object_get(json_object_get(rk_live_components(live_at(d), 0), "Clock"), field));
}

int64_t play_presses(const desk *d, size_t seat) {
    return number_of(json_array_get(json_object_get(json_object_get(live_at(d)->resources, "Score"), "presses"), seat));
}

void play_cause(desk *d, int trouble) {
    rk_live_edit(live_at(d), &(uint32_t){0}, 1, "Clock", json_pack("{si}", "trouble", trouble));
}

const rk_console_entry *play_find_entry(const desk *d, const char *part) {
    const rk_console *console = RK_EDITOR_SERVICE(d->editor, rk_console);
    for (size_t i = console->entries.count; i-- > 0;) {
        if (strstr(console->entries.items[i]->text, part) != NULL) {
            return console->entries.items[i];
        }
    }
    return NULL;
}
