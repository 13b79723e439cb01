#pragma once
#include "base/os/local_socket.h"
#include <jansson.h>

// The editor's end of the inspection channel, which docs/inspecting.md describes. It never waits.

/// `answer` is borrowed, and may not be `ok`. A handler is not called if the game hangs up first. It may ask more, but
/// not close the channel.
typedef void rk_answer_handler(void *user, json_t *answer);

typedef struct rk_channel_question {
    rk_answer_handler *handler;
    void *user;
    bool is_slow; ///< It plays a part of the tape.
} rk_channel_question;

/// A zeroed one is closed.
typedef struct rk_channel {
    bool is_open;
    rk_local_socket socket;
    rk_text unread, unsent;
    RK_ARRAY(rk_channel_question) questions; ///< Unanswered ones, the oldest first.
} rk_channel;

/// False while nobody listens there.
bool rk_channel_open(rk_channel *channel, const char *path);
void rk_channel_close(rk_channel *channel);

/// Takes `request`. Does nothing if that is NULL or the channel is closed.
void rk_channel_ask(rk_channel *channel, json_t *request, rk_channel_question question);
bool rk_channel_awaits(const rk_channel *channel, rk_answer_handler *handler);
/// Sends, calls the handlers of what has come, and closes if the game has hung up. Returns whether anything came.
bool rk_channel_poll(rk_channel *channel);

/// NULL if it is `ok`.
const char *rk_answer_refusal(const json_t *answer);
/// 0 and "" stand for what is missing.
uint64_t rk_answer_count(const json_t *answer, const char *key);
const char *rk_answer_string(const json_t *answer, const char *key);
