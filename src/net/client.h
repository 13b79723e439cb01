#pragma once
#include "net/clock_sync.h"
#include "net/feed.h"
#include "net/transfer.h"

// One machine's side of a match, as far as that needs no sim. The game reads and fills it under the match's lock.

#define RK_REMEMBERED_MARKS 128

typedef RK_ARRAY(rk_chat) rk_chats;

typedef struct rk_client {
    const rk_rules *rules;
    rk_outlet outlet;
    rk_hello hello;
    bool is_hosts; ///< It is sent no state, and its packets never wait.
    uint64_t now_ns;

    bool is_welcome;
    rk_welcome welcome;
    rk_roster roster;
    rk_chats chats; ///< The game empties it.
    rk_clock_sync sync;
    uint32_t last_echo;

    bool is_fed;
    rk_ledger confirmed;
    RK_ARRAY(rk_scene_order) switches; ///< Those that `confirmed` reaches.
    rk_scene_order coming;
    rk_mark marks[RK_REMEMBERED_MARKS]; ///< The authority's, each at `rk_mark_slot`.

    /// This machine's turns that are not confirmed, at the ticks that they are now expected to get.
    rk_ledger pending;
    rk_turn_order pending_order;
    rk_ledger outbox; ///< Those that the authority lacks, at the ticks that they were made for.
    uint64_t outbox_from;
    rk_feed feed;

    uint32_t state_count; ///< How many have begun to arrive.
    rk_state_header state_header;
    rk_text state; ///< The game takes it once it is whole.
    bool state_is_arriving;

    bool is_over;
    rk_mark last_mark; ///< If the match has run its course.
    bool has_run_its_course;
    rk_error problem;

    rk_ledger span, spare;
    rk_packer packer;
} rk_client;

/// It must stay where it is.
void rk_client_init(rk_client *client, const rk_rules *rules, const rk_hello *hello, bool is_hosts, rk_outlet outlet);
void rk_client_free(rk_client *client);

/// Set `now_ns` before these two.
void rk_client_hear(rk_client *client, const rk_transport_event *event);
void rk_client_speak(rk_client *client);

// For the game.

/// Takes this machine's turns of one tick, `turns->first`, which is after the last such. Adds them to `placed` at the
/// ticks that they are expected to get.
void rk_client_take_turns(rk_client *client, const rk_ledger *turns, rk_ledger *placed);
void rk_client_say(rk_client *client, const rk_net_message *message);
void rk_client_forget_before(rk_client *client, uint64_t tick);

RK_INLINE size_t rk_mark_slot(uint64_t tick) {
    return tick / RK_TICKS_BETWEEN_MARKS % RK_REMEMBERED_MARKS;
}
