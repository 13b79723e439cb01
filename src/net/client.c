#include "net/client.h"

#include "net/farewells.h"
#include "net/rations.h"
#include "net/spans.h"
#include "sim/players.h"

#define HOST 1
#define MOST_CHATS 256
#define MOST_SWITCHES 64
/// Of confirmed turns that the game has yet to use. Beyond it the oldest go, and the game needs a new state.
#define MOST_LEDGER_SIZE (64u << 20)
#define LONGEST_ROUND_TRIP_US 10000000u

void rk_client_init(rk_client *client, const rk_rules *rules, const rk_hello *hello, bool is_hosts, rk_outlet outlet) {
    *client = (rk_client){rules, outlet, *hello, is_hosts, .is_fed = is_hosts};
    client->feed = (rk_feed){rules, &client->outbox, &client->outlet};
}

void rk_client_free(rk_client *client) {
    rk_ledger *const ledgers[] = {&client->confirmed, &client->pending, &client->outbox, &client->span, &client->spare};
    for (size_t i = 0; i < RK_COUNT(ledgers); i++) {
        rk_ledger_free(ledgers[i]);
    }
    rk_array_free(&client->outlet.message);
    rk_array_free(&client->chats);
    rk_array_free(&client->switches);
    rk_array_free(&client->state);
    rk_feed_free(&client->feed);
    rk_packer_free(&client->packer);
}

static void end(rk_client *client, rk_farewell farewell) {
    client->is_over = true;
    client->has_run_its_course =
        farewell.reason == RK_FAREWELL_MATCH_OVER && client->is_fed && farewell.number <= client->confirmed.end;
    client->last_mark = (rk_mark){farewell.number, farewell.hash};
    rk_farewell_explain(farewell, &client->hello, &client->problem);
}

void rk_client_take_turns(rk_client *client, const rk_ledger *turns, rk_ledger *placed) {
    for (rk_turn turn = {0}; rk_ledger_next_turn(turns, &turn);) {
        const uint64_t tick = rk_turn_order_place(&client->pending_order, &turn, client->confirmed.end);
        rk_ledger_add_turn(&client->outbox, turns, &turn, turn.tick);
        rk_ledger_add_turn(&client->pending, turns, &turn, tick);
        rk_ledger_add_turn(placed, turns, &turn, tick);
    }
    client->outbox.end = turns->first + 1;
}

// The authority keeps each player's turns in order and drops none, so those that have come back are the oldest.
// Returns false if more are left than it would have let wait.
static bool strike_off_pending(rk_client *client, uint64_t from) {
    uint32_t returned[RK_MAX_PLAYERS] = {0};
    uint32_t waiting[RK_MAX_PLAYERS] = {0};
    uint64_t most_waiting = 0;
    for (rk_turn turn = rk_ledger_seek(&client->confirmed, rk_later(from, client->welcome.own_from));
         rk_ledger_next_turn(&client->confirmed, &turn);) {
        returned[turn.player]++;
    }
    const rk_ledger old = client->pending;
    rk_ledger_restart(&client->spare, 0);
    client->pending_order = (rk_turn_order){0};
    for (rk_turn turn = {0}; rk_ledger_next_turn(&old, &turn);) {
        if (returned[turn.player] > 0) {
            returned[turn.player]--;
            continue;
        }
        const uint64_t tick = rk_turn_order_place(&client->pending_order, &turn, client->confirmed.end);
        rk_ledger_add_turn(&client->spare, &old, &turn, tick);
        most_waiting = rk_later(most_waiting, ++waiting[turn.player]);
    }
    client->pending = client->spare;
    client->spare = old;
    return most_waiting <= 2 * rk_ticks_in_ms(client->rules, RK_MOST_LEAD_MS);
}

/// Returns false if the host has broken the rules, as do the rest.
static bool take_span(rk_client *client, rk_reader *in) {
    rk_ledger *confirmed = &client->confirmed;
    const rk_ledger *span = &client->span;
    rk_span_read(in, client->rules, rk_player_bit(client->welcome.seat_count) - 1, &client->span);
    const uint64_t from = confirmed->end;
    if (in->is_spoilt || !client->is_fed || span->first > from || span->end <= from) {
        return !in->is_spoilt;
    }
    rk_ledger_copy(confirmed, span, from, span->end);
    confirmed->end = span->end;
    const bool keeps_turns = strike_off_pending(client, from);
    if (rk_ledger_size(confirmed) > MOST_LEDGER_SIZE) {
        rk_client_forget_before(client, confirmed->end);
    }
    return keeps_turns;
}

static uint32_t stamp_of(uint64_t ns) {
    return (uint32_t)(ns / 1000);
}

static void take_echo(rk_client *client, const rk_beat_head *beat) {
    const uint32_t age_us = stamp_of(client->now_ns) - beat->stamp_us;
    if (beat->stamp_us == client->last_echo || age_us > LONGEST_ROUND_TRIP_US) {
        return;
    }
    client->last_echo = beat->stamp_us;
    rk_drifting_mean_add(&client->sync.round_trip, (double)rk_since(age_us, beat->held_us) * 1e-6);
    if (beat->clock != 0) {
        const double ticks = (double)beat->clock / RK_CLOCK_STEPS_PER_TICK - RK_CLOCK_LEAD_TICKS;
        const double left_at = (double)client->now_ns * 1e-9 - age_us * 1e-6;
        rk_drifting_mean_add(&client->sync.offset, ticks / client->rules->tick_rate - left_at);
    }
}

static bool take_beat(rk_client *client, const rk_beat_head *beat, rk_reader *in) {
    if (beat->received > client->outbox.end) {
        return false;
    }
    client->outbox_from = rk_later(client->outbox_from, beat->received);
    take_echo(client, beat);
    rk_mark *known = &client->marks[rk_mark_slot(beat->mark.tick)];
    *known = beat->mark.tick > known->tick ? beat->mark : *known;
    return take_span(client, in);
}

static bool take_welcome(rk_client *client, const rk_welcome *welcome) {
    client->is_welcome = welcome->seat_count > 0 && (welcome->seats & ~(rk_player_bit(welcome->seat_count) - 1)) == 0 &&
                         rk_player_count(welcome->seats) == client->hello.players;
    client->welcome = *welcome;
    client->outbox_from = welcome->own_from;
    rk_ledger_restart(&client->outbox, welcome->own_from);
    return client->is_welcome;
}

static bool take_state_header(rk_client *client, const rk_state_header *header) {
    if (client->is_hosts || client->state_is_arriving || header->size == 0 || header->size > RK_MAX_STATE_SIZE) {
        return false;
    }
    if (!client->is_fed) {
        client->is_fed = true;
        rk_ledger_restart(&client->confirmed, header->mark.tick);
    }
    client->state_count++;
    client->state_header = *header;
    client->state.count = 0;
    client->state_is_arriving = true;
    return true;
}

static bool take_state_part(rk_client *client, rk_reader part) {
    const bool fits =
        client->state_is_arriving && rk_packer_unpack(&client->packer, part, client->state_header.size, &client->state);
    client->state_is_arriving = client->state.count < client->state_header.size;
    return fits;
}

static bool follows_last_switch(const rk_client *client, const rk_scene_order *scene) {
    if (client->switches.count == 0) {
        return true;
    }
    const rk_scene_order *last = &client->switches.items[client->switches.count - 1];
    return scene->serial == last->serial + 1 && scene->tick >= last->tick;
}

static bool take_switch(rk_client *client, const rk_scene_order *scene) {
    if (!client->is_fed || scene->size == 0 || scene->tick < client->confirmed.end ||
        !follows_last_switch(client, scene)) {
        return false;
    }
    if (client->switches.count == MOST_SWITCHES) {
        rk_client_forget_before(client, client->switches.items[0].tick + 1);
    }
    if (client->switches.count < MOST_SWITCHES) {
        rk_array_push(&client->switches, *scene);
    }
    client->coming.size = 0;
    return true;
}

static bool take_message(rk_client *client, const rk_transport_event *event) {
    rk_reader in = {event->bytes, event->size};
    rk_net_message message;
    if (!rk_net_message_read(&in, &message)) {
        return false;
    }
    if (message.tag == RK_SAY_FAREWELL) {
        end(client, message.farewell);
        return true;
    }
    if (!client->is_welcome) {
        // A datagram may overtake the welcome.
        return message.tag == RK_SAY_WELCOME ? take_welcome(client, &message.welcome) : message.tag == RK_SAY_BEAT;
    }
    switch (message.tag) {
    case RK_SAY_BEAT:
        return take_beat(client, &message.beat, &in);
    case RK_SAY_SPAN:
        return take_span(client, &in);
    case RK_SAY_STATE:
        return take_state_header(client, &message.state);
    case RK_SAY_STATE_PART:
        return take_state_part(client, in);
    case RK_SAY_SCENE_SWITCH:
        return take_switch(client, &message.scene);
    case RK_SAY_SCENE_COMING:
        client->coming = message.scene;
        return true;
    case RK_SAY_ROSTER:
        client->roster = message.roster;
        return true;
    case RK_SAY_CHAT:
        if (client->chats.count < MOST_CHATS) {
            rk_array_push(&client->chats, message.chat);
        }
        return true;
    default:
        return false;
    }
}

void rk_client_hear(rk_client *client, const rk_transport_event *event) {
    if (client->is_over) {
        return;
    }
    if (event->news == RK_TRANSPORT_CONNECTED) {
        rk_client_say(client, &(rk_net_message){RK_SAY_HELLO, .hello = client->hello});
    } else if (event->news == RK_TRANSPORT_CLOSED) {
        end(client, (rk_farewell){RK_FAREWELL_HOST_LEFT});
        client->problem = event->problem != NULL ? *event->problem : client->problem;
    } else if (event->news == RK_TRANSPORT_MESSAGE && !take_message(client, event)) {
        end(client, (rk_farewell){0});
    }
}

void rk_client_speak(rk_client *client) {
    if (client->is_welcome && !client->is_over && (rk_feed_is_due(&client->feed, client->now_ns) || client->is_hosts)) {
        const rk_net_message head = {RK_SAY_INPUT, .input = {client->confirmed.end, stamp_of(client->now_ns)}};
        rk_feed_send(&client->feed, HOST, &head, &client->outbox_from);
        rk_ledger_forget_before(&client->outbox, client->outbox_from);
    }
}

void rk_client_say(rk_client *client, const rk_net_message *message) {
    rk_outlet_say(&client->outlet, HOST, message);
}

void rk_client_forget_before(rk_client *client, uint64_t tick) {
    rk_ledger_forget_before(&client->confirmed, tick);
    while (client->switches.count > 0 && client->switches.items[0].tick < client->confirmed.first) {
        rk_array_remove(&client->switches, 0, (size_t)1);
    }
}
