#pragma once
#include <retick/game.h>

// Online play, for a game's menus. Its ticks need none of this. docs/online.md has the rules and the options.

/// Sizes of text, in bytes of UTF-8 with the terminator. What is longer is cut short.
#define RK_PLAYER_NAME_SIZE 33
#define RK_CHAT_SIZE 257
#define RK_ADDRESS_SIZE 128

/// Nothing of it is kept. What is NULL or 0 comes from the options.
typedef struct rk_online_desc {
    /// HOST:PORT. Through a relay, a host gives `@HOST:PORT`, and those who join give `CODE@HOST:PORT`.
    const char *address;
    const char *name, *password;
    uint32_t local_players;
    bool spectates; ///< This machine has no players.

    // For a host.
    rk_scene_request scene; ///< Without a name, game.json's `play_scene`.
    uint32_t seats;
    uint32_t starting_players; ///< No tick runs until so many have joined.
} rk_online_desc;

typedef enum rk_online_state {
    RK_OFFLINE,
    RK_ONLINE_CONNECTING, ///< The scene from before goes on, offline.
    RK_ONLINE_LOADING,    ///< Likewise, while the match's scene and state arrive.
    RK_ONLINE_WAITING,    ///< In the match's scene, for `starting_players`.
    RK_ONLINE_PLAYING,
} rk_online_state;

/// Each of these two first leaves any match. `rk_online_ended` follows in the end, however soon it fails.
RK_API void rk_game_host_online(rk_game *game, const rk_online_desc *desc);
RK_API void rk_game_join_online(rk_game *game, const rk_online_desc *desc);
/// If the host leaves, the match ends for everyone. A game that was in the match's scene goes back to its first one.
RK_API void rk_game_leave_online(rk_game *game);

/// All zeros when offline. Times are in milliseconds, and rates are over the last second.
typedef struct rk_online_status {
    rk_online_state state;
    bool is_host;
    char address[RK_ADDRESS_SIZE]; ///< That others can join, with the code if there is a relay. Empty until known.
    float progress;                ///< From 0 to 1, while loading.
    float ping, jitter, input_delay;
    float prediction;     ///< How far the present is ahead of what is confirmed.
    float backlog;        ///< How far it is behind that instead, as while catching up.
    float rollback_depth; ///< The deepest.
    /// The highest ping at which a rollback in each frame would take half of this machine's time, or reach its limit.
    float affordable_ping;
    float speed; ///< Of the clock: 1 but for the little that keeps it in step.
    uint32_t rollbacks_per_second, bytes_sent_per_second, bytes_received_per_second;
    uint32_t repairs; ///< Of desyncs, so far.
    uint32_t spectators;
} rk_online_status;

RK_API rk_online_status rk_game_online_status(const rk_game *game);
/// The name of the machine that holds a seat, or "". It lasts for the frame.
RK_API const char *rk_game_player_name(const rk_game *game, uint32_t player);
/// Everyone in the match gets `rk_chat_received`, this machine too. Returns false if it is in none, or talks too fast.
RK_API bool rk_game_send_chat(rk_game *game, const char *text);

typedef struct rk_lan_game {
    char name[RK_PLAYER_NAME_SIZE];
    char address[RK_ADDRESS_SIZE];
    uint32_t players, seats;
    bool has_password;
} rk_lan_game;

/// The matches of this game on the local network, by name. It looks for as long as it is called in every frame. The
/// list lasts until the next call.
RK_API const rk_lan_game *rk_game_lan_games(rk_game *game, size_t *count);

/// The match's first scene has started on this machine.
RK_EVENT(rk_online_started, { bool is_host; });
/// `reason` is for the player to read. `code` is its diagnostic's, or 0 if this machine left or the match ran its
/// course. Cancel it to keep the engine from showing a notice.
RK_EVENT(rk_online_ended, {
    int code;
    const char *reason;
    bool is_wished; ///< This machine has chosen to leave.
});
/// Both are plain text on one line. `player` is the sender's first, or RK_MAX_PLAYERS for a spectator.
RK_EVENT(rk_chat_received, {
    uint32_t player;
    const char *name, *text;
});
