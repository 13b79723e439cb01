#pragma once
#include "sim/stepped_tick.h"

/// For a tick that once ended in `expected` but no longer does, so that the steps of that run are lost. Appends, as
/// `rk_parting_describe` would, the difference that is settled earliest in the tick, with each step that changed it or
/// may write it. Returns the system of the first of those, or NULL.
const rk_system *rk_describe_suspects(rk_text *text, const rk_state *expected, const rk_stepped_tick *tick);
