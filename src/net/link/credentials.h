#pragma once
#include "net/link/cipher.h"
#include "net/link/link.h"

#define RK_SALT_SIZE 16

/// What one side brings to all its handshakes.
typedef struct rk_credentials {
    /// One that connects has this once it is connected, and before that if it is pinned.
    uint8_t host_key[RK_KEY_SIZE];
    bool is_pinned;
    uint8_t host_secret[RK_KEY_SIZE];

    bool has_password;
    char *password; ///< Until it is stretched.
    uint8_t salt[RK_SALT_SIZE];
    uint8_t password_key[RK_KEY_SIZE]; ///< Zeros without a password.
} rk_credentials;

/// A host stretches its password here. Wipe them, also after a failure.
bool rk_credentials_make(rk_credentials *credentials, const rk_link_desc *desc, rk_error *err);
/// Turns the password and the salt into `password_key`, slowly on purpose.
bool rk_credentials_stretch(rk_credentials *credentials, rk_error *err);
void rk_credentials_wipe(rk_credentials *credentials);
void rk_key_to_text(const uint8_t key[RK_KEY_SIZE], char text[RK_KEY_TEXT_SIZE]);
