#pragma once
#include <retick/base.h>

// The messages of a connection once its handshake is over. docs/transports.md has the format.

#define RK_KEY_SIZE 32
#define RK_RELIABLE_OVERHEAD 16
#define RK_DATAGRAM_OVERHEAD 19
/// A datagram is refused once so many later ones have been sent and one of them has arrived.
#define RK_REPLAY_WINDOW 1024

/// Zero it, and set the keys.
typedef struct rk_cipher {
    uint8_t sending_key[RK_KEY_SIZE], receiving_key[RK_KEY_SIZE];
    uint64_t reliable_sent, reliable_received;
    uint64_t datagrams_sent, next_datagram;
    uint64_t seen[RK_REPLAY_WINDOW / 64]; ///< A bit for each number before `next_datagram`, in a ring.
} rk_cipher;

/// `sealed` needs room for the overhead. Returns its size.
size_t rk_cipher_seal(rk_cipher *cipher, const uint8_t *plain, size_t size, bool is_reliable, uint8_t *sealed);
/// `plain` needs room for `*size`, which becomes its size. Returns false, and changes nothing, for a message that is
/// forged, changed, doubled or out of turn.
bool rk_cipher_open(rk_cipher *cipher, const uint8_t *sealed, size_t *size, bool is_reliable, uint8_t *plain);
