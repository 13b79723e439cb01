#pragma once
#include "base/os/child.h"
#include "editor/play/channel.h"
#include "host/pane/pane.h"
#include <retick/editor/editor.h>

// One `retick run` process.

/// How long a game may take to answer, or to quit.
#define RK_PLAY_PATIENCE_NS UINT64_C(5000000000)

typedef enum rk_client_state {
    RK_CLIENT_STARTING,
    RK_CLIENT_RUNNING,
    RK_CLIENT_AWAY, ///< It has hung up, to quit or to look into a crash.
    RK_CLIENT_HUNG,
    RK_CLIENT_ENDED,
} rk_client_state;

/// What the request `status` last gave.
typedef struct rk_play_status {
    uint64_t tick, position, first, end, loop_first, loop_end;
    uint64_t content; ///< Changes with a reload.
    uint32_t tick_rate;
    bool is_paused, is_playing_back, is_online, has_crashed;
} rk_play_status;

typedef struct rk_play_client {
    rk_editor *editor;
    char *name;
    char *socket_path; ///< NULL once it is dismissed.
    rk_client_state state;
    int exit_status;
    rk_child child;
    rk_channel channel;
    rk_text unlogged;
    rk_pane *pane;

    rk_play_status status;
    rk_error crash; ///< While `status.has_crashed`.
    bool has_news;  ///< The state or the status has changed. Whoever passes that on clears it.
    uint64_t polled_at, shown_at, status_due, silent_ns;
    bool held_keys[RK_KEY_COUNT];
} rk_play_client;

typedef struct rk_play_size {
    uint32_t width, height;
} rk_play_size;

typedef struct rk_play_client_desc {
    const char *name; ///< Its source in the Console.
    const char *socket_path, *overlay;
    const rk_strings *arguments; ///< After `retick run PROJECT`.
    rk_play_size size;
} rk_play_client_desc;

rk_play_client *rk_play_client_start(rk_editor *editor, const rk_play_client_desc *desc, rk_error *err);
void rk_play_client_poll(rk_play_client *client);
/// It is then hung if it has not ended in time.
void rk_play_client_dismiss(rk_play_client *client);
/// Kills it if need be.
void rk_play_client_destroy(rk_play_client *client);

/// For a request that answers as `status` does. It takes `request`. A refusal is a toast.
void rk_play_client_order(rk_play_client *client, json_t *request);
/// For the handler of such an answer.
void rk_play_client_hear_status(rk_play_client *client, const json_t *answer);

typedef struct rk_play_picture {
    const uint32_t *pixels; ///< Until the next call.
    uint32_t width, height;
} rk_play_picture;

/// For each frame in which it is on screen, at `size` in pixels: one that is not asked slows down. Its `pixels` are
/// NULL if there is no new one.
rk_play_picture rk_play_client_show(rk_play_client *client, rk_play_size size, uint32_t scale);
/// A key that is down already is sent as repeated.
void rk_play_client_send(rk_play_client *client, rk_window_event event);
