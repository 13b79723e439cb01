#include "editor/play/channel.h"

enum { MOST_READS_AT_ONCE = 64, LONGEST_ANSWER = 256 << 20 };

bool rk_channel_open(rk_channel *channel, const char *path) {
    channel->is_open = rk_local_call(&channel->socket, path);
    return channel->is_open;
}

void rk_channel_close(rk_channel *channel) {
    if (channel->is_open) {
        rk_local_close(channel->socket);
    }
    rk_array_free(&channel->unread);
    rk_array_free(&channel->unsent);
    rk_array_free(&channel->questions);
    channel->is_open = false;
}

void rk_channel_ask(rk_channel *channel, json_t *request, rk_channel_question question) {
    char *line = channel->is_open ? json_dumps(request, JSON_COMPACT) : NULL;
    if (line != NULL) {
        rk_text_printf(&channel->unsent, "%s\n", line);
        rk_array_push(&channel->questions, question);
        rk_local_write(channel->socket, &channel->unsent);
    }
    free(line);
    json_decref(request);
}

bool rk_channel_awaits(const rk_channel *channel, rk_answer_handler *handler) {
    for (size_t i = 0; i < channel->questions.count; i++) {
        if (channel->questions.items[i].handler == handler) {
            return true;
        }
    }
    return false;
}

static bool take_answer(rk_channel *channel) {
    const char *end = channel->unread.count > 0 ? memchr(channel->unread.items, '\n', channel->unread.count) : NULL;
    if (end == NULL || channel->questions.count == 0) {
        return false;
    }
    const size_t size = (size_t)(end - channel->unread.items) + 1;
    const rk_channel_question question = channel->questions.items[0];
    json_t *answer = json_loadb(channel->unread.items, size, 0, NULL);
    rk_array_remove(&channel->unread, 0, size);
    rk_array_remove(&channel->questions, 0, (size_t)1);
    question.handler(question.user, answer);
    json_decref(answer);
    return true;
}

bool rk_channel_poll(rk_channel *channel) {
    if (!channel->is_open) {
        return false;
    }
    const size_t at_first = channel->unread.count;
    bool is_there = rk_local_write(channel->socket, &channel->unsent);
    for (size_t reads = 0, before = SIZE_MAX; reads < MOST_READS_AT_ONCE && channel->unread.count != before; reads++) {
        before = channel->unread.count;
        is_there &= rk_local_read(channel->socket, &channel->unread);
    }
    const bool has_heard = channel->unread.count != at_first;
    while (has_heard && take_answer(channel)) {
    }
    if (!is_there || channel->unread.count > LONGEST_ANSWER) {
        rk_channel_close(channel);
    }
    return has_heard;
}

const char *rk_answer_refusal(const json_t *answer) {
    if (json_is_true(json_object_get(answer, "ok"))) {
        return NULL;
    }
    const char *message = rk_answer_string(json_array_get(json_object_get(answer, "problems"), 0), "message");
    return message[0] != '\0' ? message : "the game's answer cannot be read";
}

uint64_t rk_answer_count(const json_t *answer, const char *key) {
    const json_int_t number = json_integer_value(json_object_get(answer, key));
    return number > 0 ? (uint64_t)number : 0;
}

const char *rk_answer_string(const json_t *answer, const char *key) {
    const char *text = json_string_value(json_object_get(answer, key));
    return text != NULL ? text : "";
}
