#pragma once
#include "base/memory.h"
#include "sim/tape/tape.h"
#include <retick/game.h>

// Who changed this? Use it on the game thread, between ticks. It plays the tape in a scene of its own, so the game
// stays where and as it is, and need not have started.

typedef enum rk_cause {
    RK_CAUSE_STEP, ///< Of a tick: a system, a hook, their commands, or the engine.
    RK_CAUSE_EDIT,
    RK_CAUSE_REWIND,
    RK_CAUSE_LOAD, ///< Of a save, or any other change of state that is no step.
    RK_CAUSE_RELOAD,
    RK_CAUSE_SCENE,
    RK_CAUSE_TAPE_START, ///< No change: the value that the tape starts with.
} rk_cause;

typedef struct rk_field_change {
    rk_cause cause;
    uint64_t tick;              ///< The `number` of the tick that made it, or else of the tick that was to come.
    rk_tape_place place;        ///< Just after it.
    const char *before, *after; ///< NULL where the entity is not alive, or lacks the component.
    bool is_spawn, is_despawn;
    const char *who; ///< Such as `system burn`, `the engine (physics)` or `a live edit`.
    rk_place source; ///< Of a system or a hook.
} rk_field_change;

typedef struct rk_why_query {
    const char *path;        ///< As for `rk_field_find`. An entity that is gone is looked for in earlier keyframes.
    const rk_tape *tape;     ///< NULL means the game's own.
    const rk_tape_place *at; ///< To look back from. NULL means where the game is, or else the end of the tape.
    uint32_t count;          ///< How many ticks to find. 0 means 5.
    uint64_t most_steps;     ///< It starts no further stretch between keyframes after so many steps. 0 means no limit.
} rk_why_query;

typedef struct rk_why {
    RK_ARRAY(rk_field_change) changes; ///< The latest first. A tick has one for each step that changed the value.
    const char *value;                 ///< At `tick`, or NULL.
    uint64_t tick;                     ///< Of the state that was asked about.
    uint64_t searched_from;            ///< The tick that the search reached back to.
    bool has_other_content;            ///< The tape was made with other code or data, so this is what today's does.
    rk_arena arena;
} rk_why;

/// Free `why` either way.
bool rk_game_why(rk_game *game, const rk_why_query *query, rk_why *why, rk_error *err);
void rk_why_free(rk_why *why);
/// Appends `tick 28: 3 -> 2 by system burn (scripts/fire.c:12)`.
void rk_field_change_describe(rk_text *text, const rk_field_change *change);
