#pragma once
#include <retick/tasks.h>
#include <retick/timers.h>

/// `tasks` says which thread is the game's, and must outlive the timers. With NULL, threads are not checked.
rk_timers *rk_timers_create(const rk_tasks *tasks);
/// Runs no callbacks. NULL is fine.
void rk_timers_destroy(rk_timers *timers);
/// First thing in a frame. What is started from here on, say by a post, sits out this frame's advance.
void rk_timers_begin_frame(rk_timers *timers);
/// Once a frame, with its seconds.
void rk_timers_advance(rk_timers *timers, float dt, float unscaled_dt);
