#pragma once
#include "base/text.h"
#include "net/relay/wire.h"

// The reliable messages between a host and one joiner, both ways. They cross the relay as a stream of small pieces, of
// which only a window is under way. So what a slow peer has not taken waits with its sender, and neither at the relay
// nor in front of what the sender has for others.

/// Bytes that are added at the back and taken from the front.
typedef struct rk_byte_queue {
    rk_text bytes;
    size_t taken;
} rk_byte_queue;

/// A zeroed one is ready.
typedef struct rk_conduit {
    rk_byte_queue outgoing, incoming;
    size_t backlog; ///< Bytes without a receipt, sent or not. Each message counts 4 more, for its length.
    uint32_t pieces_sent, pieces_receipted;
    uint16_t piece_sizes[RK_PIECE_WINDOW];
    uint32_t receipts_owed;
} rk_conduit;

void rk_conduit_write(rk_conduit *conduit, const uint8_t *message, size_t size);
/// Cuts off the next piece, unless there is none or `window` are under way. It lasts until the next write.
bool rk_conduit_next_piece(rk_conduit *conduit, uint32_t window, rk_frame *piece);
/// Returns false if so many were never sent.
bool rk_conduit_take_receipt(rk_conduit *conduit, uint32_t pieces);

/// Read all whole messages before each next piece, which is what bounds the memory.
void rk_conduit_take_piece(rk_conduit *conduit, const rk_frame *piece);

typedef enum rk_conduit_reading { RK_CONDUIT_NOTHING, RK_CONDUIT_MESSAGE, RK_CONDUIT_SPOILT } rk_conduit_reading;

/// A message lasts until the next piece is taken.
rk_conduit_reading rk_conduit_read(rk_conduit *conduit, const uint8_t **message, size_t *size);
void rk_conduit_free(rk_conduit *conduit);
