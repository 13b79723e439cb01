// Who changed a field, watches, and where two runs part.
#include "host/inspect/request.h"

#include "runtime/inquiry/comparing.h"
#include "runtime/inquiry/watching.h"
#include "runtime/inquiry/why.h"
#include "sim/codes.h"

// The game stands still meanwhile.
enum { MOST_CHANGES = 10000, MOST_STEPS_SEARCHED = 200000 };

static void list_change(const rk_field_change *change, rk_text *answer) {
    rk_text_printf(answer, "{\"tick\": %llu", (unsigned long long)change->tick);
    rk_answer_number(answer, "position", change->place.position);
    rk_answer_text(answer, "before", change->before);
    rk_answer_text(answer, "after", change->after);
    rk_answer_text(answer, "who", change->who);
    rk_answer_text(answer, "file", change->source.file);
    rk_answer_number(answer, "line", change->source.line);
    rk_text_append(answer, "}");
}

static void answer_why(rk_request *request) {
    const rk_node count = rk_node_member(&request->root, "count");
    rk_why_query query = {.most_steps = MOST_STEPS_SEARCHED};
    rk_node_read_count(&count, 1, MOST_CHANGES, &query.count);
    if (!rk_request_text(request, "path", &query.path)) {
        return;
    }
    rk_why why;
    rk_error err;
    if (rk_request_check(request, rk_game_why(request->game, &query, &why, &err), &err)) {
        rk_text_append(request->answer, ", \"changes\": [");
        for (size_t i = 0; i < why.changes.count; i++) {
            rk_text_append(request->answer, i > 0 ? ", " : "");
            list_change(&why.changes.items[i], request->answer);
        }
        rk_text_append(request->answer, "]");
        rk_answer_number(request->answer, "searched_from", why.searched_from);
    }
    rk_why_free(&why);
}

static void note_stop(void *user, rk_game *game, const rk_watch_stop *stop) {
    (void)game;
    rk_watch_stop_describe(user, stop);
}

static void answer_watch(rk_request *request) {
    const rk_node until = rk_node_member(&request->root, "until");
    rk_watch_desc desc = {.on_stop = note_stop, .user = request->last_stop};
    rk_error err;
    if ((until.value == NULL || rk_node_read_string(&until, &desc.condition)) &&
        rk_request_check(request, rk_game_watch(request->game, &desc, &err), &err)) {
        request->last_stop->count = 0;
    }
}

static void answer_diff(rk_request *request) {
    rk_run_side other = {.game = request->game};
    if (!rk_request_text(request, "file", &other.name)) {
        return;
    }
    rk_tape tape;
    rk_error err;
    other.tape = &tape;
    other.is_state = rk_tape_load(&tape, RK_TAPE_SAVE, other.name, &err);
    const bool is_read = other.is_state ||
                         (err.code == RK_CODE_TAPE_FOREIGN && rk_tape_load(&tape, RK_TAPE_RECORDING, other.name, &err));
    if (!rk_request_check(request, is_read, &err)) {
        return;
    }
    rk_timeline_catch_up(request->game);
    const rk_run_side own = {.game = request->game, .tape = request->game->timeline.tape, .name = "this run"};
    rk_run_diff comparison;
    rk_text text = {0};
    if (rk_request_check(request, rk_compare_runs(&own, &other, &comparison, &err), &err)) {
        rk_run_diff_describe(&text, &comparison);
        rk_answer_bool(request->answer, "agree", comparison.verdict == RK_RUNS_AGREE);
        rk_answer_number(request->answer, "tick", comparison.tick);
        rk_answer_text(request->answer, "text", text.items);
    }
    rk_array_free(&text);
    rk_arena_free(&comparison.arena);
    rk_tape_free(&tape);
}

const rk_request_kind rk_inquiry_requests[] = {
    {"why", answer_why, {"path", "count"}, .needs_offline = true},
    {"watch", answer_watch, {"until"}, .needs_offline = true},
    {"diff", answer_diff, {"file"}, .needs_offline = true},
    {"reload", rk_request_reload, .needs_offline = true},
    {NULL},
};
