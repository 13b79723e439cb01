#pragma once
#include "assets/guid.h"
#include "base/memory.h"
#include "base/text.h"
#include <retick/error.h>

// The file beside an asset that gives it a guid. docs/assets.md describes it.

#define RK_META_ENDING ".meta"
/// The newest meta that this engine reads, and the one that it writes.
#define RK_META_FORMAT 1
#define RK_META_REMEDY "run 'retick assets' on the project to repair it"

struct json_t;

typedef struct rk_meta {
    rk_guid guid;
    uint64_t hash;    ///< Of the asset when the meta was written: finds a file that moved alone. 0 if unknown.
    const char *path; ///< Of the asset at that time: tells the original from a copy. Never NULL.
} rk_meta;

/// `arena` owns the path. After a failure `meta` holds what could still be made out, such as the guid.
bool rk_meta_read(rk_meta *meta, rk_arena *arena, const char *file, rk_error *err);
/// Replaces `file` atomically. Keys that this engine does not know are taken over from the meta `old_file`.
bool rk_meta_write(const rk_meta *meta, const char *file, const char *old_file, rk_error *err);
/// What a meta records for `path`: nothing if it is not UTF-8, which JSON cannot hold.
const char *rk_meta_path(const char *path);
/// Takes what it finds in a JSON object.
rk_meta rk_meta_of_json(rk_arena *arena, const struct json_t *object);
/// Appends the members of that object, with a comma and `gap` between them.
void rk_meta_append_members(rk_text *text, const rk_meta *meta, const char *gap);
/// Of two assets whose metas have one guid, whether the one at `path` has the better right to it.
bool rk_meta_outranks(const rk_meta *meta, const char *path, const rk_meta *other, const char *other_path);
