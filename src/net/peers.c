#include "net/peers.h"

#include "sim/players.h"

#define HELLO_TIME_NS (5 * RK_SECOND_NS)
/// A machine that comes again while its old connection has been silent for so long takes that one's place.
#define SILENCE_NS RK_SECOND_NS
#define MOST_BACKLOG (8u << 20)
#define MOST_NOTES 256

rk_peer *rk_peers_find(rk_authority *authority, uint32_t id) {
    RK_EACH_PEER(peer, authority) {
        if (peer->id == id) {
            return peer;
        }
    }
    return NULL;
}

static void note(rk_authority *authority, const rk_peer *peer, rk_comer_news news, rk_farewell_reason reason) {
    if (peer->id != RK_OWN_PEER && authority->notes.count < MOST_NOTES) {
        rk_comer_note added = {news, reason, peer->seats};
        memcpy(added.name, peer->name, sizeof added.name);
        rk_array_push(&authority->notes, added);
    }
}

static void free_seat(rk_authority *authority, uint32_t player) {
    rk_sequencer_unseat(&authority->sequencer, player);
    authority->seats.items[player] = (rk_seat){0};
    authority->has_new_roster = true;
}

static void let_go(rk_authority *authority, rk_peer *peer, bool keeps_seats) {
    RK_EACH_PLAYER_IN(player, peer->seats) {
        if (keeps_seats && authority->sequencer.is_running) {
            rk_sequencer_release(&authority->sequencer, player);
            authority->seats.items[player].kept_until_ns =
                authority->now_ns + 1 + authority->desc.rejoin_ms * RK_MILLISECOND_NS;
        } else {
            free_seat(authority, player);
        }
    }
    authority->has_new_roster |= peer->is_welcome;
    rk_shared_state_release(peer->state);
    *peer = (rk_peer){.id = peer->id, .is_dismissed = true};
}

void rk_peers_dismiss(rk_authority *authority, rk_peer *peer, rk_farewell farewell) {
    if (!authority->is_ending) {
        note(authority, peer, peer->is_welcome ? RK_COMER_DISMISSED : RK_COMER_REFUSED, farewell.reason);
    }
    let_go(authority, peer, farewell.reason == RK_FAREWELL_TAKEN_OVER || farewell.reason == RK_FAREWELL_TOO_SLOW);
    rk_outlet_say(&authority->outlet, peer->id, &(rk_net_message){RK_SAY_FAREWELL, .farewell = farewell});
    if (peer->id != RK_OWN_PEER) {
        authority->outlet.send(authority->outlet.user, peer->id, &(rk_text){"", 0}, true);
    }
}

void rk_peers_remove(rk_authority *authority, rk_peer *peer, bool has_vanished) {
    if (rk_peer_is_in(peer)) {
        note(authority, peer, has_vanished ? RK_COMER_VANISHED : RK_COMER_LEFT, 0);
    }
    let_go(authority, peer, has_vanished);
    rk_array_remove(&authority->peers, (size_t)(peer - authority->peers.items), (size_t)1);
}

static uint32_t count_spectators(const rk_authority *authority) {
    uint32_t count = 0;
    RK_EACH_PEER(peer, authority) {
        count += rk_peer_is_in(peer) && peer->seats == 0 && peer->id != RK_OWN_PEER;
    }
    return count;
}

/// Its reason is 0 if they have all in common.
static rk_farewell compare(const rk_rules *rules, const rk_hello *hello) {
    const struct {
        bool differs;
        rk_farewell farewell;
    } checks[] = {
        {hello->protocol != RK_PROTOCOL_VERSION, {RK_FAREWELL_PROTOCOL, RK_PROTOCOL_VERSION}},
        {hello->revision != RK_SIMULATION_REVISION, {RK_FAREWELL_REVISION, RK_SIMULATION_REVISION}},
        {hello->fingerprint.name != rules->fingerprint.name, {RK_FAREWELL_NAME}},
        {hello->fingerprint.actions != rules->fingerprint.actions, {RK_FAREWELL_ACTIONS}},
        {hello->fingerprint.scripts != rules->fingerprint.scripts, {RK_FAREWELL_SCRIPTS}},
        {hello->fingerprint.options != rules->fingerprint.options, {RK_FAREWELL_OPTIONS}},
    };
    for (size_t i = 0; i < RK_COUNT(checks); i++) {
        if (checks[i].differs) {
            return checks[i].farewell;
        }
    }
    return (rk_farewell){0};
}

static void take_over_from_old_self(rk_authority *authority, const rk_hello *hello) {
    RK_EACH_PEER(old, authority) {
        if (rk_peer_is_in(old) && old->id != RK_OWN_PEER && memcmp(old->ticket, hello->ticket, RK_TICKET_SIZE) == 0 &&
            rk_since(authority->now_ns, old->heard_at_ns) >= SILENCE_NS) {
            rk_peers_dismiss(authority, old, (rk_farewell){RK_FAREWELL_TAKEN_OVER});
        }
    }
}

static rk_farewell find_room(rk_authority *authority, rk_peer *peer, const rk_hello *hello) {
    take_over_from_old_self(authority, hello);
    if (authority->has_closed_doors && peer->id != RK_OWN_PEER && !rk_seats_are_kept_for(&authority->seats, hello)) {
        return (rk_farewell){RK_FAREWELL_DOORS_CLOSED};
    }
    if (hello->players == 0 && peer->id != RK_OWN_PEER &&
        count_spectators(authority) >= authority->desc.most_spectators) {
        return (rk_farewell){RK_FAREWELL_NO_ROOM_TO_WATCH};
    }
    if (!rk_seats_grant(&authority->seats, hello, &peer->seats)) {
        return (rk_farewell){RK_FAREWELL_NO_SEATS, rk_seats_count_free(&authority->seats)};
    }
    return (rk_farewell){0};
}

void rk_peers_greet(rk_authority *authority, rk_peer *peer, const rk_hello *hello) {
    memcpy(peer->name, hello->name, sizeof peer->name);
    memcpy(peer->ticket, hello->ticket, sizeof peer->ticket);
    rk_farewell refusal = authority->is_ending ? authority->ending : compare(authority->rules, hello);
    refusal = refusal.reason != 0 ? refusal : find_room(authority, peer, hello);
    if (refusal.reason != 0) {
        rk_peers_dismiss(authority, peer, refusal);
        return;
    }
    const rk_sequencer *sequencer = &authority->sequencer;
    rk_welcome welcome = {authority->desc.seed, authority->seats.count, peer->seats, sequencer->ledger.end};
    RK_EACH_PLAYER_IN(player, peer->seats) {
        welcome.own_from = rk_later(welcome.own_from, sequencer->order.free_from[player]);
    }
    peer->is_welcome = true;
    peer->received = welcome.own_from;
    peer->is_fed = peer->id == RK_OWN_PEER;
    peer->wants_state = !peer->is_fed;
    authority->has_new_roster = true;
    note(authority, peer, RK_COMER_CAME, 0);
    rk_outlet_say(&authority->outlet, peer->id, &(rk_net_message){RK_SAY_WELCOME, .welcome = welcome});
    if (authority->coming.size > 0) {
        rk_outlet_say(&authority->outlet, peer->id, &(rk_net_message){RK_SAY_SCENE_COMING, .scene = authority->coming});
    }
}

void rk_peers_tell_all(rk_authority *authority, const rk_net_message *message) {
    RK_EACH_PEER(peer, authority) {
        if (rk_peer_is_in(peer)) {
            rk_outlet_say(&authority->outlet, peer->id, message);
        }
    }
}

void rk_peers_review(rk_authority *authority) {
    for (uint32_t player = 0; player < authority->seats.count; player++) {
        const uint64_t kept_until = authority->seats.items[player].kept_until_ns;
        if (kept_until != 0 && kept_until <= authority->now_ns) {
            free_seat(authority, player);
        }
    }
    RK_EACH_PEER(peer, authority) {
        const bool is_mute = !peer->is_welcome && rk_since(authority->now_ns, peer->heard_at_ns) > HELLO_TIME_NS;
        if (!peer->is_dismissed && (is_mute || rk_peer_backlog(authority, peer) > MOST_BACKLOG)) {
            rk_peers_dismiss(authority, peer, (rk_farewell){RK_FAREWELL_TOO_SLOW});
        }
    }
    if (authority->has_new_roster && !authority->is_ending) {
        authority->has_new_roster = false;
        rk_net_message message = {RK_SAY_ROSTER, .roster.spectators = count_spectators(authority)};
        for (uint32_t player = 0; player < authority->seats.count; player++) {
            memcpy(message.roster.names[player], authority->seats.items[player].name, RK_PLAYER_NAME_SIZE);
        }
        rk_peers_tell_all(authority, &message);
    }
}
