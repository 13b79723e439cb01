#pragma once
#include "net/link/credentials.h"

// Hello, offer, proof, welcome: how a guest and a host come to share keys. docs/transports.md has the format.

#define RK_LINK_VERSION 1
#define RK_MOST_HANDSHAKE_BYTES 128

typedef struct rk_handshake_message {
    uint8_t bytes[RK_MOST_HANDSHAKE_BYTES];
    size_t size; ///< 0 if there is none to send.
} rk_handshake_message;

/// A host's starts zeroed. Wipe it when it is over: whoever has it can read the connection.
typedef struct rk_handshake {
    bool has_agreed; ///< On `shared`.
    uint8_t public_key[RK_KEY_SIZE], secret_key[RK_KEY_SIZE];
    uint8_t shared[RK_KEY_SIZE];
} rk_handshake;

typedef enum rk_handshake_result { RK_HANDSHAKE_GOES_ON, RK_HANDSHAKE_DONE, RK_HANDSHAKE_FAILED } rk_handshake_result;

typedef enum rk_refusal {
    RK_REFUSAL_VERSION = 1,
    RK_REFUSAL_FULL,
    RK_REFUSAL_PASSWORD,
    RK_REFUSAL_GARBLED,
    RK_REFUSAL_TOO_SLOW,
} rk_refusal;

/// One turn of a handshake: what came, and what goes back. `cipher` is set when it is done.
typedef struct rk_handshake_turn {
    const uint8_t *bytes;
    size_t size;
    rk_handshake_message reply;
    rk_cipher *cipher;
} rk_handshake_turn;

rk_handshake_message rk_handshake_hello(rk_handshake *handshake);
rk_handshake_message rk_handshake_refusal(rk_refusal reason);
rk_handshake_result rk_handshake_as_guest(rk_handshake *handshake, rk_credentials *credentials, rk_handshake_turn *turn,
                                          rk_error *err);
/// After a failure the reply says why, and the connection must get no other turn: that would be another guess.
rk_handshake_result rk_handshake_as_host(rk_handshake *handshake, const rk_credentials *credentials, bool has_room,
                                         rk_handshake_turn *turn);
void rk_problem_garbled(rk_error *err);
void rk_problem_unfinished(rk_error *err);
