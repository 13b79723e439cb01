#pragma once
#include <retick/base.h>

// Plays any bytes to a relay and to those who use one, and aborts if that harms an honest pair or makes a transport
// break its contract. A script is a series of messages: a byte of a voice and flags, a byte of size, and so many bytes.

typedef enum mischief_voice {
    ROGUE_HOST,      ///< To the relay, with one honest joiner in its room.
    ROGUE_JOINER,    ///< To the relay, from an honest host's room.
    ROGUE_STRANGER,  ///< To the relay, not having said hello.
    RELAY_TO_HOST,   ///< As a relay that has had a host's hello.
    RELAY_TO_JOINER, ///< Likewise.
    VOICE_COUNT,
} mischief_voice;

enum {
    VOICE_MASK = 7,
    THEN_CLOSES = 16,
    THEN_WAITS = 32,
    IS_PADDED = 64, ///< With 1,195 zeros, which brings it near the limits.
    IS_RELIABLE = 128,
};

/// Returns how many of the script's messages got through to a game.
size_t play_mischief(const uint8_t *script, size_t size);
