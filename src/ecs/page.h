#pragma once
#include "base/memory.h"

/// A reference-counted block. A leaf holds rows of one column; a root holds pointers to a column's leaves.
/// Headers live apart from their bytes, so that taking a checkpoint touches few cache lines.
typedef struct rk_page {
    uint8_t *bytes;
    union {
        uint8_t *owed_copy; ///< In use: where `bytes` must be copied before they change. Usually NULL.
        struct rk_page *next_free;
    };
    uint64_t hash;
    uint64_t seen_at;     ///< For ecs/watch.h. 0 if it has changed since.
    uint32_t hashed_rows; ///< How many rows `hash` covers. 0 if it is stale.
    uint32_t references;
    uint32_t capacity;   ///< In rows for a leaf, in pointers for a root.
    uint32_t row_count;  ///< Roots only: the rows in all of its leaves.
    uint32_t leaf_count; ///< Roots only.
    uint32_t size_class;
} rk_page;

#define RK_PAGE_CLASS_COUNT 208

/// Keeps released pages for reuse, so that a steady game never allocates. A zeroed pool is ready.
typedef struct rk_pool {
    rk_page *free_pages[RK_PAGE_CLASS_COUNT];
    rk_page *spare_headers;
    rk_arena headers;
    size_t bytes_in_use, bytes_free;
    size_t least_bytes_free; ///< Since the last `rk_pool_trim_if_idle`.
} rk_pool;

/// Returns a page of at least `size` unspecified bytes, with one reference.
rk_page *rk_page_take(rk_pool *pool, size_t size);
/// Drops a reference. A root's last one releases its leaves. `page` may be NULL.
void rk_page_release(rk_pool *pool, rk_page *page);

/// Returns a leaf of the caller's own with the same contents as `shared`, giving up a reference to that.
///
/// The new page takes over the old one's memory, which is warm in the cache, and the old one gets a copy. That copy
/// is left owing, so that a worker can make it: call `rk_page_settle` before either page is written or released, and
/// before the old one is read.
rk_page *rk_page_unshare(rk_pool *pool, rk_page *shared);
void rk_page_pay_copy(rk_page *page);

RK_INLINE void rk_page_mark_changed(rk_page *page) {
    page->seen_at = 0;
    page->hashed_rows = 0;
}

RK_INLINE void rk_page_settle(rk_page *page) {
    if (page->owed_copy != NULL) {
        rk_page_pay_copy(page);
    }
}

/// Gives the memory of released pages back to the system.
void rk_pool_trim(rk_pool *pool);
/// Trims if much memory has lain unused ever since the last call, as after a mass despawn.
void rk_pool_trim_if_idle(rk_pool *pool);
/// Every page must have been released.
void rk_pool_free(rk_pool *pool);
