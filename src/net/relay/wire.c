#include "net/relay/wire.h"

#include "base/bytes.h"
#include "base/check.h"
#include "base/os/random.h"

// No vowels, so that a code spells no word and has no I or O to take for a digit.
static const char code_letters[] = "BCDFGHJKLMNPQRSTVWXZ";
#define LETTER_COUNT (sizeof code_letters - 1)
#define CODE_COUNT UINT64_C(25600000000) // LETTER_COUNT to the power of RK_JOIN_CODE_LENGTH.

static bool travels_reliably(rk_frame_kind kind) {
    return kind != RK_FRAME_DATAGRAM && kind != RK_FRAME_HEARTBEAT;
}

static void read_body(rk_reader *reader, rk_frame *frame) {
    switch (frame->kind) {
    case RK_FRAME_HELLO:
        frame->code = rk_take_uint(reader, 8);
        frame->most_joiners = (uint32_t)rk_take_uint(reader, 4);
        frame->timeout_ms = (uint32_t)rk_take_uint(reader, 4);
        rk_reader_expect(reader, frame->peer == RK_RELAY_VERSION);
        break;
    case RK_FRAME_CLOSE:
        frame->reason = (rk_close_reason)rk_take_uint(reader, 1);
        rk_reader_expect(reader, frame->reason < RK_CLOSE_REASON_COUNT);
        break;
    case RK_FRAME_ROOM:
        frame->code = rk_take_uint(reader, 8);
        rk_reader_expect(reader, frame->code >= 1 && frame->code <= CODE_COUNT);
        break;
    case RK_FRAME_RECEIPT:
        frame->pieces = (uint32_t)rk_take_uint(reader, 1);
        rk_reader_expect(reader, frame->pieces >= 1);
        break;
    case RK_FRAME_PIECE:
    case RK_FRAME_DATAGRAM:
        frame->size = reader->left;
        frame->bytes = rk_take_bytes(reader, frame->size);
        rk_reader_expect(reader, frame->kind == RK_FRAME_DATAGRAM
                                     ? frame->size <= RK_MAX_RELAYED_DATAGRAM
                                     : frame->size >= 1 && frame->size <= RK_MAX_PIECE_SIZE);
        break;
    case RK_FRAME_JOINED:
    case RK_FRAME_HEARTBEAT:
        break;
    default:
        rk_reader_expect(reader, false);
    }
}

bool rk_frame_read(const rk_transport_event *message, rk_frame *frame) {
    rk_reader reader = {.at = message->bytes, .left = message->size};
    *frame = (rk_frame){.kind = (rk_frame_kind)rk_take_uint(&reader, 1)};
    frame->peer = (uint32_t)rk_take_uint(&reader, 4);
    read_body(&reader, frame);
    return rk_reader_expect(&reader, reader.left == 0 && message->is_reliable == travels_reliably(frame->kind));
}

// A frame is written on the stack, as a relay writes one for each that it reads.
static uint8_t *put(uint8_t *at, uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++) {
        at[i] = (uint8_t)(value >> 8 * i);
    }
    return at + size;
}

static uint8_t *put_body(uint8_t *at, const rk_frame *frame) {
    switch (frame->kind) {
    case RK_FRAME_HELLO:
        at = put(at, frame->code, 8);
        at = put(at, frame->most_joiners, 4);
        return put(at, frame->timeout_ms, 4);
    case RK_FRAME_CLOSE:
        return put(at, frame->reason, 1);
    case RK_FRAME_ROOM:
        return put(at, frame->code, 8);
    case RK_FRAME_RECEIPT:
        return put(at, frame->pieces, 1);
    default:
        RK_ASSERT(frame->size <= RK_MAX_RELAYED_DATAGRAM);
        if (frame->size > 0) {
            memcpy(at, frame->bytes, frame->size);
        }
        return at + frame->size;
    }
}

void rk_frame_send(rk_transport *transport, uint32_t to, const rk_frame *frame) {
    uint8_t bytes[RK_MAX_DATAGRAM_SIZE];
    uint8_t *at = put(bytes, frame->kind, 1);
    at = put(at, frame->peer, 4);
    at = put_body(at, frame);
    transport->send(transport, to, bytes, (size_t)(at - bytes), travels_reliably(frame->kind));
}

uint64_t rk_join_code_draw(void) {
    return 1 + rk_random_bits() % CODE_COUNT;
}

void rk_join_code_format(uint64_t code, char text[RK_JOIN_CODE_LENGTH + 1]) {
    uint64_t digits = code - 1;
    for (size_t i = RK_JOIN_CODE_LENGTH; i-- > 0; digits /= LETTER_COUNT) {
        text[i] = code_letters[digits % LETTER_COUNT];
    }
    text[RK_JOIN_CODE_LENGTH] = '\0';
}

uint64_t rk_join_code_parse(const char *text, size_t size) {
    uint64_t digits = 0;
    size_t length = 0;
    for (size_t i = 0; i < size; i++) {
        if (text[i] == ' ' || text[i] == '-') {
            continue;
        }
        const char *letter = memchr(code_letters, rk_ascii_upper(text[i]), LETTER_COUNT);
        if (letter == NULL) {
            return 0;
        }
        digits = digits * LETTER_COUNT + (uint64_t)(letter - code_letters);
        length++;
    }
    return length == RK_JOIN_CODE_LENGTH ? digits + 1 : 0;
}
