#include "net/link/cipher.h"

#include <sodium.h>

#define NONCE_SIZE crypto_aead_chacha20poly1305_ietf_NPUBBYTES
/// A datagram carries only the low bytes of its number.
#define NUMBER_SIZE 3
#define NUMBER_RANGE (UINT64_C(1) << (8 * NUMBER_SIZE))

_Static_assert(RK_KEY_SIZE == crypto_aead_chacha20poly1305_ietf_KEYBYTES, "a key");
_Static_assert(RK_RELIABLE_OVERHEAD == crypto_aead_chacha20poly1305_ietf_ABYTES, "a tag");
_Static_assert(RK_DATAGRAM_OVERHEAD == RK_RELIABLE_OVERHEAD + NUMBER_SIZE, "a tag and a number");

typedef struct nonce {
    uint8_t bytes[NONCE_SIZE];
} nonce;

static nonce make_nonce(uint64_t number, bool is_reliable) {
    nonce made = {.bytes[NONCE_SIZE - 1] = is_reliable};
    for (size_t i = 0; i < sizeof number; i++) {
        made.bytes[i] = (uint8_t)(number >> (8 * i));
    }
    return made;
}

size_t rk_cipher_seal(rk_cipher *cipher, const uint8_t *plain, size_t size, bool is_reliable, uint8_t *sealed) {
    const nonce once = make_nonce(is_reliable ? cipher->reliable_sent++ : cipher->datagrams_sent++, is_reliable);
    const size_t start = is_reliable ? 0 : NUMBER_SIZE;
    for (size_t i = 0; i < start; i++) {
        sealed[i] = once.bytes[i];
    }
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed + start, NULL, plain, size, NULL, 0, NULL, once.bytes,
                                              cipher->sending_key);
    return start + size + RK_RELIABLE_OVERHEAD;
}

static bool decrypt(const rk_cipher *cipher, nonce once, const uint8_t *sealed, size_t size, uint8_t *plain) {
    return crypto_aead_chacha20poly1305_ietf_decrypt(plain, NULL, NULL, sealed, size, NULL, 0, once.bytes,
                                                     cipher->receiving_key) == 0;
}

/// The first number with these low bytes that is not behind the window. For an older datagram that is the wrong one,
/// and so its tag fails.
static uint64_t read_number(const rk_cipher *cipher, const uint8_t *sealed) {
    uint64_t low = 0;
    for (size_t i = 0; i < NUMBER_SIZE; i++) {
        low |= (uint64_t)sealed[i] << (8 * i);
    }
    const uint64_t oldest = cipher->next_datagram > RK_REPLAY_WINDOW ? cipher->next_datagram - RK_REPLAY_WINDOW : 0;
    return oldest + (low - oldest) % NUMBER_RANGE;
}

static uint64_t *word_of(rk_cipher *cipher, uint64_t number) {
    return &cipher->seen[number % RK_REPLAY_WINDOW / 64];
}

static uint64_t bit_of(uint64_t number) {
    return UINT64_C(1) << (number % 64);
}

static void mark_seen(rk_cipher *cipher, uint64_t number) {
    const uint64_t next = cipher->next_datagram;
    for (uint64_t skipped = next; skipped < number && skipped < next + RK_REPLAY_WINDOW; skipped++) {
        *word_of(cipher, skipped) &= ~bit_of(skipped);
    }
    *word_of(cipher, number) |= bit_of(number);
    cipher->next_datagram = number < next ? next : number + 1;
}

bool rk_cipher_open(rk_cipher *cipher, const uint8_t *sealed, size_t *size, bool is_reliable, uint8_t *plain) {
    const size_t overhead = is_reliable ? RK_RELIABLE_OVERHEAD : RK_DATAGRAM_OVERHEAD;
    if (*size < overhead) {
        return false;
    }
    if (is_reliable) {
        if (!decrypt(cipher, make_nonce(cipher->reliable_received, true), sealed, *size, plain)) {
            return false;
        }
        cipher->reliable_received++;
    } else {
        const uint64_t number = read_number(cipher, sealed);
        const bool was_seen = number < cipher->next_datagram && (*word_of(cipher, number) & bit_of(number)) != 0;
        if (was_seen || !decrypt(cipher, make_nonce(number, false), sealed + NUMBER_SIZE, *size - NUMBER_SIZE, plain)) {
            return false;
        }
        mark_seen(cipher, number);
    }
    *size -= overhead;
    return true;
}
