#pragma once
#include <retick/tasks.h>

/// For a game that starts: the calling thread becomes its thread. False if another game has the tasks.
bool rk_tasks_attach(rk_tasks *tasks);
/// After `rk_tasks_stop`: opens them again, for their lender and for the next game.
void rk_tasks_detach(rk_tasks *tasks);

/// The calling thread becomes the game's. The one before must have stopped acting as it.
void rk_tasks_take_over(rk_tasks *tasks);
/// No thread is the game's until one takes over: for the thread that is about to start a game thread.
void rk_tasks_let_go(rk_tasks *tasks);

/// Game thread. Runs, in order, the posts, invocations and continuations that came before this call.
void rk_tasks_drain(rk_tasks *tasks);
/// Game thread. Drains until that work has resumed, so work that invokes cannot deadlock it. If no worker has begun the
/// work, it runs on this thread.
void rk_tasks_wait(rk_tasks *tasks, rk_work_id work);
/// Game thread. Waits until all work but `except` is done, serving invocations meanwhile, so that the next drain
/// resumes it in the order of its starting. The time that takes comes off `patience_ns`. Returns false once that is
/// used up.
bool rk_tasks_catch_up(rk_tasks *tasks, rk_work_id except, uint64_t *patience_ns);

/// Any thread, and never waits. Refuses posts from now on, fails the invocations that wait, and cancels all work.
void rk_tasks_close(rk_tasks *tasks);
/// Not from a post or from work. Closes, makes the calling thread the game's, waits for the workers, and runs the posts
/// and continuations left.
void rk_tasks_stop(rk_tasks *tasks);
