#include "editor/play/client.h"

#include "base/numbers.h"
#include "base/os/clock.h"
#include "base/os/overlay.h"
#include "base/os/shared_file.h"
#include "base/os/this_process.h"
#include "editor/play/codes.h"
#include "editor/play/command.h"
#include "editor/play/output.h"

enum {
    STATUS_INTERVAL_NS = 50000000,
    HIDDEN_AFTER_NS = 500000000,
    /// A longer gap between polls means that the editor stood still, and perhaps the whole machine.
    LONGEST_GAP_NS = 250000000,
    SLOW_PATIENCE_FACTOR = 12,
};

static void resize(rk_pane *pane, rk_play_size size, uint32_t scale) {
    pane->width = (uint32_t)rk_earlier(rk_later(size.width, 1), RK_PANE_SIDE);
    pane->height = (uint32_t)rk_earlier(rk_later(size.height, 1), RK_PANE_SIDE);
    pane->scale = scale;
}

static bool start_process(rk_play_client *client, const rk_play_client_desc *desc, int pane_file, rk_error *err) {
    rk_arena arena = {0};
    rk_strings words = {0};
    const char *const start[] = {rk_find_retick(&arena), "run",       rk_editor_folder(client->editor),
                                 "--in-editor",          "--inspect", desc->socket_path};
    for (size_t i = 0; i < RK_COUNT(start) + desc->arguments->count; i++) {
        rk_array_push(&words, i < RK_COUNT(start) ? start[i] : desc->arguments->items[i - RK_COUNT(start)]);
    }
    rk_array_push(&words, NULL);
    const char *const environment[] = {rk_arena_format(&arena, RK_OVERLAY_VARIABLE "=%s", desc->overlay), NULL};
    const bool has_started = rk_child_start(&client->child, words.items, environment, pane_file, err);
    rk_array_free(&words);
    rk_arena_free(&arena);
    return has_started;
}

rk_play_client *rk_play_client_start(rk_editor *editor, const rk_play_client_desc *desc, rk_error *err) {
    rk_play_client *client = RK_NEW(rk_play_client, 1);
    const int pane_file = rk_shared_file_create("retick-pane", sizeof(rk_pane));
    client->editor = editor;
    client->name = rk_copy_string(desc->name);
    client->socket_path = rk_copy_string(desc->socket_path);
    client->pane = rk_shared_file_map(pane_file, sizeof(rk_pane));
    if (client->pane != NULL) {
        client->pane->editor_process = rk_this_process_id();
        rk_exchange_init(&client->pane->exchange);
        resize(client->pane, desc->size, 1);
    } else {
        rk_fail(err, RK_CODE_PLAY_NO_RESOURCES, (rk_place){0},
                "there is no shared memory for the game's picture; raise the limits of this process");
    }
    if (client->pane == NULL || !start_process(client, desc, pane_file, err)) {
        rk_play_client_destroy(client);
        client = NULL;
    }
    rk_shared_file_close(pane_file);
    return client;
}

void rk_play_client_destroy(rk_play_client *client) {
    rk_child_end(&client->child);
    rk_channel_close(&client->channel);
    rk_shared_file_unmap(client->pane, sizeof(rk_pane));
    rk_array_free(&client->unlogged);
    free(client->name);
    free(client->socket_path);
    free(client);
}

static void enter(rk_play_client *client, rk_client_state state) {
    client->has_news |= client->state != state;
    client->state = state;
}

static bool is_same_status(const rk_play_status *a, const rk_play_status *b) {
    return a->tick == b->tick && a->position == b->position && a->first == b->first && a->end == b->end &&
           a->loop_first == b->loop_first && a->loop_end == b->loop_end && a->content == b->content &&
           a->is_paused == b->is_paused && a->is_playing_back == b->is_playing_back && a->is_online == b->is_online &&
           a->has_crashed == b->has_crashed;
}

void rk_play_client_hear_status(rk_play_client *client, const json_t *answer) {
    if (rk_answer_refusal(answer) != NULL) {
        rk_editor_toast(client->editor, RK_LOG_WARNING, "%s", rk_answer_refusal(answer));
        return;
    }
    const json_t *loop = json_object_get(answer, "loop");
    const json_t *crash = json_object_get(answer, "crash");
    const rk_play_status status = {.tick = rk_answer_count(answer, "tick"),
                                   .position = rk_answer_count(answer, "position"),
                                   .first = rk_answer_count(answer, "first"),
                                   .end = rk_answer_count(answer, "end"),
                                   .loop_first = (uint64_t)json_integer_value(json_array_get(loop, 0)),
                                   .loop_end = (uint64_t)json_integer_value(json_array_get(loop, 1)),
                                   .content = strtoull(rk_answer_string(answer, "content"), NULL, 16),
                                   .tick_rate = (uint32_t)rk_later(rk_answer_count(answer, "tick_rate"), 1),
                                   .is_paused = json_is_true(json_object_get(answer, "paused")),
                                   .is_playing_back = json_is_true(json_object_get(answer, "playing_back")),
                                   .is_online = json_is_true(json_object_get(answer, "online")),
                                   .has_crashed = crash != NULL};
    if (crash != NULL) {
        const rk_place place = {rk_answer_string(crash, "file"), (uint32_t)rk_answer_count(crash, "line")};
        rk_fail(&client->crash, 0, place, "%s", rk_answer_string(crash, "message"));
    }
    client->has_news |= !is_same_status(&client->status, &status);
    client->status = status;
    enter(client, RK_CLIENT_RUNNING);
}

static void hear_status(void *user, json_t *answer) {
    rk_play_client_hear_status(user, answer);
}

void rk_play_client_order(rk_play_client *client, json_t *request) {
    rk_channel_ask(&client->channel, request, (rk_channel_question){hear_status, client});
}

static void log_line(void *user, const char *line) {
    const rk_play_client *client = user;
    rk_log_game_line(client->editor, client->name, line);
}

static void see_off(rk_play_client *client) {
    rk_hear_last_lines(&client->child, &client->unlogged, log_line, client);
    client->exit_status = rk_child_end(&client->child);
    rk_channel_close(&client->channel);
    enter(client, RK_CLIENT_ENDED);
}

static void count_silence(rk_play_client *client, uint64_t gap_ns) {
    const rk_channel *channel = &client->channel;
    const bool is_slow = channel->questions.count > 0 && channel->questions.items[0].is_slow;
    client->silent_ns += rk_earlier(gap_ns, LONGEST_GAP_NS);
    if (client->silent_ns < RK_PLAY_PATIENCE_NS * (is_slow ? SLOW_PATIENCE_FACTOR : 1)) {
        return;
    }
    if (client->socket_path != NULL && rk_child_is_suspended(&client->child)) {
        client->silent_ns = 0;
    } else {
        enter(client, RK_CLIENT_HUNG);
    }
}

static void talk(rk_play_client *client, uint64_t now) {
    rk_channel *channel = &client->channel;
    if (!channel->is_open) {
        rk_channel_open(channel, client->socket_path);
    }
    if (rk_channel_poll(channel) || client->state != RK_CLIENT_RUNNING) {
        client->silent_ns = 0;
    } else {
        count_silence(client, now - client->polled_at);
    }
    if (!channel->is_open && client->state == RK_CLIENT_RUNNING) {
        enter(client, RK_CLIENT_AWAY);
    }
    if (now >= client->status_due && !rk_channel_awaits(channel, hear_status)) {
        client->status_due = now + STATUS_INTERVAL_NS;
        rk_play_client_order(client, json_pack("{ss}", "do", "status"));
    }
}

void rk_play_client_poll(rk_play_client *client) {
    const uint64_t now = rk_clock_ns();
    if (client->state >= RK_CLIENT_HUNG) {
        return;
    }
    rk_hear_lines(&client->child, &client->unlogged, log_line, client);
    client->pane->is_hidden = now - client->shown_at > HIDDEN_AFTER_NS;
    if (rk_child_has_exited(&client->child)) {
        see_off(client);
    } else if (client->socket_path != NULL) {
        talk(client, now);
    } else {
        count_silence(client, now - client->polled_at);
    }
    client->polled_at = now;
}

void rk_play_client_dismiss(rk_play_client *client) {
    rk_channel_close(&client->channel);
    free(client->socket_path);
    client->socket_path = NULL;
    client->silent_ns = 0;
    rk_child_ask_to_quit(&client->child);
}

rk_play_picture rk_play_client_show(rk_play_client *client, rk_play_size size, uint32_t scale) {
    rk_pane *pane = client->pane;
    // Drawing comes before polls in the main loop, so where it is slow it would leave no time for any.
    const bool has_been_polled = client->polled_at >= client->shown_at;
    client->shown_at = rk_clock_ns();
    pane->is_hidden = false;
    resize(pane, size, scale);
    if (!has_been_polled || !rk_exchange_take(&pane->exchange)) {
        return (rk_play_picture){0};
    }
    const rk_pane_picture *picture = &pane->pictures[rk_exchange_reading(&pane->exchange) % RK_EXCHANGE_SLOTS];
    const rk_play_picture taken = {picture->pixels, picture->width, picture->height};
    const bool is_sound = taken.width - 1 < RK_PANE_SIDE && taken.height - 1 < RK_PANE_SIDE;
    return is_sound ? taken : (rk_play_picture){0};
}

void rk_play_client_send(rk_play_client *client, rk_window_event event) {
    if (event.kind == RK_WINDOW_FOCUS_LOST) {
        memset(client->held_keys, 0, sizeof client->held_keys);
    } else if (event.kind == RK_WINDOW_KEY_DOWN || event.kind == RK_WINDOW_KEY_UP) {
        const bool is_down = event.kind == RK_WINDOW_KEY_DOWN;
        event.kind = is_down && client->held_keys[event.key] ? RK_WINDOW_KEY_REPEATED : event.kind;
        client->held_keys[event.key] = is_down;
    }
    rk_pane *pane = client->pane;
    const uint32_t sent = pane->events_sent;
    // Moves leave room for the release of a key, while the game is not listening.
    const uint32_t room = event.kind == RK_WINDOW_MOUSE_MOVED ? RK_PANE_EVENTS / 2 : RK_PANE_EVENTS;
    if (sent - pane->events_taken < room) {
        pane->events[sent % RK_PANE_EVENTS] = event;
        pane->events_sent = sent + 1;
    }
}
