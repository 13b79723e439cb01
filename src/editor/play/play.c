#include "editor/play/play.h"

#include "base/numbers.h"
#include "base/os/clock.h"
#include "base/os/udp.h"
#include "editor/core/editor.h"
#include "editor/dock/dock.h"
#include "editor/documents/documents.h"
#include "editor/play/codes.h"
#include "editor/settings/state_file.h"
#include <retick/editor/panels.h>

enum { PLAYING_POLL_MS = 8, WAITING_POLL_MS = 50, CLOSING_NAP_NS = 2000000, CLOSING_NAPS = 250 };

#define JOB "play"
#define STATE_FILE "play.json"
/// Below the editor's own patience, so that a stuck tick is reported with its line and not just abandoned.
#define STUCK_SECONDS "4"

static void announce(const rk_playing *playing) {
    RK_PUBLISH(playing->editor->events, rk_play_changed, &(rk_play_changed){0});
    rk_editor_wake(playing->editor);
}

static void set_awaited(rk_playing *playing, const char *awaited) {
    if (strcmp(awaited != NULL ? awaited : "", playing->awaited != NULL ? playing->awaited : "") == 0) {
        return;
    }
    rk_text text = {0};
    if (awaited != NULL) {
        rk_text_printf(&text, "Waiting for %s", awaited);
    }
    free(playing->awaited);
    playing->awaited = awaited != NULL ? rk_copy_string(awaited) : NULL;
    rk_editor_show_progress(playing->editor, JOB, text.items, -1);
    rk_array_free(&text);
    announce(playing);
}

/// The front panel of the Game panel's group.
static const char *panel_in_front(const rk_playing *playing) {
    const rk_dock *dock = RK_EDITOR_SERVICE(playing->editor, rk_dock);
    const rk_dock_node *group = rk_layout_find(dock->root, "game", &(size_t){0});
    const rk_panel_desc *front = group != NULL ? rk_dock_front_panel(dock, group) : NULL;
    return front != NULL ? front->id : "";
}

static void uncover_panel(rk_playing *playing) {
    if (playing->covered_panel != NULL && strcmp(panel_in_front(playing), "game") == 0) {
        rk_editor_show_panel(playing->editor, playing->covered_panel, false);
    }
    free(playing->covered_panel);
    playing->covered_panel = NULL;
}

void rk_playing_stop(rk_playing *playing) {
    const bool was_playing = playing->phase == RK_PLAY_PLAYING;
    // Guests first, or they would report that they have lost the host.
    for (size_t i = RK_MAX_PLAY_CLIENTS; i-- > 0;) {
        if (playing->clients[i] != NULL) {
            rk_play_client_dismiss(playing->clients[i]);
            rk_array_push(&playing->leaving, playing->clients[i]);
            playing->clients[i] = NULL;
        }
    }
    rk_play_session_close(&playing->session);
    playing->phase = RK_PLAY_STOPPED;
    playing->chosen = 0;
    set_awaited(playing, NULL);
    if (was_playing) {
        uncover_panel(playing);
        RK_PUBLISH(playing->editor->events, rk_play_stopped, &(rk_play_stopped){0});
    }
    announce(playing);
}

void rk_playing_start(rk_playing *playing, const char *scene, uint32_t client_count) {
    char *kept = scene != NULL ? rk_copy_string(scene) : NULL;
    rk_playing_stop(playing);
    free(playing->scene);
    playing->scene = kept;
    playing->client_count = (uint32_t)rk_earlier(rk_later(client_count, 1), RK_MAX_PLAY_CLIENTS);
    playing->phase = RK_PLAY_WAITING;
    announce(playing);
}

static void add_online_flags(rk_playing *playing, uint32_t index) {
    rk_play_session *session = &playing->session;
    rk_arena *arena = &session->arena;
    const rk_play_network *network = &playing->network;
    rk_play_add_flag(session, index == 0 ? "--host" : "--join", rk_arena_format(arena, "127.0.0.1:%u", playing->port));
    rk_play_set_option(session, "net.lan", "");
    rk_play_set_option(session, "net.name", rk_arena_format(arena, "Player %u", index + 1));
    rk_play_set_option(session, "net.identity", rk_arena_format(arena, "%s/%u", session->folder.path, index));
    if (index == 0) {
        rk_play_add_flag(session, "--players", rk_arena_format(arena, "%u", playing->client_count));
        return;
    }
    rk_play_set_option(session, "audio.output", "silent");
    rk_play_add_flag(session, "--net-delay", rk_arena_format(arena, "%u", network->delay_ms));
    rk_play_add_flag(session, "--net-jitter", rk_arena_format(arena, "%u", network->jitter_ms));
    rk_play_add_flag(session, "--net-loss", rk_arena_format(arena, "0.%02u", network->loss_percent));
    rk_play_add_flag(session, "--net-seed", rk_arena_format(arena, "%u", index));
}

static bool start_client(rk_playing *playing, uint32_t index, rk_error *err) {
    rk_play_session *session = &playing->session;
    rk_arena *arena = &session->arena;
    const size_t common_count = session->arguments.count;
    rk_play_set_option(session, "crash.stuck_seconds", STUCK_SECONDS);
    if (index == 0 && playing->scene != NULL) {
        rk_play_add_flag(session, "--scene", rk_editor_file(playing->editor, arena, playing->scene));
    }
    if (playing->client_count > 1) {
        add_online_flags(playing, index);
    }
    const rk_play_client_desc desc = {playing->client_count > 1 ? rk_arena_format(arena, "game %u", index + 1) : "game",
                                      rk_arena_format(arena, "%s/%u.socket", session->folder.path, index),
                                      session->folder.path, &session->arguments, playing->size};
    playing->clients[index] = rk_play_client_start(playing->editor, &desc, err);
    session->arguments.count = common_count;
    return playing->clients[index] != NULL;
}

static bool find_port(rk_playing *playing, rk_error *err) {
    rk_udp probe;
    const char *cause = rk_udp_open(&probe, (rk_udp_address){RK_UDP_LOOPBACK}, false);
    if (cause != NULL) {
        return rk_fail(err, RK_CODE_PLAY_NO_RESOURCES, (rk_place){0},
                       "there is no port on 127.0.0.1 (%s); bring the loopback interface up", cause);
    }
    playing->port = probe.port;
    rk_udp_close(&probe);
    return true;
}

static void give_up(rk_playing *playing, rk_error problem) {
    rk_playing_stop(playing);
    rk_editor_tell(playing->editor, &problem);
}

static void start_when_ready(rk_playing *playing) {
    rk_arena arena = {0};
    set_awaited(playing, rk_play_awaited(playing->editor, &arena));
    rk_arena_free(&arena);
    if (playing->awaited != NULL) {
        return;
    }
    rk_error *err = &playing->session.refusal;
    if (!rk_play_session_open(&playing->session, playing->editor) ||
        (playing->client_count > 1 && !find_port(playing, err)) || !start_client(playing, 0, err)) {
        give_up(playing, *err);
        return;
    }
    playing->phase = RK_PLAY_PLAYING;
    playing->covered_panel = rk_copy_string(panel_in_front(playing));
    rk_playing_choose(playing, 0);
    RK_PUBLISH(playing->editor->events, rk_play_started, &(rk_play_started){0});
    rk_editor_show_panel(playing->editor, "game", true);
}

/// Play goes on without a guest. Returns whether it has stopped.
static bool judge_end(rk_playing *playing, uint32_t index) {
    rk_play_client *client = playing->clients[index];
    rk_error problem;
    if (client->state == RK_CLIENT_HUNG) {
        rk_child_end(&client->child);
        rk_channel_close(&client->channel);
        rk_fail(&problem, RK_CODE_PLAY_HUNG, (rk_place){0},
                "the %s stopped answering, and was abandoned; look for code that waits or loops for ever",
                client->name);
        rk_editor_tell(playing->editor, &problem);
    } else if (client->exit_status != 0) {
        rk_fail(&problem, RK_CODE_PLAY_FAILED, (rk_place){0}, "the %s ended with status %d; the Console says why",
                client->name, client->exit_status);
        rk_editor_tell(playing->editor, &problem);
    }
    // A host would wait for a guest that never came.
    const bool stops = index == 0 || playing->clients[0]->state == RK_CLIENT_STARTING;
    if (stops) {
        rk_playing_stop(playing);
    }
    return stops;
}

static void follow_clients(rk_playing *playing) {
    const bool host_listens = playing->clients[0]->channel.is_open;
    bool has_news = false;
    for (uint32_t i = 0; i < playing->client_count; i++) {
        rk_error err;
        if (playing->clients[i] == NULL && host_listens && !start_client(playing, i, &err)) {
            give_up(playing, err);
            return;
        }
        rk_play_client *client = playing->clients[i];
        if (client == NULL) {
            continue;
        }
        client->pane->takes_gamepads = i == playing->chosen;
        rk_play_client_poll(client);
        if (client->has_news && client->state >= RK_CLIENT_HUNG && judge_end(playing, i)) {
            return;
        }
        has_news |= client->has_news;
        client->has_news = false;
    }
    if (has_news) {
        announce(playing);
    }
}

static void see_off_leavers(rk_playing *playing) {
    for (size_t i = playing->leaving.count; i-- > 0;) {
        rk_play_client *client = playing->leaving.items[i];
        rk_play_client_poll(client);
        if (client->state >= RK_CLIENT_HUNG) {
            rk_play_client_destroy(client);
            rk_array_remove(&playing->leaving, i, (size_t)1);
        }
    }
}

static uint32_t poll_playing(void *instance) {
    rk_playing *playing = instance;
    see_off_leavers(playing);
    if (playing->phase == RK_PLAY_WAITING) {
        start_when_ready(playing);
    } else if (playing->phase == RK_PLAY_PLAYING) {
        follow_clients(playing);
    }
    if (playing->phase == RK_PLAY_PLAYING) {
        return PLAYING_POLL_MS;
    }
    return playing->phase == RK_PLAY_WAITING || playing->leaving.count > 0 ? WAITING_POLL_MS : RK_POLL_IDLE;
}

static void on_closing(void *user, const rk_editor_closing *event, rk_delivery *delivery) {
    (void)event;
    (void)delivery;
    rk_playing_stop(user);
}

static void destroy_playing(void *instance) {
    rk_playing *playing = instance;
    size_t naps = 0;
    for (size_t i = 0; i < playing->leaving.count; i++) {
        // A moment for a game to write its player's files.
        while (!rk_child_has_exited(&playing->leaving.items[i]->child) && naps++ < CLOSING_NAPS) {
            rk_sleep_ns(CLOSING_NAP_NS);
        }
        rk_play_client_destroy(playing->leaving.items[i]);
    }
    rk_array_free(&playing->leaving);
    free(playing->scene);
    free(playing);
}

void rk_playing_choose(rk_playing *playing, uint32_t client) {
    playing->chosen = client < playing->client_count ? client : 0;
    announce(playing);
}

static rk_play_network within_range(rk_play_network network) {
    network.client_count = (uint32_t)rk_earlier(rk_later(network.client_count, 2), RK_MAX_PLAY_CLIENTS);
    network.delay_ms = (uint32_t)rk_earlier(network.delay_ms, RK_MAX_PLAY_DELAY_MS);
    network.jitter_ms = (uint32_t)rk_earlier(network.jitter_ms, RK_MAX_PLAY_DELAY_MS);
    network.loss_percent = (uint32_t)rk_earlier(network.loss_percent, RK_MAX_PLAY_LOSS_PERCENT);
    return network;
}

void rk_playing_set_network(rk_playing *playing, rk_play_network network) {
    network = within_range(network);
    playing->network = network;
    rk_arena arena = {0};
    rk_error err;
    json_t *state = json_pack("{sisisisisb}", "clients", (int)network.client_count, "delay_ms", (int)network.delay_ms,
                              "jitter_ms", (int)network.jitter_ms, "loss_percent", (int)network.loss_percent,
                              "uses_open_scene", network.uses_open_scene);
    if (!rk_state_file_write(rk_editor_state_file(playing->editor, &arena, STATE_FILE), state, &err)) {
        rk_report_add(rk_editor_report(playing->editor), &err);
    }
    json_decref(state);
    rk_arena_free(&arena);
}

static rk_play_network read_network(const rk_editor *editor) {
    rk_arena arena = {0};
    json_t *state = rk_state_file_read(rk_editor_state_file(editor, &arena, STATE_FILE));
    const rk_play_network usual = {.delay_ms = 40, .jitter_ms = 5, .loss_percent = 1};
    const rk_play_network kept = {
        (uint32_t)rk_answer_count(state, "clients"), (uint32_t)rk_answer_count(state, "delay_ms"),
        (uint32_t)rk_answer_count(state, "jitter_ms"), (uint32_t)rk_answer_count(state, "loss_percent"),
        json_is_true(json_object_get(state, "uses_open_scene"))};
    json_decref(state);
    rk_arena_free(&arena);
    return within_range(kept.client_count != 0 ? kept : usual);
}

const char *rk_playing_open_scene(const rk_playing *playing) {
    const rk_document *document = rk_editor_active_document(playing->editor);
    return document != NULL && document->kind == RK_DOCUMENT_SCENE ? document->path : NULL;
}

bool rk_editor_is_playing(const rk_editor *editor) {
    return RK_EDITOR_SERVICE(editor, rk_playing)->phase == RK_PLAY_PLAYING;
}

rk_play_client *rk_editor_running_client(const rk_editor *editor) {
    const rk_playing *playing = RK_EDITOR_SERVICE(editor, rk_playing);
    rk_play_client *client = playing->clients[playing->chosen];
    return client != NULL && client->state == RK_CLIENT_RUNNING ? client : NULL;
}

rk_play_client *rk_editor_offline_client(const rk_editor *editor) {
    rk_play_client *client = rk_editor_running_client(editor);
    return client != NULL && !client->status.is_online ? client : NULL;
}

void rk_editor_add_play(rk_editor *editor) {
    rk_playing *playing = RK_NEW(rk_playing, 1);
    playing->editor = editor;
    playing->network = read_network(editor);
    playing->size = (rk_play_size){RK_DEFAULT_WINDOW_WIDTH, RK_DEFAULT_WINDOW_HEIGHT};
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_playing", playing, poll_playing, destroy_playing});
    RK_SUBSCRIBE(editor->events, rk_editor_closing, on_closing, .user = playing, .owner = playing);
    rk_editor_add_play_contributors(editor);
    rk_editor_add_play_commands(editor);
    rk_editor_add_live(editor);
}
