#include "compose.h"

#include "net/spans.h"
#include "net/transfer.h"
#include "sim/players.h"
#include "sim/sanitise.h"

enum { MOST_TICKS = 6, SMALL_STATE = 16 };

uint32_t choose(rk_reader *script, uint32_t count) {
    return (uint32_t)rk_take_uint(script, count <= 256 ? 1 : 4) % count;
}

/// Mostly `usual` itself. Never above `most`.
static uint64_t near(rk_reader *script, uint64_t usual, uint64_t most) {
    const uint32_t way = choose(script, 256);
    if (way < 224) {
        return rk_earlier(way < 176 ? usual : rk_since(usual + way % 32, 8), most);
    }
    const uint64_t bits = rk_take_uint(script, way < 240 ? 2 : 8);
    return rk_earlier(way < 240 ? usual + bits : bits >> way % 16 * 4, most);
}

static void fill(rk_reader *script, void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        ((uint8_t *)bytes)[i] = (uint8_t)choose(script, 256);
    }
}

/// `text` must be zeroed.
static void fill_text(rk_reader *script, char *text, uint32_t size) {
    const size_t length = (size_t)near(script, 5, size - 1);
    fill(script, text, length);
}

static void add_value(const composer *self, rk_ledger *ledger, rk_log_entry entry) {
    const rk_type *type = self->rules->sendable.items[choose(self->script, (uint32_t)self->rules->sendable.count)];
    const bool is_shunned = self->shunned != NULL && type->id == self->shunned->id;
    if (!is_shunned && (type->purpose == RK_PURPOSE_COMMAND) == (entry.kind == RK_ENTRY_COMMAND)) {
        entry.type = type;
        rk_randomise(type, choose(self->script, 256), rk_command_log_add(&ledger->entries, entry));
    }
}

static void add_turn(const composer *self, rk_ledger *ledger, uint64_t tick, uint32_t player) {
    for (uint32_t left = choose(self->script, 4); left > 0; left--) {
        const uint32_t action = choose(self->script, self->rules->action_count);
        const int32_t steps = self->rules->actions[action].axis_steps;
        const int32_t level = (int32_t)choose(self->script, steps > 0 ? 2 * (uint32_t)steps + 1 : 2) - steps;
        rk_input_log_put(&ledger->inputs, (rk_input_change){tick, (uint8_t)player, (uint8_t)action, (int16_t)level});
    }
    const uint32_t way = choose(self->script, 8);
    if (way == 1 || way == 2) {
        rk_command_log_add(&ledger->entries, (rk_log_entry){tick, player, way == 1 ? RK_ENTRY_JOIN : RK_ENTRY_LEAVE});
    }
    if (way == 1) {
        add_value(self, ledger, (rk_log_entry){tick, player, RK_ENTRY_JOIN_DATA});
    }
    for (uint32_t left = way > 5 ? choose(self->script, RK_MAX_COMMANDS_PER_TICK + 1) : 0; left > 0; left--) {
        add_value(self, ledger, (rk_log_entry){tick, player, RK_ENTRY_COMMAND});
    }
}

void compose_turns(const composer *self, rk_ledger *ledger) {
    rk_ledger_restart(ledger, near(self->script, self->tick, RK_LAST_TICK));
    const uint64_t players = choose(self->script, 32) < 31 ? self->players : rk_take_uint(self->script, 8);
    for (uint32_t left = choose(self->script, MOST_TICKS); left > 0; left--) {
        RK_EACH_PLAYER_IN(player, players) {
            add_turn(self, ledger, ledger->end, player);
        }
        ledger->end += 1 + near(self->script, 0, RK_MAX_SPAN_TICKS / MOST_TICKS);
    }
}

static rk_hello compose_hello(const composer *self) {
    rk_hello hello = {RK_PROTOCOL_VERSION, .fingerprint = self->rules->fingerprint};
    hello.revision = (uint32_t)near(self->script, RK_SIMULATION_REVISION, UINT32_MAX);
    hello.fingerprint.scripts = near(self->script, hello.fingerprint.scripts, UINT64_MAX);
    hello.players = (uint32_t)near(self->script, 1, RK_MAX_PLAYERS);
    hello.ticket[0] = (uint8_t)choose(self->script, 4);
    fill_text(self->script, hello.name, sizeof hello.name);
    return hello;
}

static rk_mark compose_mark(const composer *self) {
    const uint64_t tick = near(self->script, self->tick - self->tick % RK_TICKS_BETWEEN_MARKS, RK_LAST_TICK);
    return (rk_mark){tick, near(self->script, 0, UINT64_MAX)};
}

static rk_scene_order compose_scene(const composer *self) {
    rk_scene_order scene = {choose(self->script, 4), .size = sizeof "ring", .text = "ring"};
    scene.tick = near(self->script, self->tick, RK_LAST_TICK);
    if (choose(self->script, 4) == 3) {
        scene.size = (uint32_t)near(self->script, 16, sizeof scene.text);
        memset(scene.text, 0, sizeof scene.text);
        for (size_t i = 0; i + 1 < scene.size; i++) {
            scene.text[i] = "ring=./\\:\n"[choose(self->script, 11)];
        }
    }
    return scene;
}

static rk_beat_head compose_beat(const composer *self) {
    rk_beat_head beat = {.mark = compose_mark(self)};
    beat.received = near(self->script, 0, RK_LAST_TICK);
    beat.stamp_us = (uint32_t)near(self->script, 0, UINT32_MAX);
    beat.held_us = (uint32_t)near(self->script, 0, UINT32_MAX);
    beat.clock = near(self->script, 0, RK_LAST_TICK * RK_CLOCK_STEPS_PER_TICK);
    return beat;
}

static void compose_from_authority(const composer *self, rk_net_message *message) {
    rk_reader *script = self->script;
    if (message->tag == RK_SAY_FAREWELL) {
        message->farewell.reason = (rk_farewell_reason)choose(script, RK_FAREWELL_MATCH_OVER + 1);
        message->farewell.number = near(script, self->tick, RK_LAST_TICK);
    } else if (message->tag == RK_SAY_WELCOME) {
        message->welcome.seat_count = (uint32_t)near(script, 8, RK_MAX_PLAYERS);
        message->welcome.seats = near(script, 1, UINT64_MAX);
        message->welcome.own_from = near(script, self->tick, RK_LAST_TICK);
    } else if (message->tag == RK_SAY_ROSTER) {
        char *name = message->roster.names[choose(script, RK_MAX_PLAYERS)];
        fill_text(script, name, RK_PLAYER_NAME_SIZE);
        message->roster.spectators = (uint32_t)near(script, 0, UINT32_MAX);
    } else if (message->tag == RK_SAY_STATE) {
        message->state.scene = compose_scene(self);
        message->state.mark = compose_mark(self);
        message->state.size = near(script, SMALL_STATE, INT64_MAX);
    } else if (message->tag == RK_SAY_SCENE_COMING || message->tag == RK_SAY_SCENE_SWITCH) {
        message->scene = compose_scene(self);
    } else if (message->tag == RK_SAY_BEAT) {
        message->beat = compose_beat(self);
    }
}

rk_net_message compose_head(const composer *self, rk_message_tag tag) {
    rk_net_message message;
    memset(&message, 0, sizeof message);
    message.tag = tag;
    if (tag == RK_SAY_HELLO) {
        message.hello = compose_hello(self);
    } else if (tag == RK_SAY_STATE_WANTED) {
        message.wanted_tick = compose_mark(self).tick;
    } else if (tag == RK_SAY_INPUT) {
        message.input.received = near(self->script, 0, RK_LAST_TICK);
        message.input.stamp_us = (uint32_t)near(self->script, 0, UINT32_MAX);
    } else if (tag == RK_SAY_CHAT) {
        message.chat.player = choose(self->script, RK_MAX_PLAYERS + 1);
        fill_text(self->script, message.chat.name, sizeof message.chat.name);
        fill_text(self->script, message.chat.text, sizeof message.chat.text);
    } else {
        compose_from_authority(self, &message);
    }
    return message;
}

static void append_span(const composer *self, rk_text *out) {
    rk_ledger turns = {0};
    rk_input_log scratch = {0};
    compose_turns(self, &turns);
    rk_span_write(out, self->rules, &turns, turns.first, turns.end, &scratch);
    rk_array_free(&scratch);
    rk_ledger_free(&turns);
}

static void append_part(const composer *self, rk_text *out) {
    char bytes[SMALL_STATE];
    rk_packer packer = {0};
    fill(self->script, bytes, sizeof bytes);
    rk_packer_pack(&packer, &(rk_text){bytes, sizeof bytes}, 0, out);
    rk_packer_free(&packer);
}

static void damage(rk_reader *script, rk_text *out) {
    const uint32_t way = choose(script, 256);
    const size_t at = choose(script, (uint32_t)out->count);
    if (way >= 232) {
        out->count = at + 1;
    } else if (way >= 208) {
        out->items[at] = (char)(out->items[at] ^ 1 << way % 8);
    }
    for (uint32_t left = way >= 244 ? choose(script, 64) : 0; left > 0; left--) {
        rk_put_uint(out, choose(script, 256), 1);
    }
}

void compose_message(const composer *self, rk_message_tag tag, rk_text *out) {
    const rk_net_message head = compose_head(self, tag);
    rk_net_message_write(out, &head);
    if (tag == RK_SAY_INPUT || tag == RK_SAY_SPAN || tag == RK_SAY_BEAT) {
        append_span(self, out);
    } else if (tag == RK_SAY_STATE_PART) {
        append_part(self, out);
    }
    damage(self->script, out);
}
