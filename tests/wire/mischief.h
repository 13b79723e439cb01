#pragma once
#include <stddef.h>
#include <stdint.h>

// Each plays a match by a script, and aborts if an honest guest comes to harm or a client holds what it must not.

typedef struct mischief_tally {
    uint32_t taken, refused; ///< Forged messages that left their connection open, and that ended it.
} mischief_tally;

/// Some guests forge what they send.
mischief_tally mislead_authority(const uint8_t *script, size_t size);
/// What some guests receive is forged.
mischief_tally mislead_clients(const uint8_t *script, size_t size);
