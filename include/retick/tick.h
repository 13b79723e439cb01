#pragma once
#include <retick/commands.h>

typedef struct rk_action_state rk_action_state;
typedef struct rk_resident rk_resident;
typedef struct rk_world rk_world;

/// The tick that a system is running in. It is also the way to players' inputs and to the log.
typedef struct rk_tick {
    uint64_t number; ///< 0 in the first tick.
    float dt;        ///< Seconds since this system last ran: `span` ticks.
    uint32_t span;   ///< 1, or N in a system with `every = N`.
    uint32_t rate;   ///< Ticks a second.
    uint32_t player_count;
    uint64_t scene_start; ///< The `number` of the scene's first tick.
    /// The engine's own.
    struct {
        const rk_action_state *const *actions; ///< By action, then by player.
        uint32_t action_count;
        const rk_resident *resident;
        rk_commands *commands;
        bool draws_debug;
        rk_world *world;
    } engine;
} rk_tick;

typedef enum rk_message_kind {
    RK_MESSAGE_INFO,
    RK_MESSAGE_WARNING,
    RK_MESSAGE_FAILED_ASSERTION,
    RK_MESSAGE_FAILURE,        ///< From `rk_system_fail`.
    RK_MESSAGE_DISABLED,       ///< From the engine: a system has failed three times running.
    RK_MESSAGE_FAILED_COMMAND, ///< From the engine: a command could not be carried out.
} rk_message_kind;

/// Logs from a tick, in the manner of printf. The line is tagged with the tick, the system and the entity, and is not
/// repeated when a rollback runs the tick again.
#define rk_log(tick, ...) RK_SAY_(tick, RK_MESSAGE_INFO, NULL, __VA_ARGS__)
#define rk_warn(tick, ...) RK_SAY_(tick, RK_MESSAGE_WARNING, NULL, __VA_ARGS__)
/// Logs an error unless `condition` holds: `rk_assert(tick, hp >= 0, "hp is %d", hp)`. The game goes on, and the run
/// ends with exit status 1.
#define rk_assert(tick, condition, ...)                                                                                \
    ((condition) ? (void)0 : RK_SAY_(tick, RK_MESSAGE_FAILED_ASSERTION, #condition, __VA_ARGS__))

/// Logs that this run of the system has failed. After three runs in a row it is disabled, on every peer alike, until a
/// scene is next loaded.
#define rk_system_fail(tick, ...) RK_SAY_(tick, RK_MESSAGE_FAILURE, NULL, __VA_ARGS__)

RK_API RK_TICK_SAFE void rk_outbox_say_(rk_outbox *outbox, rk_entity sender, rk_message_kind kind, const char *file,
                                        uint32_t line, const char *condition, const char *format, ...) RK_PRINTF(7, 8);

#define RK_SAY_(tick, kind, condition, ...)                                                                            \
    (rk_commands_are_live_((tick)->engine.commands)                                                                    \
         ? rk_outbox_say_((tick)->engine.commands->outbox, (tick)->engine.commands->sender, kind, __FILE__, __LINE__,  \
                          condition, __VA_ARGS__)                                                                      \
         : (void)0)
