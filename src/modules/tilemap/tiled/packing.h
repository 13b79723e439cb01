#pragma once
#include "base/text.h"

/// Appends the bytes that `text` encodes, skipping white space. Returns NULL, or the first character that is wrong.
const char *rk_base64_decode(const char *text, rk_text *bytes);

typedef enum rk_compression {
    RK_COMPRESSION_NONE,
    RK_COMPRESSION_ZLIB,
    RK_COMPRESSION_GZIP,
    RK_COMPRESSION_ZSTD
} rk_compression;

/// Replaces `bytes` with what they unpack to, but stops soon after `limit` bytes, so a count above `limit` means only
/// that there are too many. Returns NULL, or what is wrong with the data.
const char *rk_decompress(rk_compression compression, rk_text *bytes, size_t limit);

void rk_base64_encode(const rk_text *bytes, rk_text *out);
/// Replaces `bytes` with their packed form. A `level` that the method lacks means its usual one.
void rk_compress(rk_compression compression, rk_text *bytes, int level);
