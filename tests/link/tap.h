#pragma once
#include "base/array.h"
#include <retick/transport.h>

/// Sits under one link, where somebody on the wire would: it sees what that sends, and can send something else.
typedef struct tap tap;
struct tap {
    rk_network network; ///< First, so that it can find the rest. Open the link on this.
    rk_network *real;
    /// Gets each message instead of the wire, if it is set.
    void (*meddle)(tap *self, const uint8_t *bytes, size_t size, bool is_reliable);
    void *user;

    rk_transport outer, *inner;
    uint32_t peer; ///< That the last message was for.
};

void tap_start(tap *self, rk_network *real);
void tap_send(const tap *self, const uint8_t *bytes, size_t size, bool is_reliable);
