#pragma once
#include "ecs/layout.h"
#include "ecs/page.h"
#include <string.h>

/// Rows are hashed and reduced in blocks of this many, whatever the size of a page. Changing it changes every hash.
#define RK_BLOCK_ROWS 256

/// A growable array in copy-on-write pages. All that a tick can change is in strips, and a checkpoint is one
/// reference to the root of each, so a strip that does not change costs next to nothing to keep, restore or hash.
typedef struct rk_strip {
    rk_page **leaves; ///< The root's bytes.
    uint32_t count;
    uint32_t row_size;
    uint8_t shift; ///< A full leaf has `1 << shift` rows.
    // A page is "owned" when nothing shares it and its hash is marked stale: it can be written without more ado.
    bool root_is_owned, all_are_owned;
    bool is_looked_up; ///< Other threads read what it was, so no copy may be left owing.
    rk_page *root;     ///< NULL until the first row.
    const rk_column *column;
    rk_pool *pool;
} rk_strip;

RK_INLINE rk_strip rk_strip_make(rk_pool *pool, const rk_column *column, uint8_t shift) {
    return (rk_strip){.row_size = column->size, .shift = shift, .column = column, .pool = pool};
}

RK_INLINE uint32_t rk_strip_leaf_count(const rk_strip *strip) {
    return (strip->count + (1u << strip->shift) - 1) >> strip->shift;
}

RK_INLINE uint32_t rk_strip_rows_in_leaf(const rk_strip *strip, uint32_t leaf) {
    const uint32_t rest = strip->count - (leaf << strip->shift);
    return rest < (1u << strip->shift) ? rest : 1u << strip->shift;
}

RK_INLINE size_t rk_strip_offset_in_leaf(const rk_strip *strip, uint32_t row) {
    return (size_t)(row & ((1u << strip->shift) - 1)) * strip->row_size;
}

/// Valid until the strip grows, shrinks or is restored.
RK_INLINE const uint8_t *rk_strip_read(const rk_strip *strip, uint32_t row) {
    return strip->leaves[row >> strip->shift]->bytes + rk_strip_offset_in_leaf(strip, row);
}

/// `rk_strip_read` for a strip of `type`s.
#define RK_ROW(strip, type, row) ((const type *)rk_strip_read((strip), (row)))

rk_page *rk_strip_own_leaf(rk_strip *strip, uint32_t leaf);

/// Makes the whole leaf of `row` writable. Valid as `rk_strip_read`, and only until the next checkpoint or hash.
RK_INLINE uint8_t *rk_strip_write(rk_strip *strip, uint32_t row) {
    rk_page *page = strip->leaves[row >> strip->shift];
    if (!strip->root_is_owned || page->references > 1) {
        page = rk_strip_own_leaf(strip, row >> strip->shift);
    }
    rk_page_mark_changed(page);
    return page->bytes + rk_strip_offset_in_leaf(strip, row);
}

/// Makes every leaf writable, leaving the copies owing: call `rk_page_settle` on each, from any thread.
void rk_strip_own_all(rk_strip *strip);

/// Adds a row of unspecified bytes and returns it.
uint8_t *rk_strip_push(rk_strip *strip);
void rk_strip_pop(rk_strip *strip);
/// As `rk_strip_write`, having first added zeroed rows up to `row`.
uint8_t *rk_strip_reach(rk_strip *strip, uint32_t row);
/// Gives it `count` rows of unspecified bytes in place of all that it has, with no copy for the history.
void rk_strip_renew(rk_strip *strip, uint32_t count);

/// Returns a new reference to the strip's present contents, or NULL if it has never had any.
rk_page *rk_strip_share(rk_strip *strip);
/// Replaces the contents with what `rk_strip_share` returned, which the caller keeps. NULL empties the strip.
void rk_strip_restore(rk_strip *strip, rk_page *root);

RK_INLINE uint32_t rk_strip_get_uint32(const rk_strip *strip, uint32_t row) {
    return *(const uint32_t *)rk_strip_read(strip, row);
}

RK_INLINE void rk_strip_push_uint32(rk_strip *strip, uint32_t value) {
    *(uint32_t *)rk_strip_push(strip) = value;
}

/// Nearly every column is 4 bytes wide, and a call to memcpy costs more than such a copy.
RK_INLINE void rk_copy_row(uint8_t *to, const uint8_t *from, uint32_t size) {
    if (size == 4) {
        memcpy(to, from, 4);
    } else {
        memcpy(to, from, size);
    }
}
