#include "net/relay/conduit.h"

#include "base/bytes.h"

enum { LENGTH_SIZE = 4 };

static size_t size_of(const rk_byte_queue *queue) {
    return queue->bytes.count - queue->taken;
}

static const uint8_t *take(rk_byte_queue *queue, size_t size) {
    const uint8_t *front = (const uint8_t *)queue->bytes.items + queue->taken;
    queue->taken += size;
    return front;
}

// Only once half is taken, so that each byte moves once on average.
static void drop_what_is_taken(rk_byte_queue *queue) {
    if (queue->taken >= size_of(queue)) {
        rk_array_remove(&queue->bytes, 0, queue->taken);
        queue->taken = 0;
    }
}

void rk_conduit_write(rk_conduit *conduit, const uint8_t *message, size_t size) {
    drop_what_is_taken(&conduit->outgoing);
    rk_put_uint(&conduit->outgoing.bytes, size, LENGTH_SIZE);
    if (size > 0) {
        rk_text_append_bytes(&conduit->outgoing.bytes, message, size);
    }
    conduit->backlog += LENGTH_SIZE + size;
}

bool rk_conduit_next_piece(rk_conduit *conduit, uint32_t window, rk_frame *piece) {
    const size_t waiting = size_of(&conduit->outgoing);
    if (waiting == 0 || conduit->pieces_sent - conduit->pieces_receipted >= window) {
        return false;
    }
    const size_t size = waiting < RK_MAX_PIECE_SIZE ? waiting : RK_MAX_PIECE_SIZE;
    conduit->piece_sizes[conduit->pieces_sent++ % RK_PIECE_WINDOW] = (uint16_t)size;
    *piece = (rk_frame){.kind = RK_FRAME_PIECE, .bytes = take(&conduit->outgoing, size), .size = size};
    return true;
}

bool rk_conduit_take_receipt(rk_conduit *conduit, uint32_t pieces) {
    if (pieces > conduit->pieces_sent - conduit->pieces_receipted) {
        return false;
    }
    for (uint32_t i = 0; i < pieces; i++) {
        conduit->backlog -= conduit->piece_sizes[conduit->pieces_receipted++ % RK_PIECE_WINDOW];
    }
    return true;
}

void rk_conduit_take_piece(rk_conduit *conduit, const rk_frame *piece) {
    drop_what_is_taken(&conduit->incoming);
    rk_text_append_bytes(&conduit->incoming.bytes, piece->bytes, piece->size);
    conduit->receipts_owed++;
}

rk_conduit_reading rk_conduit_read(rk_conduit *conduit, const uint8_t **message, size_t *size) {
    rk_byte_queue *incoming = &conduit->incoming;
    if (size_of(incoming) < LENGTH_SIZE) {
        return RK_CONDUIT_NOTHING;
    }
    rk_reader reader = {.at = take(incoming, 0), .left = size_of(incoming)};
    *size = rk_take_uint(&reader, LENGTH_SIZE);
    if (*size > RK_MAX_MESSAGE_SIZE) {
        return RK_CONDUIT_SPOILT;
    }
    if (*size > reader.left) {
        return RK_CONDUIT_NOTHING;
    }
    *message = take(incoming, LENGTH_SIZE + *size) + LENGTH_SIZE;
    return RK_CONDUIT_MESSAGE;
}

void rk_conduit_free(rk_conduit *conduit) {
    rk_array_free(&conduit->outgoing.bytes);
    rk_array_free(&conduit->incoming.bytes);
}
