#pragma once
#include "assets/guid.h"
#include "base/memory.h"
#include <retick/error.h>

// The file beside an asset that gives it a guid. docs/assets.md describes it.

#define RK_META_ENDING ".meta"
/// The newest meta that this engine reads, and the one that it writes.
#define RK_META_FORMAT 1

typedef struct rk_meta {
    rk_guid guid;
    uint64_t hash;    ///< Of the asset when the meta was written: finds a file that moved alone. 0 if unknown.
    const char *path; ///< Of the asset at that time: tells the original from a copy. Never NULL.
} rk_meta;

/// `arena` owns the path. After a failure `meta` holds what could still be made out, such as the guid.
bool rk_meta_read(rk_meta *meta, rk_arena *arena, const char *file, rk_error *err);
/// Replaces `file` atomically. Keys that this engine does not know are taken over from the meta `old_file`.
bool rk_meta_write(const rk_meta *meta, const char *file, const char *old_file, rk_error *err);
/// Of two assets whose metas have one guid, whether the one at `path` has the better right to it.
bool rk_meta_outranks(const rk_meta *meta, const char *path, const rk_meta *other, const char *other_path);
