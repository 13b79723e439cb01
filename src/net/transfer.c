#include "net/transfer.h"

#include "base/check.h"
#include <zstd.h>

enum { PART_SIZE = 65536, LEVEL = 1, PLANES = 4 };

void rk_shared_state_release(rk_shared_state *state) {
    if (state != NULL && --state->references == 0) {
        rk_array_free(&state->bytes);
        free(state);
    }
}

// A snapshot is mostly columns of 32-bit numbers that lie near each other. So each byte is sent as its difference from
// the one four before, and every fourth is put together.
static size_t place_in_planes(size_t at, size_t size) {
    const size_t rows = size / PLANES;
    return at < rows * PLANES ? at % PLANES * rows + at / PLANES : at;
}

size_t rk_packer_pack(rk_packer *packer, const rk_text *bytes, size_t offset, rk_text *out) {
    const size_t size = (size_t)rk_earlier(bytes->count - offset, PART_SIZE);
    const char *part = bytes->items + offset;
    packer->compressor = packer->compressor != NULL ? packer->compressor : ZSTD_createCCtx();
    rk_array_reserve(&packer->planes, (size_t)PART_SIZE);
    for (size_t i = 0; i < size; i++) {
        packer->planes.items[place_in_planes(i, size)] = (char)(part[i] - (i >= PLANES ? part[i - PLANES] : 0));
    }
    const size_t room = ZSTD_compressBound(size);
    rk_array_reserve(out, out->count + room);
    const size_t packed =
        ZSTD_compressCCtx(packer->compressor, out->items + out->count, room, packer->planes.items, size, LEVEL);
    RK_ASSERT(!ZSTD_isError(packed));
    out->count += packed;
    return offset + size;
}

bool rk_packer_unpack(rk_packer *packer, rk_reader part, uint64_t size, rk_text *bytes) {
    const size_t wanted = (size_t)rk_earlier(size - bytes->count, PART_SIZE);
    packer->decompressor = packer->decompressor != NULL ? packer->decompressor : ZSTD_createDCtx();
    rk_array_reserve(&packer->planes, (size_t)PART_SIZE);
    if (wanted == 0 ||
        ZSTD_decompressDCtx(packer->decompressor, packer->planes.items, wanted, part.at, part.left) != wanted) {
        return false;
    }
    rk_array_reserve(bytes, bytes->count + wanted);
    char *to = bytes->items + bytes->count;
    for (size_t i = 0; i < wanted; i++) {
        to[i] = (char)(packer->planes.items[place_in_planes(i, wanted)] + (i >= PLANES ? to[i - PLANES] : 0));
    }
    bytes->count += wanted;
    return true;
}

void rk_packer_free(rk_packer *packer) {
    ZSTD_freeCCtx(packer->compressor);
    ZSTD_freeDCtx(packer->decompressor);
    rk_array_free(&packer->planes);
}
