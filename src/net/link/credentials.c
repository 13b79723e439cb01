#include "net/link/credentials.h"

#include "base/os/file.h"
#include "net/link/problems.h"
#include <sodium.h>

/// So that nobody takes the file's text for the key to pass on.
#define SECRET_LABEL "retick-secret-key"
#define SPACE " \t\r\n"
// Part of the protocol: a peer that could name the price would choose it. They are libsodium's "interactive" limits.
#define ARGON2_PASSES 2
#define ARGON2_MEMORY ((size_t)64 << 20)

_Static_assert(RK_SALT_SIZE == crypto_pwhash_SALTBYTES, "a salt");
_Static_assert(RK_KEY_TEXT_SIZE == 2 * RK_KEY_SIZE + 1, "a key in hexadecimal");

static bool is_given(const char *text) {
    return text != NULL && text[0] != '\0';
}

void rk_key_to_text(const uint8_t key[RK_KEY_SIZE], char text[RK_KEY_TEXT_SIZE]) {
    sodium_bin2hex(text, RK_KEY_TEXT_SIZE, key, RK_KEY_SIZE);
}

static bool parse_key(const char *text, uint8_t key[RK_KEY_SIZE]) {
    size_t size = 0;
    return sodium_hex2bin(key, RK_KEY_SIZE, text, strlen(text), SPACE, &size, NULL) == 0 && size == RK_KEY_SIZE;
}

static bool read_secret(const char *path, uint8_t secret[RK_KEY_SIZE], rk_error *err) {
    rk_text text = {0};
    if (!rk_read_text_file(path, &text, err)) {
        return false;
    }
    const char *start = rk_text_string(&text) + strspn(rk_text_string(&text), SPACE);
    const bool is_key = rk_starts_with(start, SECRET_LABEL) && parse_key(start + strlen(SECRET_LABEL), secret);
    if (text.count > 0) {
        sodium_memzero(text.items, text.count);
    }
    rk_array_free(&text);
    return is_key || rk_fail(err, RK_CODE_BAD_KEY, (rk_place){path},
                             "this is not a host's secret key; restore the file, or name one that does not exist to "
                             "have a new key made");
}

static bool write_secret(const char *path, const uint8_t secret[RK_KEY_SIZE], rk_error *err) {
    char line[sizeof SECRET_LABEL + RK_KEY_TEXT_SIZE] = SECRET_LABEL " ";
    rk_key_to_text(secret, line + sizeof SECRET_LABEL);
    line[sizeof line - 1] = '\n';
    const bool is_written = rk_create_private_file(path, line, sizeof line, err);
    sodium_memzero(line, sizeof line);
    return is_written;
}

static bool find_host_key(rk_credentials *credentials, const char *path, rk_error *err) {
    crypto_kx_keypair(credentials->host_key, credentials->host_secret);
    if (!is_given(path)) {
        return true;
    }
    // Writing comes first and never replaces, so that servers which start together end up with one key.
    if (write_secret(path, credentials->host_secret, err)) {
        return true;
    }
    return rk_path_kind_of(path) != RK_PATH_MISSING && read_secret(path, credentials->host_secret, err) &&
           crypto_scalarmult_base(credentials->host_key, credentials->host_secret) == 0;
}

bool rk_credentials_make(rk_credentials *credentials, const rk_link_desc *desc, rk_error *err) {
    *credentials = (rk_credentials){.has_password = is_given(desc->password)};
    if (sodium_init() < 0) {
        return rk_fail(err, RK_CODE_NO_NETWORK, (rk_place){0}, "libsodium cannot start; install it again");
    }
    credentials->password = credentials->has_password ? rk_copy_string(desc->password) : NULL;
    if (desc->listens) {
        randombytes_buf(credentials->salt, RK_SALT_SIZE);
        return find_host_key(credentials, desc->key_file, err) && rk_credentials_stretch(credentials, err);
    }
    credentials->is_pinned = is_given(desc->pinned_key);
    if (credentials->is_pinned && !parse_key(desc->pinned_key, credentials->host_key)) {
        return rk_fail(err, RK_CODE_BAD_KEY, (rk_place){0},
                       "the pinned key is not 64 hexadecimal digits; copy the host's public key again, whole");
    }
    return true;
}

static void forget_password(rk_credentials *credentials) {
    if (credentials->password != NULL) {
        sodium_memzero(credentials->password, strlen(credentials->password));
    }
    free(credentials->password);
    credentials->password = NULL;
}

bool rk_credentials_stretch(rk_credentials *credentials, rk_error *err) {
    if (credentials->password == NULL) {
        return true;
    }
    if (crypto_pwhash(credentials->password_key, RK_KEY_SIZE, credentials->password, strlen(credentials->password),
                      credentials->salt, ARGON2_PASSES, ARGON2_MEMORY, crypto_pwhash_ALG_ARGON2ID13) != 0) {
        return rk_fail(err, RK_CODE_NO_NETWORK, (rk_place){0},
                       "a password needs %zu MiB of free memory; close other programs and try again",
                       ARGON2_MEMORY >> 20);
    }
    forget_password(credentials);
    return true;
}

void rk_credentials_wipe(rk_credentials *credentials) {
    forget_password(credentials);
    sodium_memzero(credentials, sizeof *credentials);
}
