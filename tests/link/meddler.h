#pragma once
#include <retick/base.h>

typedef struct meddling_outcome {
    uint32_t connected, messages, problems; ///< Of both sides together.
} meddling_outcome;

/// Has a guest and a host shake hands and talk, while `script` says what befalls each message. Ends the process if
/// either is given anything but what the other sent, once, and in order if it was reliable.
meddling_outcome meddle_with_link(const uint8_t *script, size_t size);
