#pragma once
#include <retick/transport.h>

// What a relay and those who use it say to each other. docs/relay.md lays the frames out.

#define RK_FRAME_HEADER_SIZE 5
/// A larger datagram is lost.
#define RK_MAX_RELAYED_DATAGRAM (RK_MAX_DATAGRAM_SIZE - RK_FRAME_HEADER_SIZE)
#define RK_MAX_PIECE_SIZE 1200
/// How many pieces may be on their way from one end to another without a receipt.
#define RK_PIECE_WINDOW 64
#define RK_JOIN_CODE_LENGTH 8
/// What a joiner calls the host.
#define RK_HOST_PEER 1

typedef enum rk_frame_kind {
    RK_FRAME_HELLO = 0x52, ///< To the relay, first of all. `peer` is the protocol's version.
    RK_FRAME_CLOSE,        ///< Ends `peer`, or everything if that is 0. Every version keeps these first two.
    RK_FRAME_ROOM,         ///< To a host: its code.
    RK_FRAME_JOINED,       ///< To a host and its new joiner.
    RK_FRAME_PIECE,        ///< The next bytes of the stream of reliable messages.
    RK_FRAME_RECEIPT,      ///< So many more pieces have reached the far end.
    RK_FRAME_DATAGRAM,
    RK_FRAME_HEARTBEAT, ///< To the relay, from one who has nothing else to send.
} rk_frame_kind;

#define RK_RELAY_VERSION 1

typedef enum rk_close_reason {
    RK_CLOSE_LEFT,
    RK_CLOSE_MISUNDERSTOOD,
    RK_CLOSE_RELAY_FULL,
    RK_CLOSE_UNKNOWN_CODE,
    RK_CLOSE_ROOM_FULL,
    RK_CLOSE_HOST_LEFT,
    RK_CLOSE_HOST_SILENT,
    RK_CLOSE_JOINER_SILENT,
    RK_CLOSE_TOO_SLOW,
    RK_CLOSE_REASON_COUNT,
} rk_close_reason;

typedef struct rk_frame {
    rk_frame_kind kind;
    uint32_t peer; ///< The far end, as the host or the joiner on this connection calls it.

    uint64_t code;          ///< A room's, and a joiner's hello. A host's hello has 0.
    uint32_t most_joiners;  ///< A host's hello.
    uint32_t timeout_ms;    ///< A hello: how long the far end may be silent.
    rk_close_reason reason; ///< A close.
    uint32_t pieces;        ///< A receipt.
    const uint8_t *bytes;   ///< A piece or a datagram.
    size_t size;
} rk_frame;

/// Returns false unless the message is a whole frame, sent as reliably as its kind must be. `bytes` point into it.
bool rk_frame_read(const rk_transport_event *message, rk_frame *frame);
void rk_frame_send(rk_transport *transport, uint32_t to, const rk_frame *frame);

/// A code is a number from 1 up, which people pass on as letters.
uint64_t rk_join_code_draw(void);
void rk_join_code_format(uint64_t code, char text[RK_JOIN_CODE_LENGTH + 1]);
/// Takes either case, and passes over spaces and hyphens. Returns 0 for what is no code.
uint64_t rk_join_code_parse(const char *text, size_t size);
