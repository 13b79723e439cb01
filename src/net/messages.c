// Each layout is written once, as a walk over its fields that either reads or writes them.
#include "net/messages.h"

#include "base/unicode.h"

/// One of the two is NULL.
typedef struct walk {
    rk_text *out;
    rk_reader *in;
} walk;

static void fixed_64(walk wire, uint64_t *value) {
    if (wire.out != NULL) {
        rk_put_uint(wire.out, *value, sizeof *value);
    } else {
        *value = rk_take_uint(wire.in, sizeof *value);
    }
}

static void number_64(walk wire, uint64_t *value, uint64_t most) {
    if (wire.out != NULL) {
        rk_put_varint(wire.out, *value);
    } else {
        *value = rk_take_varint(wire.in, most);
    }
}

static void number(walk wire, uint32_t *value, uint32_t most) {
    uint64_t wide = wire.out != NULL ? *value : 0;
    number_64(wire, &wide, most);
    *value = (uint32_t)wide;
}

static void bytes(walk wire, void *value, size_t size) {
    if (wire.out != NULL) {
        rk_text_append_bytes(wire.out, value, size);
        return;
    }
    const uint8_t *taken = rk_take_bytes(wire.in, size);
    if (taken != NULL) {
        memcpy(value, taken, size);
    }
}

static void plain_text(walk wire, char *text, uint32_t size) {
    uint32_t length = wire.out != NULL ? (uint32_t)strlen(text) : 0;
    number(wire, &length, size - 1);
    if (wire.out != NULL) {
        bytes(wire, text, length);
        return;
    }
    const uint8_t *taken = rk_take_bytes(wire.in, length);
    rk_copy_plain_text(text, size, taken != NULL ? (const char *)taken : "", taken != NULL ? length : 0);
}

static void walk_hello(walk wire, rk_hello *hello) {
    number(wire, &hello->protocol, UINT32_MAX);
    if (hello->protocol != RK_PROTOCOL_VERSION && wire.in != NULL) {
        rk_take_bytes(wire.in, wire.in->left);
        return;
    }
    number(wire, &hello->revision, UINT32_MAX);
    fixed_64(wire, &hello->fingerprint.name);
    fixed_64(wire, &hello->fingerprint.scripts);
    fixed_64(wire, &hello->fingerprint.options);
    fixed_64(wire, &hello->fingerprint.actions);
    number(wire, &hello->players, RK_MAX_PLAYERS);
    bytes(wire, hello->ticket, sizeof hello->ticket);
    plain_text(wire, hello->name, sizeof hello->name);
}

static void walk_mark(walk wire, rk_mark *mark) {
    number_64(wire, &mark->tick, RK_LAST_TICK);
    fixed_64(wire, &mark->hash);
}

/// Its strings reach the log, which escapes tabs and line ends but not all else that a terminal obeys.
static bool is_text(const rk_scene_order *scene) {
    if (scene->size > 0 && scene->text[scene->size - 1] != '\0') {
        return false;
    }
    for (size_t at = 0, length = 0; at < scene->size; at += length + 1) {
        char plain[RK_SCENE_TEXT_SIZE];
        length = strcspn(scene->text + at, "\t\r\n");
        rk_copy_plain_text(plain, sizeof plain, scene->text + at, length);
        if (strlen(plain) != length || memcmp(plain, scene->text + at, length) != 0) {
            return false;
        }
    }
    return true;
}

static void walk_scene(walk wire, rk_scene_order *scene) {
    number(wire, &scene->serial, UINT32_MAX);
    number_64(wire, &scene->tick, RK_LAST_TICK);
    fixed_64(wire, &scene->content_hash);
    number(wire, &scene->size, sizeof scene->text);
    bytes(wire, scene->text, scene->size);
    if (wire.in != NULL && !wire.in->is_spoilt) {
        rk_reader_expect(wire.in, is_text(scene));
    }
}

static void walk_farewell(walk wire, rk_farewell *farewell) {
    uint32_t reason = farewell->reason;
    number(wire, &reason, RK_FAREWELL_MATCH_OVER);
    farewell->reason = (rk_farewell_reason)reason;
    number_64(wire, &farewell->number, RK_LAST_TICK);
    fixed_64(wire, &farewell->hash);
}

static void walk_welcome(walk wire, rk_welcome *welcome) {
    fixed_64(wire, &welcome->seed);
    number(wire, &welcome->seat_count, RK_MAX_PLAYERS);
    fixed_64(wire, &welcome->seats);
    number_64(wire, &welcome->own_from, RK_LAST_TICK);
}

static void walk_beat(walk wire, rk_beat_head *beat) {
    number_64(wire, &beat->received, RK_LAST_TICK);
    bytes(wire, &beat->stamp_us, sizeof beat->stamp_us);
    number(wire, &beat->held_us, UINT32_MAX);
    number_64(wire, &beat->clock, RK_LAST_TICK * RK_CLOCK_STEPS_PER_TICK);
    walk_mark(wire, &beat->mark);
}

/// Returns false for a tag that there is not.
static bool walk_body(walk wire, rk_net_message *message) {
    switch (message->tag) {
    case RK_SAY_HELLO:
        walk_hello(wire, &message->hello);
        return true;
    case RK_SAY_STATE_WANTED:
        number_64(wire, &message->wanted_tick, RK_LAST_TICK);
        return true;
    case RK_SAY_INPUT:
        number_64(wire, &message->input.received, RK_LAST_TICK);
        bytes(wire, &message->input.stamp_us, sizeof message->input.stamp_us);
        return true;
    case RK_SAY_CHAT:
        number(wire, &message->chat.player, RK_MAX_PLAYERS);
        plain_text(wire, message->chat.name, sizeof message->chat.name);
        plain_text(wire, message->chat.text, sizeof message->chat.text);
        return true;
    case RK_SAY_FAREWELL:
        walk_farewell(wire, &message->farewell);
        return true;
    case RK_SAY_WELCOME:
        walk_welcome(wire, &message->welcome);
        return true;
    case RK_SAY_ROSTER:
        for (size_t i = 0; i < RK_MAX_PLAYERS; i++) {
            plain_text(wire, message->roster.names[i], RK_PLAYER_NAME_SIZE);
        }
        number(wire, &message->roster.spectators, UINT32_MAX);
        return true;
    case RK_SAY_STATE:
        walk_scene(wire, &message->state.scene);
        walk_mark(wire, &message->state.mark);
        number_64(wire, &message->state.size, INT64_MAX);
        return true;
    case RK_SAY_SCENE_COMING:
    case RK_SAY_SCENE_SWITCH:
        walk_scene(wire, &message->scene);
        return true;
    case RK_SAY_BEAT:
        walk_beat(wire, &message->beat);
        return true;
    case RK_SAY_SPAN:
    case RK_SAY_STATE_PART:
        return true;
    }
    return false;
}

void rk_net_message_write(rk_text *out, const rk_net_message *message) {
    rk_net_message copy = *message;
    out->count = 0;
    rk_put_uint(out, message->tag, 1);
    walk_body((walk){.out = out}, &copy);
}

bool rk_net_message_read(rk_reader *in, rk_net_message *message) {
    memset(message, 0, sizeof *message);
    message->tag = (rk_message_tag)rk_take_uint(in, 1);
    const bool has_more = message->tag == RK_SAY_INPUT || message->tag == RK_SAY_SPAN ||
                          message->tag == RK_SAY_STATE_PART || message->tag == RK_SAY_BEAT;
    const bool is_known = walk_body((walk){.in = in}, message);
    return rk_reader_expect(in, is_known && (has_more || in->left == 0));
}

void rk_outlet_say(rk_outlet *outlet, uint32_t peer, const rk_net_message *message) {
    rk_net_message_write(&outlet->message, message);
    outlet->send(outlet->user, peer, &outlet->message, true);
}

bool rk_scene_order_set(rk_scene_order *order, const rk_scene_request *request) {
    const char *const *parameters = request->parameters;
    order->size = 0;
    for (const char *text = request->name; text != NULL; text = parameters != NULL ? *parameters++ : NULL) {
        const size_t size = strlen(text) + 1;
        if (size > sizeof order->text - order->size) {
            return false;
        }
        memcpy(order->text + order->size, text, size);
        order->size += (uint32_t)size;
    }
    return is_text(order);
}

rk_scene_request rk_scene_order_request(const rk_scene_order *order, rk_arena *arena) {
    const char **strings = RK_ARENA_NEW(arena, const char *, (size_t)order->size + 2);
    size_t count = 0;
    for (const char *at = order->text; at < order->text + order->size; at += strlen(at) + 1) {
        strings[count++] = at;
    }
    return (rk_scene_request){.name = count > 0 ? strings[0] : "", .parameters = strings + 1};
}
