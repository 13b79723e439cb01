#include "modules/tilemap/tiled/packing.h"

#include "base/check.h"
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#define CUT_SHORT "it is cut short"
/// The largest window, with zlib or gzip told apart by the header as Tiled does.
#define ANY_DEFLATE_HEADER (15 + 32)
#define ZLIB_HEADER 15
#define GZIP_HEADER (15 + 16)
#define USUAL_MEMORY_LEVEL 8

static int digit_of(char character) {
    if (character >= 'A' && character <= 'Z') {
        return character - 'A';
    }
    if (character >= 'a' && character <= 'z') {
        return character - 'a' + 26;
    }
    if (character >= '0' && character <= '9') {
        return character - '0' + 52;
    }
    return character == '+' ? 62 : character == '/' ? 63 : -1;
}

const char *rk_base64_decode(const char *text, rk_text *bytes) {
    rk_array_reserve(bytes, bytes->count + strlen(text) / 4 * 3 + 4);
    uint32_t bits = 0;
    uint32_t bit_count = 0;
    bool padded = false;
    for (; *text != '\0'; text++) {
        const int digit = digit_of(*text);
        if (digit < 0 && strchr("= \t\r\n", *text) != NULL) {
            padded |= *text == '=';
            continue;
        }
        if (digit < 0 || padded) {
            return text;
        }
        bits = bits << 6 | (uint32_t)digit;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes->items[bytes->count++] = (char)(bits >> bit_count);
        }
    }
    return NULL;
}

static const char *unpack_deflate(const rk_text *packed, rk_text *bytes, size_t room) {
    z_stream stream = {.next_in = (Bytef *)packed->items,
                       .avail_in = (uInt)packed->count,
                       .next_out = (Bytef *)bytes->items,
                       .avail_out = (uInt)room};
    const int started = inflateInit2(&stream, ANY_DEFLATE_HEADER);
    RK_ASSERT(started == Z_OK);
    const int status = inflate(&stream, Z_FINISH);
    bytes->count = stream.total_out;
    const char *problem = NULL;
    if (status != Z_STREAM_END && bytes->count < room) {
        problem = stream.msg != NULL ? stream.msg : CUT_SHORT;
    }
    inflateEnd(&stream);
    return problem;
}

static const char *unpack_zstd(const rk_text *packed, rk_text *bytes, size_t room) {
    const size_t size = ZSTD_decompress(bytes->items, room, packed->items, packed->count);
    switch (ZSTD_getErrorCode(size)) {
    case ZSTD_error_no_error:
        bytes->count = size;
        return NULL;
    case ZSTD_error_dstSize_tooSmall:
        bytes->count = room;
        return NULL;
    case ZSTD_error_srcSize_wrong:
        return CUT_SHORT;
    default:
        return ZSTD_getErrorName(size);
    }
}

const char *rk_decompress(rk_compression compression, rk_text *bytes, size_t limit) {
    if (compression == RK_COMPRESSION_NONE) {
        return NULL;
    }
    rk_text packed = *bytes;
    *bytes = (rk_text){0};
    const size_t room = limit + 1;
    rk_array_reserve(bytes, room);
    const char *problem = (compression == RK_COMPRESSION_ZSTD ? unpack_zstd : unpack_deflate)(&packed, bytes, room);
    rk_array_free(&packed);
    return problem;
}

void rk_base64_encode(const rk_text *bytes, rk_text *out) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < bytes->count; at += 3) {
        const size_t count = bytes->count - at < 3 ? bytes->count - at : 3;
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++) {
            bits |= (uint32_t)(uint8_t)bytes->items[at + i] << (16 - 8 * i);
        }
        char group[] = {'=', '=', '=', '='};
        for (size_t i = 0; i <= count; i++) {
            group[i] = digits[bits >> (18 - 6 * i) & 63];
        }
        rk_text_append_bytes(out, group, sizeof group);
    }
}

static void pack_deflate(const rk_text *plain, rk_text *bytes, int header, int level) {
    z_stream stream = {.next_in = (Bytef *)plain->items, .avail_in = (uInt)plain->count};
    const int started = deflateInit2(&stream, level >= 0 && level <= Z_BEST_COMPRESSION ? level : Z_DEFAULT_COMPRESSION,
                                     Z_DEFLATED, header, USUAL_MEMORY_LEVEL, Z_DEFAULT_STRATEGY);
    RK_ASSERT(started == Z_OK);
    stream.avail_out = (uInt)deflateBound(&stream, (uLong)plain->count);
    rk_array_reserve(bytes, stream.avail_out);
    stream.next_out = (Bytef *)bytes->items;
    const int status = deflate(&stream, Z_FINISH);
    RK_ASSERT(status == Z_STREAM_END);
    bytes->count = stream.total_out;
    deflateEnd(&stream);
}

void rk_compress(rk_compression compression, rk_text *bytes, int level) {
    if (compression == RK_COMPRESSION_NONE) {
        return;
    }
    rk_text plain = *bytes;
    *bytes = (rk_text){0};
    if (compression == RK_COMPRESSION_ZSTD) {
        rk_array_reserve(bytes, ZSTD_compressBound(plain.count));
        bytes->count = ZSTD_compress(bytes->items, bytes->capacity, plain.items, plain.count, level > 0 ? level : 0);
        RK_ASSERT(!ZSTD_isError(bytes->count));
    } else {
        pack_deflate(&plain, bytes, compression == RK_COMPRESSION_GZIP ? GZIP_HEADER : ZLIB_HEADER, level);
    }
    rk_array_free(&plain);
}
