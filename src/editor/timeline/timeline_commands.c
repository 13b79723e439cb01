#include "editor/timeline/timeline.h"

#include "base/numbers.h"
#include "editor/commands/commands.h"
#include "editor/play/play.h"

enum { LOOP_SECONDS = 5 };

static bool has_tape(rk_editor *editor, void *user) {
    (void)user;
    return rk_editor_offline_client(editor) != NULL;
}

static bool is_in_past(rk_editor *editor, void *user) {
    const rk_editor_timeline *timeline = user;
    return has_tape(editor, user) && rk_editor_timeline_position(timeline) < timeline->status.end;
}

static bool is_looping(rk_editor *editor, void *user) {
    (void)editor;
    const rk_editor_timeline *timeline = user;
    return timeline->status.loop_first < timeline->status.loop_end;
}

static void step_back(rk_editor *editor, void *timeline) {
    (void)editor;
    rk_editor_timeline_move(timeline, -1);
}

static void go_to_start(rk_editor *editor, void *timeline) {
    (void)editor;
    rk_editor_timeline_seek(timeline, 0);
}

static void go_to_end(rk_editor *editor, void *timeline) {
    (void)editor;
    rk_editor_timeline_seek(timeline, UINT64_MAX);
}

static void take_control(rk_editor *editor, void *timeline) {
    (void)editor;
    rk_editor_timeline_take_control(timeline);
}

static void toggle_loop(rk_editor *editor, void *user) {
    rk_editor_timeline *timeline = user;
    const rk_play_status *status = &timeline->status;
    const uint64_t length = (uint64_t)status->tick_rate * LOOP_SECONDS;
    const uint64_t here = rk_editor_timeline_position(timeline);
    const uint64_t first = is_in_past(editor, user) ? here : rk_later(rk_since(here, length), status->first);
    rk_editor_timeline_loop(timeline, first,
                            is_looping(editor, user) ? first : rk_earlier(first + length, status->end));
}

void rk_editor_add_timeline_commands(rk_editor *editor) {
    rk_editor_timeline *timeline = RK_EDITOR_SERVICE(editor, rk_editor_timeline);
    const rk_editor_command_desc commands[] = {
        {"timeline.step_back", timeline, "Step a Tick Back", step_back, "Play", 2, "Shift+F10", .is_global = true,
         .is_enabled = has_tape},
        {"timeline.start", timeline, "Go to the Start of the Tape", go_to_start, "Play", 2, .is_enabled = has_tape},
        {"timeline.end", timeline, "Go to the End of the Tape", go_to_end, "Play", 2, .is_enabled = is_in_past},
        {"timeline.take_control", timeline, "Take Control", take_control, "Play", 2, "Shift+F7", .is_global = true,
         .is_enabled = is_in_past},
        {"timeline.loop", timeline, "Loop", toggle_loop, "Play", 2, "Shift+F8", .is_global = true,
         .is_enabled = has_tape, .is_checked = is_looping},
    };
    rk_editor_add_commands(editor, commands, RK_COUNT(commands));
}
