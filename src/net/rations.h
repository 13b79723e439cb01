#pragma once
#include "net/link/allowance.h"

// How much a client may send. It keeps to these. docs/online-protocol.md gives the reasons.

/// For a machine, as `rk_entry_cost` counts.
#define RK_COMMAND_RATION ((rk_rate){32768, 32768})
/// Changes of input, for each seat.
#define RK_CHANGE_RATION ((rk_rate){2048, 2048})
#define RK_CHAT_RATION ((rk_rate){1, 5})
#define RK_DATAGRAM_RATION ((rk_rate){128, 128})

/// No client's turns are further ahead of what is confirmed.
#define RK_MOST_LEAD_MS 8000

/// What the authority allows, since a line may deliver seconds' worth at once.
RK_INLINE rk_rate rk_with_leeway(rk_rate ration) {
    return (rk_rate){2 * ration.per_second, 8 * ration.burst};
}
