#pragma once
#include <retick/events.h>
#include <retick/tasks.h>

/// For a game that starts: `tasks` says which thread is its own. False if another game has the bus.
bool rk_events_attach(rk_events *events, const rk_tasks *tasks);
/// Runs the completions that were added since then and still wait, as cancelled unless all had finished.
void rk_events_end_completions(rk_events *events);
/// Ends all that was added since then, as it may point into the game, and drops the queue. `tasks` may be gone.
void rk_events_detach(rk_events *events);

/// Publishes what was queued before this call, then runs the completions that are ready.
void rk_events_deliver(rk_events *events);
