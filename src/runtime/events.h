#pragma once
#include <retick/events.h>
#include <retick/tasks.h>

/// `tasks` says which thread is the game's, and must outlive the bus. With NULL, threads are not checked.
rk_events *rk_events_create(const rk_tasks *tasks);
/// Drops the queue, and runs the completions that still wait, as cancelled unless all had finished. NULL is fine.
void rk_events_destroy(rk_events *events);
/// Publishes what was queued before this call, then runs the completions that are ready.
void rk_events_deliver(rk_events *events);
