#pragma once
#include "net/messages.h"

/// What the player reads.
void rk_farewell_explain(rk_farewell farewell, const rk_hello *hello, rk_error *err);
/// What the host's log says of it, after a colon.
const char *rk_farewell_summary(rk_farewell_reason reason);
