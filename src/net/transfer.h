#pragma once
#include "net/messages.h"

// A snapshot on its way to a client. It is compressed a part at a time, as the line has room, so that no step is long.

/// The largest that a client takes.
#define RK_MAX_STATE_SIZE (UINT64_C(1) << 30)

/// The host's state at one tick. The peers that it is being sent to share it.
typedef struct rk_shared_state {
    rk_state_header header;
    rk_text bytes;
    uint32_t references;
} rk_shared_state;

/// NULL is fine.
void rk_shared_state_release(rk_shared_state *state);

/// Memory for either direction. A zeroed one is ready.
typedef struct rk_packer {
    struct ZSTD_CCtx_s *compressor;
    struct ZSTD_DCtx_s *decompressor;
    rk_text planes;
} rk_packer;

/// Appends the part of `bytes` that starts at `offset`, and returns where the next starts.
size_t rk_packer_pack(rk_packer *packer, const rk_text *bytes, size_t offset, rk_text *out);
/// Appends the next part of a snapshot of `size` bytes. Returns false if it is not that.
bool rk_packer_unpack(rk_packer *packer, rk_reader part, uint64_t size, rk_text *bytes);
void rk_packer_free(rk_packer *packer);
