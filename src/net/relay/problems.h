#pragma once
#include "net/relay/wire.h"

// What the player reads when play through a relay ends. `relay` is its address.

/// `cause` is the transport's own, or NULL.
void rk_explain_absent_relay(rk_error *err, const char *relay, const rk_error *cause);
void rk_explain_lost_relay(rk_error *err, const char *relay);
/// For any reason but RK_CLOSE_LEFT.
void rk_explain_close(rk_error *err, const char *relay, rk_close_reason reason, bool is_host);
