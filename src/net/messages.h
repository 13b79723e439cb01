#pragma once
#include "base/bytes.h"
#include "net/link/link.h"
#include "net/rules.h"
#include <retick/online.h>
#include <retick/scene.h>

// What a client and the authority say to each other. docs/online-protocol.md gives the layouts.

#define RK_PROTOCOL_VERSION 1

typedef enum rk_message_tag {
    // From a client.
    RK_SAY_HELLO = 1,
    RK_SAY_STATE_WANTED,
    RK_SAY_INPUT, ///< Unreliable. A span follows.
    // From either.
    RK_SAY_SPAN, ///< A span follows.
    RK_SAY_CHAT,
    // From the authority.
    RK_SAY_FAREWELL,
    RK_SAY_WELCOME,
    RK_SAY_ROSTER,
    RK_SAY_STATE,
    RK_SAY_STATE_PART, ///< Compressed bytes follow.
    RK_SAY_SCENE_COMING,
    RK_SAY_SCENE_SWITCH,
    RK_SAY_BEAT, ///< Unreliable. A span follows.
} rk_message_tag;

typedef struct rk_hello {
    uint32_t protocol, revision;
    rk_fingerprint fingerprint;
    uint32_t players;
    uint8_t ticket[RK_TICKET_SIZE];
    char name[RK_PLAYER_NAME_SIZE];
} rk_hello;

typedef struct rk_welcome {
    uint64_t seed;
    uint32_t seat_count;
    uint64_t seats;    ///< A bit for each that is this client's.
    uint64_t own_from; ///< Turns of those seats before this tick are somebody else's.
} rk_welcome;

typedef struct rk_mark {
    uint64_t tick, hash; ///< A tick of 0 means none.
} rk_mark;

/// The client words each, so that a host cannot put text before a player as the engine's.
typedef enum rk_farewell_reason {
    RK_FAREWELL_PROTOCOL = 1, ///< With the host's, as is the next.
    RK_FAREWELL_REVISION,
    RK_FAREWELL_NAME,
    RK_FAREWELL_SCRIPTS,
    RK_FAREWELL_OPTIONS,
    RK_FAREWELL_ACTIONS,
    RK_FAREWELL_NO_SEATS, ///< With how many are free.
    RK_FAREWELL_NO_ROOM_TO_WATCH,
    RK_FAREWELL_MISBEHAVED,
    RK_FAREWELL_TOO_SLOW,
    RK_FAREWELL_TAKEN_OVER,
    RK_FAREWELL_HOST_LEFT,
    RK_FAREWELL_DOORS_CLOSED,
    RK_FAREWELL_MATCH_OVER, ///< With the last tick and its hash.
} rk_farewell_reason;

typedef struct rk_farewell {
    rk_farewell_reason reason;
    uint64_t number, hash;
} rk_farewell;

typedef struct rk_roster {
    char names[RK_MAX_PLAYERS][RK_PLAYER_NAME_SIZE];
    uint32_t spectators;
} rk_roster;

#define RK_SCENE_TEXT_SIZE 2048

/// One of a match's scenes.
typedef struct rk_scene_order {
    uint32_t serial; ///< Counts the match's scenes.
    uint64_t tick;   ///< At which it starts.
    uint64_t content_hash;
    uint32_t size;
    char text[RK_SCENE_TEXT_SIZE]; ///< Its name, then each parameter, each with its NUL. None if `size` is 0.
} rk_scene_order;

/// Returns false if the request is too long, or is not text.
bool rk_scene_order_set(rk_scene_order *order, const rk_scene_request *request);
/// Its strings point into `order`, and their list into `arena`.
rk_scene_request rk_scene_order_request(const rk_scene_order *order, rk_arena *arena);

typedef struct rk_state_header {
    rk_scene_order scene;
    rk_mark mark;
    uint64_t size;
} rk_state_header;

typedef struct rk_chat {
    uint32_t player;
    char name[RK_PLAYER_NAME_SIZE], text[RK_CHAT_SIZE];
} rk_chat;

/// The head of RK_SAY_INPUT.
typedef struct rk_input_head {
    uint64_t received; ///< The first tick that the sender lacks.
    uint32_t stamp_us; ///< By the client's clock.
} rk_input_head;

/// What a beat counts the authority's clock in.
#define RK_CLOCK_STEPS_PER_TICK 16
/// Added to it, since it starts below 0.
#define RK_CLOCK_LEAD_TICKS 65536

typedef struct rk_beat_head {
    uint64_t received;
    uint32_t stamp_us, held_us; ///< Of the last input, and how long ago that came.
    uint64_t clock;             ///< As that came. 0 if the match had not begun.
    rk_mark mark;               ///< The latest.
} rk_beat_head;

/// All but the span or the bytes that follow some.
typedef struct rk_net_message {
    rk_message_tag tag;
    union {
        rk_hello hello;
        uint64_t wanted_tick; ///< 0 for the latest.
        rk_input_head input;
        rk_chat chat;
        rk_farewell farewell;
        rk_welcome welcome;
        rk_roster roster;
        rk_state_header state;
        rk_scene_order scene;
        rk_beat_head beat;
    };
} rk_net_message;

/// Replaces what `out` holds.
void rk_net_message_write(rk_text *out, const rk_net_message *message);
/// Text comes out plain and terminated. Of a hello of another protocol, only that is read.
bool rk_net_message_read(rk_reader *in, rk_net_message *message);

/// Where a client's or the authority's messages go.
typedef struct rk_outlet {
    /// An empty message closes the peer, after those before it.
    void (*send)(void *user, uint32_t peer, const rk_text *message, bool is_reliable);
    void *user;
    rk_text message; ///< Memory to use again.
} rk_outlet;

/// Sends it reliably.
void rk_outlet_say(rk_outlet *outlet, uint32_t peer, const rk_net_message *message);
