#pragma once
#include <retick/transport.h>

bool rk_net_conditions_check(const rk_net_conditions *conditions, rk_error *err);
/// Puts what `inner` sends and receives through `conditions`, by the clock that `poll` is given. The result owns
/// `inner`, and is `inner` itself if they would do nothing.
rk_transport *rk_transport_worsen(rk_transport *inner, const rk_net_conditions *conditions, uint32_t timeout_ms);
