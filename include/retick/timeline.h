#pragma once
#include <retick/game.h>

// Every offline game keeps a tape of itself, and can go to any point of it. Use these on the game thread. Called from
// frame-side code, those that move the game take effect before its next tick, in order. Online they do nothing.
//
// A position counts the steps of a run: ticks, rewinds and live edits. It equals the tick until the first of the last
// two, or a load, and never goes back.

typedef struct rk_timeline {
    uint64_t first, end; ///< The positions that it can go to.
    uint64_t position;
    bool is_playing_back;          ///< Ticks take their inputs from the tape, until its end.
    uint64_t loop_first, loop_end; ///< Equal if there is no loop.
    size_t bytes;                  ///< That the tape takes.
} rk_timeline;

RK_API rk_timeline rk_game_timeline(const rk_game *game);
/// Goes to a position, or the nearest that the tape has, in silence. From there the tape plays, unless the game is
/// paused.
RK_API void rk_game_seek(rk_game *game, uint64_t position);
/// Drops the rest of the tape, and any loop, and gives the game back to its players.
RK_API void rk_game_take_control(rk_game *game);
/// Plays from `first` to `end` again and again, with the taped inputs and whatever code the game has by then. An empty
/// stretch ends the loop.
RK_API void rk_game_loop(rk_game *game, uint64_t first, uint64_t end);
/// Plays once from `first` to the end of the tape in that way. The game then goes on from how that turned out.
RK_API void rk_game_rerun(rk_game *game, uint64_t first);
/// Writes the tape as a recording.
RK_API bool rk_game_write_replay(rk_game *game, const char *path, rk_error *err);

/// Rewinding as a part of the game, as `rk_request_rewind` does from a tick. The tape keeps it as a step.
RK_API void rk_game_rewind(rk_game *game, uint32_t ticks);
