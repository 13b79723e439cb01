#pragma once
#include "net/feed.h"
#include "net/rations.h"
#include "net/seats.h"
#include "net/sequencer.h"
#include "net/transfer.h"

// The side of a match that confirms ticks. The host's own game is one of its clients, with further duties: it gives
// hashes and snapshots, and chooses the scenes.

/// The peer that is the host's own game.
#define RK_OWN_PEER UINT32_MAX

typedef struct rk_authority_desc {
    uint64_t seed;
    uint32_t seat_count, starting_players, most_spectators;
    uint32_t wait_ms, rejoin_ms;
    uint64_t last_tick; ///< None from this one on is confirmed.
} rk_authority_desc;

typedef struct rk_peer {
    uint32_t id;
    bool is_welcome, is_dismissed;
    uint64_t heard_at_ns; ///< Until its hello, when it connected.
    uint64_t seats;
    uint8_t ticket[RK_TICKET_SIZE];
    char name[RK_PLAYER_NAME_SIZE];

    uint64_t received; ///< The first tick whose turns it has not sent.
    rk_beat_head echo;
    uint64_t stamped_at_ns; ///< 0 until it has sent a stamp.
    rk_allowance commands, chat, datagrams, reading;

    bool is_fed; ///< From its first state on.
    uint64_t fed_from;
    uint32_t scene_serial; ///< The latest that it has been told of.

    bool wants_state;
    uint64_t wanted_tick, state_given_at_ns;
    rk_shared_state *state;
    size_t state_sent;
} rk_peer;

typedef enum rk_comer_news {
    RK_COMER_CAME,
    RK_COMER_REFUSED,
    RK_COMER_LEFT,
    RK_COMER_VANISHED,
    RK_COMER_DISMISSED
} rk_comer_news;

/// For the host's log.
typedef struct rk_comer_note {
    rk_comer_news news;
    rk_farewell_reason reason;
    uint64_t seats;
    char name[RK_PLAYER_NAME_SIZE];
} rk_comer_note;

typedef RK_ARRAY(rk_comer_note) rk_comer_notes;

typedef struct rk_authority {
    rk_authority_desc desc;
    const rk_rules *rules;
    rk_transport *link;
    rk_outlet outlet;
    uint64_t now_ns;

    rk_sequencer sequencer;
    rk_feed feed;
    rk_seats seats;
    RK_ARRAY(rk_peer) peers;
    bool has_new_roster;
    rk_comer_notes notes; ///< The host's game empties it.

    // From the host's game.
    bool host_is_ready;
    uint64_t host_settled; ///< It has run the confirmed ticks before this.
    rk_mark mark;
    rk_scene_order coming;
    RK_ARRAY(rk_scene_order) switches; ///< Those that the ledger still reaches.
    uint32_t scene_serial;
    bool has_closed_doors; ///< Only those whose seats are kept may still come in.
    bool is_ending;
    rk_farewell ending;

    rk_ledger span;
    rk_packer packer;
    size_t next_to_serve;
} rk_authority;

/// It must stay where it is. `rules` and `link` must outlive it.
void rk_authority_init(rk_authority *authority, const rk_authority_desc *desc, const rk_rules *rules,
                       rk_transport *link, rk_outlet outlet);
void rk_authority_free(rk_authority *authority);

/// Call first in each step, then `rk_authority_hear` for each piece of news, and then `rk_authority_speak`.
void rk_authority_count_time(rk_authority *authority, uint64_t now_ns);
void rk_authority_hear(rk_authority *authority, const rk_transport_event *event);
void rk_authority_speak(rk_authority *authority);

// For the host's game.

/// Finds a peer that is owed a state, and the tick that it would like, or 0. Returns false if there is none.
bool rk_authority_next_wish(const rk_authority *authority, uint32_t *peer, uint64_t *tick);
/// Takes a reference to `state`.
void rk_authority_give_state(rk_authority *authority, uint32_t peer, rk_shared_state *state);
/// Has clients load a scene, or with an empty one, stop.
void rk_authority_announce(rk_authority *authority, const rk_scene_order *scene);
/// Starts it in the first tick that is not confirmed.
void rk_authority_switch(rk_authority *authority, const rk_scene_order *scene);
/// Confirms no more. Each peer gets what it lacks and is then dismissed.
void rk_authority_end(rk_authority *authority, rk_farewell farewell);
/// Whether a peer other than the host's own game is left.
bool rk_authority_has_guests(const rk_authority *authority);
