#include "mischief.h"

#include "base/check.h"
#include "base/unicode.h"
#include "compose.h"
#include "hall.h"
#include "sim/players.h"
#include "sim/sanitise.h"

enum { MOST_DEEDS = 200 };

typedef struct plot {
    rk_reader script;
    hall *hall;
    rk_text message;
    uint32_t presses;
    mischief_tally tally;
} plot;

static void check_plain(const char *text) {
    char plain[RK_CHAT_SIZE];
    rk_copy_plain_text(plain, sizeof plain, text, strlen(text));
    RK_ASSERT(strcmp(plain, text) == 0);
}

/// What the sim takes for granted.
static void check_turns(const rk_client *client) {
    const rk_ledger *ledger = &client->confirmed;
    for (size_t i = 0; i < ledger->inputs.count; i++) {
        const rk_input_change *change = &ledger->inputs.items[i];
        RK_ASSERT(change->tick < ledger->end && change->player < client->welcome.seat_count);
        RK_ASSERT(change->action < client->rules->action_count &&
                  rk_action_accepts(client->rules->actions[change->action], change->level));
        RK_ASSERT(i == 0 || rk_input_change_is_before(change - 1, change));
    }
    rk_entry_tally so_far = {.most_join_data = (uint32_t)client->rules->sendable.count};
    for (size_t i = 0; i < ledger->entries.entries.count; i++) {
        const rk_log_entry *entry = &ledger->entries.entries.items[i];
        RK_ASSERT(entry->tick < ledger->end && entry->player < client->welcome.seat_count &&
                  rk_entry_may_follow(&so_far, *entry));
        if (entry->type != NULL) {
            _Alignas(8) uint8_t clean[RK_MAX_COMMAND_SIZE];
            const rk_value value = rk_command_log_value(&ledger->entries, entry);
            rk_sanitise(value, clean);
            RK_ASSERT(memcmp(clean, value.data, entry->type->size) == 0);
        }
    }
}

static void check_client(const rk_client *client) {
    check_turns(client);
    for (size_t i = 0; i < RK_MAX_PLAYERS; i++) {
        check_plain(client->roster.names[i]);
    }
    for (size_t i = 0; i < client->chats.count; i++) {
        check_plain(client->chats.items[i].name);
        check_plain(client->chats.items[i].text);
    }
    RK_ASSERT(client->state.count <= client->state_header.size);
}

/// Its seat has had its own presses, in order, and nothing else.
static void check_honest_guest(const plot *self) {
    const rk_client *client = &self->hall->guests[0].client;
    RK_ASSERT(!client->is_over && client->pending.inputs.count == 0);
    uint32_t presses = 0;
    for (rk_turn turn = {0}; rk_ledger_next_turn(&client->confirmed, &turn);) {
        if (turn.player == 0) {
            RK_ASSERT(turn.input_end == turn.first_input + 1 && turn.entry_end == turn.first_entry);
            RK_ASSERT(client->confirmed.inputs.items[turn.first_input].level == (int16_t)(++presses % 2));
        }
    }
    RK_ASSERT(presses == self->presses);
}

static void forge(plot *self, guest *own) {
    const rk_peer *peer = guest_peer(own);
    if (peer == NULL || peer->is_dismissed) {
        guest_connect(own, choose(&self->script, 3), "rogue");
        return;
    }
    const bool is_usual = choose(&self->script, 16) < 15;
    const uint32_t usual = peer->is_welcome ? RK_SAY_STATE_WANTED + choose(&self->script, 4) : RK_SAY_HELLO;
    const uint32_t tag = is_usual ? usual : choose(&self->script, RK_SAY_BEAT + 2);
    compose_message(&(composer){&self->script, &self->hall->rules, peer->received, peer->seats}, (rk_message_tag)tag,
                    &self->message);
    guest_forge(own, &self->message, choose(&self->script, 2) == 0);
    self->tally.refused += peer->is_dismissed;
    self->tally.taken += !peer->is_dismissed;
}

static void deceive(plot *self, guest *own) {
    const rk_client *client = &own->client;
    if (own->peer == 0 || client->is_over) {
        guest_connect(own, 1, "dupe");
        return;
    }
    const bool is_usual = choose(&self->script, 16) < 15;
    const uint32_t tag = is_usual && !client->is_welcome ? RK_SAY_WELCOME
                         : is_usual                      ? RK_SAY_BEAT - choose(&self->script, 10)
                                                         : choose(&self->script, RK_SAY_BEAT + 2);
    compose_message(&(composer){&self->script, &self->hall->rules, client->confirmed.end, 3}, (rk_message_tag)tag,
                    &self->message);
    guest_deceive(own, &self->message);
    check_client(client);
    self->tally.refused += client->is_over;
    self->tally.taken += !client->is_over;
}

static void live_on(plot *self, guest *own, uint32_t deed) {
    hall *match = self->hall;
    switch (deed) {
    case 0:
        guest_press(&match->guests[0], (int16_t)(++self->presses % 2));
        guest_press(own, 1);
        break;
    case 1:
        own->is_deaf = choose(&self->script, 2) == 1;
        own->is_mute = choose(&self->script, 2) == 1;
        break;
    case 2:
        guest_disconnect(own, choose(&self->script, 2) == 1);
        break;
    case 3:
        // The honest guest has no game to use them up.
        if (match->authority.scene_serial < 32) {
            rk_authority_switch(&match->authority, &(rk_scene_order){.size = sizeof "ring", .text = "ring"});
        }
        break;
    default:
        hall_run(match, deed == 4 ? 8 * choose(&self->script, 80) : 8);
    }
}

static mischief_tally play(rk_reader script, void (*mislead)(plot *self, guest *own)) {
    plot self = {script, hall_open()};
    guest_connect(&self.hall->guests[0], 1, "honest");
    for (uint32_t i = 0; i < MOST_DEEDS && self.script.left > 0 && !self.script.is_spoilt; i++) {
        guest *own = &self.hall->guests[1 + choose(&self.script, 2)];
        const uint32_t deed = choose(&self.script, 32);
        if (deed < 26) {
            mislead(&self, own);
        } else {
            live_on(&self, own, deed - 26);
        }
    }
    // A rogue can hold each tick back for the authority's patience, and no longer.
    hall_run(self.hall, 200 + 2 * self.presses);
    check_honest_guest(&self);
    for (size_t i = 0; i < MOST_GUESTS; i++) {
        if (self.hall->guests[i].client.is_welcome) {
            check_client(&self.hall->guests[i].client);
        }
    }
    rk_array_free(&self.message);
    hall_close(self.hall);
    return self.tally;
}

mischief_tally mislead_authority(const uint8_t *script, size_t size) {
    return play((rk_reader){script, size}, forge);
}

mischief_tally mislead_clients(const uint8_t *script, size_t size) {
    return play((rk_reader){script, size}, deceive);
}
