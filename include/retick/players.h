#pragma once
#include <retick/actions.h>

// Players, as ticks see them. <retick/game.h> has the frames' side, and docs/players.md the rules.

/// The most bytes in one command, or in one type of join data.
#define RK_MAX_COMMAND_SIZE 1024
/// The most commands of one player in one tick. The rest wait for later ticks, up to RK_MAX_WAITING_COMMANDS.
#define RK_MAX_COMMANDS_PER_TICK 8
#define RK_MAX_WAITING_COMMANDS 1024
/// The most `joined` hooks in a game.
#define RK_MAX_JOINED_HOOKS 32

/// Whom a `command`, `joined`, `left` or `spawn` hook is about.
typedef struct rk_player {
    uint32_t index; ///< As the functions for inputs take it.
    rk_entity soul; ///< The zero id in a game that has no souls.
} rk_player;

/// Carries an entity into the next scene.
RK_TAG(rk_persistent);

/// On the persistent entity that stands for a player from joining to leaving. Add your own components to it.
RK_COMPONENT(rk_soul, tier = static) {
    uint32_t player;
    /// What `rk_possess` was last given. It may be gone.
    rk_entity body;
};

/// On the body that a player controls.
RK_COMPONENT(rk_possessed, tier = static) {
    uint32_t player;
    rk_entity soul;
};

/// The engine's note, on a soul, of the `joined` hooks that have run for it.
RK_COMPONENT(rk_welcomed, tier = cold) {
    /// Hashes of their names, then zeroes.
    uint32_t hooks[RK_MAX_JOINED_HOOKS];
};

RK_API RK_TICK_SAFE bool rk_player_is_present(const rk_tick *tick, uint32_t player);
/// How many are present. `tick->player_count` is the number of seats.
RK_API RK_TICK_SAFE uint32_t rk_players_present(const rk_tick *tick);
/// Each of these two returns the zero id unless the player has a living one.
RK_API RK_TICK_SAFE rk_entity rk_player_soul(const rk_tick *tick, uint32_t player);
RK_API RK_TICK_SAFE rk_entity rk_player_body(const rk_tick *tick, uint32_t player);

RK_API RK_TICK_SAFE void rk_outbox_possess_(rk_outbox *outbox, uint32_t player, rk_entity body);
RK_API RK_TICK_SAFE void rk_outbox_respawn_(rk_outbox *outbox, uint32_t player, float seconds);

/// Makes `body` the player's, and has their soul own it. Their last body, and this one's last player, are let go.
/// The zero id only lets go. Does nothing for a player who is not present.
RK_ORDERED RK_INLINE void rk_possess(rk_commands *commands, uint32_t player, rk_entity body) {
    if (rk_commands_are_live_(commands)) {
        rk_outbox_possess_(commands->outbox, player, body);
    }
}

/// Runs the `spawn` hooks for a player again, after that much of the world's time and in the next tick at the soonest.
/// It replaces a respawn that is waiting.
RK_ORDERED RK_INLINE void rk_respawn(rk_commands *commands, uint32_t player, float seconds) {
    if (rk_commands_are_live_(commands)) {
        rk_outbox_respawn_(commands->outbox, player, seconds);
    }
}
