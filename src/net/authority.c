#include "net/authority.h"

#include "net/peers.h"
#include "net/spans.h"
#include "sim/players.h"

/// Lets clients measure the clock before it reaches tick 0.
#define COUNTDOWN_MS 500
/// The clock waits for a host's game that is so far behind, since only that can give states.
#define MOST_HOST_LAG_MS 5000
#define LEAST_TIME_BETWEEN_STATES_NS RK_SECOND_NS
/// A state's parts wait while a peer's backlog is above this.
#define STATE_BACKLOG (128u << 10)
#define MOST_PARTS_IN_A_STEP 4
/// Against what a peer may have the authority read, in which a change of input is 1.
#define COST_OF_A_MESSAGE 256

void rk_authority_init(rk_authority *authority, const rk_authority_desc *desc, const rk_rules *rules,
                       rk_transport *link, rk_outlet outlet) {
    *authority = (rk_authority){*desc, rules, link, outlet};
    authority->sequencer.rules = rules;
    authority->sequencer.patience = rk_ticks_in_ms(rules, desc->wait_ms);
    authority->feed = (rk_feed){rules, &authority->sequencer.ledger, &authority->outlet};
    authority->seats.count = desc->seat_count;
}

void rk_authority_free(rk_authority *authority) {
    RK_EACH_PEER(peer, authority) {
        rk_shared_state_release(peer->state);
    }
    rk_array_free(&authority->outlet.message);
    rk_array_free(&authority->peers);
    rk_array_free(&authority->notes);
    rk_array_free(&authority->switches);
    rk_ledger_free(&authority->sequencer.ledger);
    rk_ledger_free(&authority->span);
    rk_feed_free(&authority->feed);
    rk_packer_free(&authority->packer);
}

static uint64_t limit_of_confirmation(const rk_authority *authority) {
    return rk_earlier(authority->desc.last_tick,
                      authority->host_settled + rk_ticks_in_ms(authority->rules, MOST_HOST_LAG_MS));
}

void rk_authority_count_time(rk_authority *authority, uint64_t now_ns) {
    authority->now_ns = now_ns;
    // It runs on past the last tick, or the clients would slow down on their way there.
    const uint64_t limit = authority->host_settled + rk_ticks_in_ms(authority->rules, MOST_HOST_LAG_MS);
    rk_sequencer_count_time(&authority->sequencer, now_ns, limit);
}

static bool may_use(const rk_authority *authority, rk_allowance *allowance, rk_rate ration, size_t amount) {
    return rk_allowance_take(allowance, rk_with_leeway(ration), (uint32_t)amount, authority->now_ns);
}

static size_t cost_of_entries(const rk_ledger *span, size_t first, size_t end) {
    size_t cost = 0;
    for (size_t i = first; i < end; i++) {
        cost += rk_entry_cost(span->entries.entries.items[i].type);
    }
    return cost;
}

/// Reliable messages cannot be passed over, so they are paid for whole, with what they repeat. A client sends each turn
/// in one at most.
static bool may_have_read(const rk_authority *authority, rk_peer *peer, size_t cost) {
    const uint32_t most = RK_DATAGRAM_RATION.per_second * COST_OF_A_MESSAGE + RK_COMMAND_RATION.per_second +
                          rk_player_count(peer->seats) * RK_CHANGE_RATION.per_second;
    return peer->id == RK_OWN_PEER || may_use(authority, &peer->reading, (rk_rate){most, most}, cost);
}

static bool may_take_turn(rk_authority *authority, rk_peer *peer, const rk_turn *turn) {
    const size_t cost = cost_of_entries(&authority->span, turn->first_entry, turn->entry_end);
    return may_use(authority, &peer->commands, RK_COMMAND_RATION, cost) &&
           may_use(authority, &authority->seats.items[turn->player].changes, RK_CHANGE_RATION,
                   turn->input_end - turn->first_input);
}

/// Returns false if the peer has broken the rules, as do the next two.
static bool take_span(rk_authority *authority, rk_peer *peer, rk_reader *in, bool is_reliable) {
    rk_ledger *span = &authority->span;
    rk_span_read(in, authority->rules, peer->seats, span);
    const uint64_t horizon = authority->sequencer.ledger.end + rk_ticks_in_ms(authority->rules, RK_MOST_LEAD_MS);
    const size_t cost = span->inputs.count + cost_of_entries(span, 0, span->entries.entries.count);
    if (in->is_spoilt || span->end > horizon || (is_reliable && !may_have_read(authority, peer, cost))) {
        return false;
    }
    if (span->first > peer->received) {
        return true;
    }
    for (rk_turn turn = rk_ledger_seek(span, peer->received); rk_ledger_next_turn(span, &turn);) {
        if (!may_take_turn(authority, peer, &turn) ||
            rk_sequencer_take_turn(&authority->sequencer, span, &turn) > horizon) {
            return false;
        }
    }
    peer->received = rk_later(peer->received, span->end);
    return true;
}

static bool take_input_head(rk_authority *authority, rk_peer *peer, rk_input_head head) {
    const rk_sequencer *sequencer = &authority->sequencer;
    if (head.received > sequencer->ledger.end) {
        return false;
    }
    peer->fed_from = peer->is_fed ? rk_later(peer->fed_from, head.received) : 0;
    if (peer->stamped_at_ns == 0 || (int32_t)(head.stamp_us - peer->echo.stamp_us) > 0) {
        peer->stamped_at_ns = authority->now_ns | 1;
        peer->echo.stamp_us = head.stamp_us;
        peer->echo.clock =
            sequencer->is_running ? (uint64_t)((sequencer->clock + RK_CLOCK_LEAD_TICKS) * RK_CLOCK_STEPS_PER_TICK) : 0;
    }
    return true;
}

static void pass_on_chat(rk_authority *authority, rk_peer *peer, rk_net_message *message) {
    if (message->chat.text[0] != '\0' && may_use(authority, &peer->chat, RK_CHAT_RATION, 1)) {
        message->chat.player = peer->seats != 0 ? rk_lowest_player(peer->seats) : RK_MAX_PLAYERS;
        memcpy(message->chat.name, peer->name, sizeof peer->name);
        rk_peers_tell_all(authority, message);
    }
}

static bool take_message(rk_authority *authority, rk_peer *peer, const rk_transport_event *event) {
    rk_reader in = {event->bytes, event->size};
    rk_net_message message;
    if (!event->is_reliable && !may_use(authority, &peer->datagrams, RK_DATAGRAM_RATION, 1)) {
        // As if it had been lost.
        return true;
    }
    if (!rk_net_message_read(&in, &message) || peer->is_welcome == (message.tag == RK_SAY_HELLO) ||
        (event->is_reliable && !may_have_read(authority, peer, COST_OF_A_MESSAGE))) {
        return false;
    }
    peer->heard_at_ns = authority->now_ns;
    switch (message.tag) {
    case RK_SAY_HELLO:
        rk_peers_greet(authority, peer, &message.hello);
        return true;
    case RK_SAY_STATE_WANTED:
        peer->wants_state = true;
        peer->wanted_tick = peer->is_fed ? message.wanted_tick : 0;
        return true;
    case RK_SAY_INPUT:
        return take_input_head(authority, peer, message.input) && take_span(authority, peer, &in, event->is_reliable);
    case RK_SAY_SPAN:
        return take_span(authority, peer, &in, event->is_reliable);
    case RK_SAY_CHAT:
        pass_on_chat(authority, peer, &message);
        return true;
    default:
        return false;
    }
}

void rk_authority_hear(rk_authority *authority, const rk_transport_event *event) {
    rk_peer *peer = rk_peers_find(authority, event->peer);
    if (peer == NULL) {
        if (event->news == RK_TRANSPORT_CONNECTED) {
            rk_array_push(&authority->peers, (rk_peer){.id = event->peer, .heard_at_ns = authority->now_ns});
        }
    } else if (event->news == RK_TRANSPORT_CLOSED) {
        rk_peers_remove(authority, peer, event->problem != NULL);
    } else if (event->news == RK_TRANSPORT_MESSAGE && !peer->is_dismissed && !take_message(authority, peer, event)) {
        rk_peers_dismiss(authority, peer, (rk_farewell){RK_FAREWELL_MISBEHAVED});
    }
}

static void confirm(rk_authority *authority) {
    rk_sequencer *sequencer = &authority->sequencer;
    if (!sequencer->is_running && authority->host_is_ready && !authority->is_ending &&
        rk_player_count(sequencer->joined) >= authority->desc.starting_players) {
        rk_sequencer_start(sequencer, rk_authority_has_guests(authority) ? COUNTDOWN_MS : 0, authority->now_ns);
    }
    uint64_t limit = limit_of_confirmation(authority);
    RK_EACH_PEER(peer, authority) {
        if ((peer->seats & sequencer->joined) != 0 && rk_sequencer_waits_for(sequencer, peer->received)) {
            limit = rk_earlier(limit, peer->received);
        }
    }
    rk_sequencer_confirm(sequencer, limit);
}

// No datagram may tell of a scene's first tick before the switch has arrived. So the ticks up to the present follow it
// reliably, and a client has no use for a datagram until it has those.
static void send_switches(rk_authority *authority, rk_peer *peer) {
    bool is_crossed = false;
    for (size_t i = 0; i < authority->switches.count; i++) {
        const rk_scene_order *scene = &authority->switches.items[i];
        if (scene->serial > peer->scene_serial) {
            peer->scene_serial = scene->serial;
            rk_outlet_say(&authority->outlet, peer->id, &(rk_net_message){RK_SAY_SCENE_SWITCH, .scene = *scene});
        }
        is_crossed |= scene->tick >= peer->fed_from;
    }
    if (is_crossed) {
        rk_feed_send_reliably(&authority->feed, peer->id, &peer->fed_from);
    }
}

static void send_beat(rk_authority *authority, rk_peer *peer) {
    send_switches(authority, peer);
    rk_net_message head = {RK_SAY_BEAT, .beat = peer->echo};
    head.beat.received = peer->received;
    head.beat.held_us = (uint32_t)rk_earlier(rk_since(authority->now_ns, peer->stamped_at_ns) / 1000, UINT32_MAX);
    head.beat.mark = authority->mark;
    rk_feed_send(&authority->feed, peer->id, &head, &peer->fed_from);
}

static void send_states(rk_authority *authority) {
    rk_outlet *outlet = &authority->outlet;
    for (size_t idle = 0, parts = 0; idle < authority->peers.count && parts < MOST_PARTS_IN_A_STEP; idle++) {
        rk_peer *peer = &authority->peers.items[authority->next_to_serve++ % authority->peers.count];
        if (peer->state == NULL || rk_peer_backlog(authority, peer) > STATE_BACKLOG) {
            continue;
        }
        rk_net_message_write(&outlet->message, &(rk_net_message){RK_SAY_STATE_PART});
        peer->state_sent = rk_packer_pack(&authority->packer, &peer->state->bytes, peer->state_sent, &outlet->message);
        outlet->send(outlet->user, peer->id, &outlet->message, true);
        if (peer->state_sent == peer->state->bytes.count) {
            rk_shared_state_release(peer->state);
            peer->state = NULL;
        }
        parts++;
        idle = SIZE_MAX;
    }
}

static void dismiss_those_served(rk_authority *authority) {
    const bool waits_for_states = authority->ending.reason == RK_FAREWELL_MATCH_OVER;
    RK_EACH_PEER(peer, authority) {
        if (peer->id == RK_OWN_PEER || peer->is_dismissed ||
            (waits_for_states && (peer->wants_state || peer->state != NULL))) {
            continue;
        }
        if (peer->is_fed) {
            send_switches(authority, peer);
            rk_feed_send_reliably(&authority->feed, peer->id, &peer->fed_from);
        }
        rk_peers_dismiss(authority, peer, authority->ending);
    }
}

static void forget_the_past(rk_authority *authority) {
    // The host's next state will be of its last mark, or later.
    uint64_t needed = rk_since(authority->host_settled, RK_TICKS_BETWEEN_MARKS);
    RK_EACH_PEER(peer, authority) {
        needed = peer->is_fed ? rk_earlier(needed, peer->fed_from) : needed;
    }
    rk_ledger_forget_before(&authority->sequencer.ledger, needed);
    while (authority->switches.count > 0 && authority->switches.items[0].tick < needed) {
        rk_array_remove(&authority->switches, 0, (size_t)1);
    }
}

void rk_authority_speak(rk_authority *authority) {
    confirm(authority);
    const bool is_due = rk_feed_is_due(&authority->feed, authority->now_ns);
    RK_EACH_PEER(peer, authority) {
        if (peer->is_fed && (is_due || peer->id == RK_OWN_PEER)) {
            send_beat(authority, peer);
        }
    }
    send_states(authority);
    if (authority->is_ending) {
        dismiss_those_served(authority);
    }
    if (is_due) {
        rk_peers_review(authority);
        forget_the_past(authority);
    }
}

bool rk_authority_next_wish(const rk_authority *authority, uint32_t *peer, uint64_t *tick) {
    RK_EACH_PEER(asker, authority) {
        const bool has_waited =
            !asker->is_fed || rk_since(authority->now_ns, asker->state_given_at_ns) >= LEAST_TIME_BETWEEN_STATES_NS;
        if (asker->wants_state && asker->state == NULL && has_waited) {
            *peer = asker->id;
            *tick = asker->wanted_tick;
            return true;
        }
    }
    return false;
}

void rk_authority_give_state(rk_authority *authority, uint32_t peer, rk_shared_state *state) {
    rk_peer *asker = rk_peers_find(authority, peer);
    if (asker == NULL || !asker->wants_state) {
        return;
    }
    if (!asker->is_fed) {
        asker->is_fed = true;
        asker->fed_from = state->header.mark.tick;
        asker->scene_serial = state->header.scene.serial;
    } else {
        asker->state_given_at_ns = authority->now_ns;
    }
    state->references++;
    asker->wants_state = false;
    asker->state = state;
    asker->state_sent = 0;
    rk_outlet_say(&authority->outlet, peer, &(rk_net_message){RK_SAY_STATE, .state = state->header});
}

void rk_authority_announce(rk_authority *authority, const rk_scene_order *scene) {
    authority->coming = *scene;
    rk_peers_tell_all(authority, &(rk_net_message){RK_SAY_SCENE_COMING, .scene = *scene});
}

void rk_authority_switch(rk_authority *authority, const rk_scene_order *scene) {
    rk_scene_order placed = *scene;
    placed.serial = ++authority->scene_serial;
    placed.tick = authority->sequencer.ledger.end;
    rk_array_push(&authority->switches, placed);
    authority->coming.size = 0;
}

void rk_authority_end(rk_authority *authority, rk_farewell farewell) {
    authority->is_ending = true;
    authority->ending = farewell;
    authority->desc.last_tick = authority->sequencer.ledger.end;
}

bool rk_authority_has_guests(const rk_authority *authority) {
    RK_EACH_PEER(peer, authority) {
        if (peer->id != RK_OWN_PEER) {
            return true;
        }
    }
    return false;
}
