#include "net/link/handshake.h"

#include "net/link/problems.h"
#include <sodium.h>
#include <string.h>

typedef enum message_kind { HELLO = 1, OFFER, PROOF, WELCOME, REFUSAL } message_kind;

// Bytes only, so these are the wire's layout on every machine.

/// The same in every version, so that each can tell the other apart.
typedef struct header {
    uint8_t magic[4], version, kind;
} header;

typedef struct hello {
    header header;
    uint8_t guest_key[RK_KEY_SIZE];
} hello;

typedef struct offer {
    header header;
    uint8_t fresh_key[RK_KEY_SIZE], host_key[RK_KEY_SIZE];
    uint8_t has_password, salt[RK_SALT_SIZE];
    uint8_t tag[RK_KEY_SIZE];
} offer;

/// A proof or a welcome.
typedef struct evidence {
    header header;
    uint8_t tag[RK_KEY_SIZE];
} evidence;

typedef struct refusal {
    header header;
    uint8_t reason;
} refusal;

/// What crypto_kx makes of one pair of keys.
typedef struct exchange {
    uint8_t to_host[RK_KEY_SIZE], to_guest[RK_KEY_SIZE];
} exchange;

/// All that the shared key depends on.
typedef struct transcript {
    hello hello;
    offer offer; ///< With a tag of zeros.
    exchange fresh, lasting;
} transcript;

_Static_assert(sizeof(offer) == 119 && sizeof(offer) <= RK_MOST_HANDSHAKE_BYTES, "the longest message");
_Static_assert(RK_KEY_SIZE == crypto_kx_PUBLICKEYBYTES, "a public key");
_Static_assert(RK_KEY_SIZE == crypto_kx_SESSIONKEYBYTES, "a shared key");

static header make_header(message_kind kind) {
    return (header){.magic = {'R', 'T', 'K', 'L'}, .version = RK_LINK_VERSION, .kind = (uint8_t)kind};
}

static rk_handshake_message pack(const void *message, size_t size) {
    rk_handshake_message packed = {.size = size};
    memcpy(packed.bytes, message, size);
    return packed;
}

static bool unpack(const rk_handshake_turn *turn, message_kind kind, void *message, size_t size) {
    const header expected = make_header(kind);
    if (turn->size != size || memcmp(turn->bytes, &expected, sizeof expected) != 0) {
        return false;
    }
    memcpy(message, turn->bytes, size);
    return true;
}

static bool has_other_version(const rk_handshake_turn *turn) {
    const header own = make_header(HELLO);
    return turn->size >= sizeof own && memcmp(turn->bytes, own.magic, sizeof own.magic) == 0 &&
           turn->bytes[offsetof(header, version)] != own.version;
}

/// `password_key` is NULL for what must not depend on it.
static void derive(const rk_handshake *handshake, const char *purpose, const uint8_t *password_key,
                   uint8_t result[RK_KEY_SIZE]) {
    crypto_generichash_state state;
    crypto_generichash_init(&state, handshake->shared, RK_KEY_SIZE, RK_KEY_SIZE);
    crypto_generichash_update(&state, (const uint8_t *)purpose, strlen(purpose) + 1);
    if (password_key != NULL) {
        crypto_generichash_update(&state, password_key, RK_KEY_SIZE);
    }
    crypto_generichash_final(&state, result, RK_KEY_SIZE);
    sodium_memzero(&state, sizeof state);
}

static bool is_derived(const rk_handshake *handshake, const char *purpose, const uint8_t *password_key,
                       const uint8_t tag[RK_KEY_SIZE]) {
    uint8_t expected[RK_KEY_SIZE];
    derive(handshake, purpose, password_key, expected);
    return sodium_memcmp(expected, tag, RK_KEY_SIZE) == 0;
}

static void agree(rk_handshake *handshake, transcript *all) {
    crypto_generichash(handshake->shared, RK_KEY_SIZE, (const uint8_t *)all, sizeof *all, NULL, 0);
    handshake->has_agreed = true;
    sodium_memzero(&all->fresh, sizeof all->fresh);
    sodium_memzero(&all->lasting, sizeof all->lasting);
    sodium_memzero(handshake->secret_key, RK_KEY_SIZE);
}

static void start_cipher(const rk_handshake *handshake, const rk_credentials *credentials, bool is_host,
                         rk_cipher *cipher) {
    *cipher = (rk_cipher){0};
    derive(handshake, "to guest", credentials->password_key, is_host ? cipher->sending_key : cipher->receiving_key);
    derive(handshake, "to host", credentials->password_key, is_host ? cipher->receiving_key : cipher->sending_key);
}

static hello make_hello(const rk_handshake *handshake) {
    hello made = {.header = make_header(HELLO)};
    memcpy(made.guest_key, handshake->public_key, RK_KEY_SIZE);
    return made;
}

rk_handshake_message rk_handshake_hello(rk_handshake *handshake) {
    *handshake = (rk_handshake){0};
    crypto_kx_keypair(handshake->public_key, handshake->secret_key);
    const hello made = make_hello(handshake);
    return pack(&made, sizeof made);
}

rk_handshake_message rk_handshake_refusal(rk_refusal reason) {
    const refusal made = {.header = make_header(REFUSAL), .reason = (uint8_t)reason};
    return pack(&made, sizeof made);
}

static rk_handshake_result refuse(rk_handshake_turn *turn, rk_refusal reason) {
    turn->reply = rk_handshake_refusal(reason);
    return RK_HANDSHAKE_FAILED;
}

static rk_handshake_result answer_hello(rk_handshake *handshake, const rk_credentials *credentials,
                                        rk_handshake_turn *turn) {
    transcript all = {.offer = {.header = make_header(OFFER), .has_password = credentials->has_password}};
    if (!unpack(turn, HELLO, &all.hello, sizeof all.hello)) {
        return refuse(turn, RK_REFUSAL_GARBLED);
    }
    crypto_kx_keypair(all.offer.fresh_key, handshake->secret_key);
    memcpy(all.offer.host_key, credentials->host_key, RK_KEY_SIZE);
    memcpy(all.offer.salt, credentials->salt, RK_SALT_SIZE);
    if (crypto_kx_server_session_keys(all.fresh.to_host, all.fresh.to_guest, all.offer.fresh_key, handshake->secret_key,
                                      all.hello.guest_key) != 0 ||
        crypto_kx_server_session_keys(all.lasting.to_host, all.lasting.to_guest, credentials->host_key,
                                      credentials->host_secret, all.hello.guest_key) != 0) {
        return refuse(turn, RK_REFUSAL_GARBLED);
    }
    agree(handshake, &all);
    // Anyone can ask for an offer, so nothing in it may depend on the password.
    derive(handshake, "offer", NULL, all.offer.tag);
    turn->reply = pack(&all.offer, sizeof all.offer);
    return RK_HANDSHAKE_GOES_ON;
}

rk_handshake_result rk_handshake_as_host(rk_handshake *handshake, const rk_credentials *credentials, bool has_room,
                                         rk_handshake_turn *turn) {
    if (has_other_version(turn)) {
        return refuse(turn, RK_REFUSAL_VERSION);
    }
    if (!has_room) {
        return refuse(turn, RK_REFUSAL_FULL);
    }
    if (!handshake->has_agreed) {
        return answer_hello(handshake, credentials, turn);
    }
    evidence proof;
    if (!unpack(turn, PROOF, &proof, sizeof proof)) {
        return refuse(turn, RK_REFUSAL_GARBLED);
    }
    if (!is_derived(handshake, "proof", credentials->password_key, proof.tag)) {
        return refuse(turn, credentials->has_password ? RK_REFUSAL_PASSWORD : RK_REFUSAL_GARBLED);
    }
    evidence welcome = {.header = make_header(WELCOME)};
    derive(handshake, "welcome", credentials->password_key, welcome.tag);
    turn->reply = pack(&welcome, sizeof welcome);
    start_cipher(handshake, credentials, true, turn->cipher);
    return RK_HANDSHAKE_DONE;
}

void rk_problem_garbled(rk_error *err) {
    rk_fail(err, RK_CODE_GARBLED, (rk_place){0},
            "a message was changed on its way, or the other side is not a Retick game; check the address and join "
            "again, from another network if it keeps happening");
}

void rk_problem_unfinished(rk_error *err) {
    rk_fail(err, RK_CODE_HANDSHAKE_UNFINISHED, (rk_place){0},
            "the host answered but did not finish letting you in; check the address and your connection, then try "
            "again");
}

static void explain_refusal(uint8_t reason, rk_error *err) {
    if (reason == RK_REFUSAL_FULL) {
        rk_problem_full(err);
    } else if (reason == RK_REFUSAL_PASSWORD) {
        rk_fail(err, RK_CODE_WRONG_PASSWORD, (rk_place){0}, "the password is wrong; ask the host for it and try again");
    } else if (reason == RK_REFUSAL_TOO_SLOW) {
        rk_problem_unfinished(err);
    } else {
        rk_problem_garbled(err);
    }
}

static bool accept_terms(rk_credentials *credentials, const offer *offered, rk_error *err) {
    if (credentials->is_pinned && sodium_memcmp(credentials->host_key, offered->host_key, RK_KEY_SIZE) != 0) {
        char text[RK_KEY_TEXT_SIZE];
        rk_key_to_text(offered->host_key, text);
        return rk_fail(err, RK_CODE_OTHER_HOST_KEY, (rk_place){0},
                       "the host's key is %s, not the pinned one, so it may be an impostor; check the address, and ask "
                       "its owner whether the key has changed",
                       text);
    }
    if (offered->has_password && !credentials->has_password) {
        return rk_fail(err, RK_CODE_PASSWORD_NEEDED, (rk_place){0},
                       "this game needs a password; ask the host for it and join again");
    }
    // Going on would let an impostor in by saying that it needs none.
    if (!offered->has_password && credentials->has_password) {
        return rk_fail(err, RK_CODE_PASSWORD_UNWANTED, (rk_place){0},
                       "this game has no password, so it may not be the one you mean; check the address, or join "
                       "without a password");
    }
    memcpy(credentials->host_key, offered->host_key, RK_KEY_SIZE);
    memcpy(credentials->salt, offered->salt, RK_SALT_SIZE);
    return rk_credentials_stretch(credentials, err);
}

static bool check_offer(rk_handshake *handshake, const offer *offered) {
    transcript all = {.hello = make_hello(handshake), .offer = *offered};
    memset(all.offer.tag, 0, RK_KEY_SIZE);
    if (crypto_kx_client_session_keys(all.fresh.to_guest, all.fresh.to_host, handshake->public_key,
                                      handshake->secret_key, offered->fresh_key) != 0 ||
        crypto_kx_client_session_keys(all.lasting.to_guest, all.lasting.to_host, handshake->public_key,
                                      handshake->secret_key, offered->host_key) != 0) {
        return false;
    }
    agree(handshake, &all);
    return is_derived(handshake, "offer", NULL, offered->tag);
}

rk_handshake_result rk_handshake_as_guest(rk_handshake *handshake, rk_credentials *credentials, rk_handshake_turn *turn,
                                          rk_error *err) {
    if (has_other_version(turn)) {
        const unsigned version = turn->bytes[offsetof(header, version)];
        rk_fail(err, RK_CODE_OTHER_PROTOCOL, (rk_place){0},
                "the host speaks version %u of the network protocol, and this game version %d; %s", version,
                RK_LINK_VERSION, version > RK_LINK_VERSION ? "update your game" : "ask the host to update theirs");
        return RK_HANDSHAKE_FAILED;
    }
    refusal refused;
    if (unpack(turn, REFUSAL, &refused, sizeof refused)) {
        explain_refusal(refused.reason, err);
        return RK_HANDSHAKE_FAILED;
    }
    offer offered;
    if (!handshake->has_agreed && unpack(turn, OFFER, &offered, sizeof offered) && check_offer(handshake, &offered)) {
        if (!accept_terms(credentials, &offered, err)) {
            return RK_HANDSHAKE_FAILED;
        }
        evidence proof = {.header = make_header(PROOF)};
        derive(handshake, "proof", credentials->password_key, proof.tag);
        turn->reply = pack(&proof, sizeof proof);
        return RK_HANDSHAKE_GOES_ON;
    }
    evidence welcome;
    if (handshake->has_agreed && unpack(turn, WELCOME, &welcome, sizeof welcome) &&
        is_derived(handshake, "welcome", credentials->password_key, welcome.tag)) {
        start_cipher(handshake, credentials, false, turn->cipher);
        return RK_HANDSHAKE_DONE;
    }
    rk_problem_garbled(err);
    return RK_HANDSHAKE_FAILED;
}
