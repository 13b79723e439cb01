#pragma once
#include <retick/effects.h>
#include <retick/players.h>
#include <retick/world.h>

/// A world that moves through time: ticks, inputs, history and snapshots. Use it from one thread at a time.
/// Its state at tick N is the state after N ticks, just before the one whose `number` is N.
typedef struct rk_sim rk_sim;

/// Two engines of the same revision compute the same bits from the same game.
#define RK_SIMULATION_REVISION 1

#define RK_DEFAULT_TICK_RATE 512
#define RK_MAX_TICK_RATE 8192

/// One input action, as the simulation knows it.
typedef struct rk_action_desc {
    const char *name;
    uint16_t axis_steps; ///< 0 for a button, whose values are 0 and 1. An axis takes -steps to steps, at most 32767.
} rk_action_desc;

/// How much of the past is kept. No choice here changes a result.
typedef struct rk_history_desc {
    bool off;                     ///< Keep nothing, so that nothing is ever copied.
    uint32_t checkpoint_interval; ///< In ticks. 0 means 8.
    uint32_t rollback_ticks;      ///< How far back every checkpoint is kept. 0 means half a second.
    uint32_t rewind_ticks;        ///< How far back every eighth checkpoint is kept.
} rk_history_desc;

/// A line from `rk_log`, `rk_warn` or `rk_assert`. Its strings last for the call that it is passed to.
typedef struct rk_message {
    rk_message_kind kind;
    uint64_t tick;
    const char *system;
    rk_entity entity; ///< The zero id for a failed command.
    rk_place place;
    const char *text;
} rk_message;

/// Called on the thread that ticks, in the order of systems and entities. It may read the world but not change it.
typedef void rk_message_handler(void *user, const rk_message *message);

typedef struct rk_sim_desc {
    const rk_module *const *modules; ///< Ends with NULL. They must outlive the sim. `rk_transform` is always there.
    uint32_t tick_rate;              ///< 0 means RK_DEFAULT_TICK_RATE.
    uint64_t seed;
    uint32_t player_count; ///< How many seats there are.
    uint32_t empty_seats;  ///< How many of the last ones start empty. The others' players join in the first tick.
    const rk_action_desc *actions; ///< An action's number is its position here.
    size_t action_count;
    rk_message_handler *on_message; ///< NULL prints to standard error.
    void *user;

    // None of these changes a result.
    rk_history_desc history;
    uint32_t thread_count; ///< The caller's included. 0 means one for each core.
    uint32_t chunk_rows;   ///< As in `rk_world_desc`.
    bool no_simd;          ///< Run the baseline loops even where the processor has AVX2.
    bool draws_debug;      ///< Keep what `rk_debug_line` and its kin draw.
    bool always_parallel;  ///< Wake the workers however little there is to do: for tests.
} rk_sim_desc;

/// `desc` is not kept. The world starts empty, at tick 0.
RK_API rk_sim *rk_sim_create(const rk_sim_desc *desc, rk_error *err);
RK_API void rk_sim_destroy(rk_sim *sim);

/// The same world for as long as the sim lasts. A change made through it belongs to the present tick: going back to
/// an earlier one undoes it, and running on from there does not make it again.
RK_API rk_world *rk_sim_world(rk_sim *sim);
/// Lends systems an `RK_VIEW`. `view.data` must outlive the sim, and what ticks read from it must never change.
RK_API bool rk_sim_lend(rk_sim *sim, rk_value view, rk_error *err);
/// Gives ticks their data assets and prefabs, on the same terms.
RK_API void rk_sim_set_resident(rk_sim *sim, const rk_resident *resident);
/// How many ticks have run.
RK_API uint64_t rk_sim_now(const rk_sim *sim);
/// Runs one tick. Allocates only while the world or its history is still growing.
RK_API void rk_sim_tick(rk_sim *sim);
/// Equal on two machines exactly when their states and ticks are.
RK_API uint64_t rk_sim_hash(rk_sim *sim);

/// From `tick` on, until its next change, one player's action has this level.
typedef struct rk_input_change {
    uint64_t tick;
    uint8_t player, action;
    int16_t level;
} rk_input_change;

/// Logs a change, replacing any for the same tick, player and action. One in the past counts from the next
/// rollback on. Fails for a player, action or level out of range, and for a tick that history no longer reaches.
RK_API bool rk_sim_set_input(rk_sim *sim, rk_input_change change, rk_error *err);
/// The level that the last tick saw. 0 for a player or action out of range.
RK_API int16_t rk_sim_input(const rk_sim *sim, uint32_t player, uint32_t action);

// Commands, joins and leaves are logged like inputs, on the same terms. Values are copied, and sanitised as data from
// another machine must be: docs/players.md says how.

/// A tick takes commands by player, then in the order sent, and ignores those of a player who is not present. One for
/// which `tick` has no room goes to the next that has.
RK_API bool rk_sim_send_command(rk_sim *sim, uint64_t tick, uint32_t player, rk_value command, rk_error *err);
/// `data` is `count` values of join data, and the other types of it take their defaults. A player who is present
/// ignores this. It replaces any join or leave of theirs in that tick, as does the next function.
RK_API bool rk_sim_join(rk_sim *sim, uint64_t tick, uint32_t player, const rk_value *data, size_t count, rk_error *err);
RK_API bool rk_sim_leave(rk_sim *sim, uint64_t tick, uint32_t player, rk_error *err);
/// As of the last tick.
RK_API bool rk_sim_player_is_present(const rk_sim *sim, uint32_t player);

typedef enum rk_effect_news { RK_EFFECT_DELIVERED, RK_EFFECT_CONFIRMED, RK_EFFECT_CANCELLED } rk_effect_news;
/// Its pointers last for the call. It may read the sim, but not move it through time.
typedef void rk_effect_handler(void *user, rk_effect_news news, rk_value value, const rk_effect *effect);

/// Declares that no correction will come for the ticks before `tick`. It stops short of the present, and of a late
/// input that no rollback has taken in yet. Ticks that history no longer reaches are confirmed without it.
RK_API void rk_sim_confirm(rk_sim *sim, uint64_t tick);
/// The first tick that is not confirmed.
RK_API uint64_t rk_sim_confirmed(const rk_sim *sim);
/// Tells what has become of effects since the last call. Call it once a rollback has been run back up to the present.
/// A game does this for its own sim, in each frame.
RK_API void rk_sim_collect_effects(rk_sim *sim, rk_effect_handler *handler, void *user);

/// The earliest tick that the sim can go back to.
RK_API uint64_t rk_sim_oldest(const rk_sim *sim);
/// Goes to the state that the logged inputs give at `tick`, which may be the present. They stay, so ticking again
/// replays them.
RK_API bool rk_sim_rollback(rk_sim *sim, uint64_t tick, rk_error *err);
/// As `rk_sim_rollback`, and forgets all that is logged from `tick` on: play takes another course from there.
RK_API bool rk_sim_rewind(rk_sim *sim, uint64_t tick, rk_error *err);

/// Writes the whole simulated state, by field name. Release the result with `free`.
RK_API uint8_t *rk_sim_save(const rk_sim *sim, size_t *size);
/// Goes on from what `rk_sim_save` wrote, with no history and no logged inputs. Fields that the game has gained take
/// their defaults; ones that it has lost are warnings. A failure changes nothing. `file` is only for messages, and may
/// be NULL.
RK_API bool rk_sim_load(rk_sim *sim, const uint8_t *bytes, size_t size, const char *file, rk_report *report);
