#pragma once
#include <retick/tasks.h>
#include <retick/timers.h>

/// For a game that starts: `tasks` says which thread is its own. False if another game has the timers.
bool rk_timers_attach(rk_timers *timers, const rk_tasks *tasks);
/// Cancels all that was started since then, as it may point into the game. `tasks` may be gone.
void rk_timers_detach(rk_timers *timers);

/// First thing in a frame. What is started from here on, say by a post, sits out this frame's advance.
void rk_timers_begin_frame(rk_timers *timers);
/// Once a frame, with its seconds.
void rk_timers_advance(rk_timers *timers, float dt, float unscaled_dt);
