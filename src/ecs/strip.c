#include "ecs/strip.h"

enum { FIRST_ROOT_CAPACITY = 8, FIRST_LEAF_ROWS = 4 };

static void set_root(rk_strip *strip, rk_page *root) {
    strip->root = root;
    strip->leaves = root != NULL ? (rk_page **)root->bytes : NULL;
}

static void copy_root(rk_strip *strip, uint32_t capacity) {
    rk_page *old = strip->root;
    rk_page *root = rk_page_take(strip->pool, capacity * sizeof(rk_page *));
    root->capacity = capacity;
    root->row_count = strip->count;
    root->leaf_count = old != NULL ? rk_strip_leaf_count(strip) : 0;
    rk_page **leaves = (rk_page **)root->bytes;
    for (uint32_t i = 0; i < root->leaf_count; i++) {
        leaves[i] = strip->leaves[i];
        leaves[i]->references++;
    }
    set_root(strip, root);
    rk_page_release(strip->pool, old);
}

static void own_root(rk_strip *strip) {
    if (strip->root_is_owned) {
        return;
    }
    if (strip->root == NULL) {
        copy_root(strip, FIRST_ROOT_CAPACITY);
    } else if (strip->root->references > 1) {
        copy_root(strip, strip->root->capacity);
    }
    rk_page_mark_changed(strip->root);
    strip->root_is_owned = true;
}

static rk_page *claim_leaf(rk_strip *strip, uint32_t leaf) {
    if (strip->leaves[leaf]->references > 1) {
        strip->leaves[leaf] = rk_page_unshare(strip->pool, strip->leaves[leaf]);
    }
    rk_page_mark_changed(strip->leaves[leaf]);
    return strip->leaves[leaf];
}

rk_page *rk_strip_own_leaf(rk_strip *strip, uint32_t leaf) {
    own_root(strip);
    rk_page *page = claim_leaf(strip, leaf);
    rk_page_settle(page);
    return page;
}

void rk_strip_own_all(rk_strip *strip) {
    if (strip->all_are_owned) {
        return;
    }
    own_root(strip);
    for (uint32_t leaf = 0; leaf < strip->root->leaf_count; leaf++) {
        rk_page *page = claim_leaf(strip, leaf);
        if (strip->is_looked_up) {
            rk_page_settle(page);
        }
    }
    strip->all_are_owned = true;
}

static rk_page *take_leaf(rk_strip *strip, uint32_t rows) {
    rk_page *page = rk_page_take(strip->pool, (size_t)rows * strip->row_size);
    page->capacity = rows;
    return page;
}

// The last leaf starts small and doubles, so that a small archetype takes little memory and little time to copy.
static void add_leaf(rk_strip *strip) {
    if (strip->root->leaf_count == strip->root->capacity) {
        copy_root(strip, strip->root->capacity * 2);
    }
    const uint32_t first_rows = strip->row_size > 1024 ? 1 : FIRST_LEAF_ROWS;
    strip->leaves[strip->root->leaf_count++] = take_leaf(strip, strip->count == 0 ? first_rows : RK_BLOCK_ROWS);
}

static void grow_leaf(rk_strip *strip, uint32_t leaf) {
    rk_page *full = strip->leaves[leaf];
    strip->leaves[leaf] = take_leaf(strip, full->capacity * 2);
    memcpy(strip->leaves[leaf]->bytes, full->bytes, (size_t)full->capacity * strip->row_size);
    rk_page_release(strip->pool, full);
}

uint8_t *rk_strip_push(rk_strip *strip) {
    own_root(strip);
    const uint32_t row = strip->count;
    const uint32_t leaf = row >> strip->shift;
    if (leaf == strip->root->leaf_count) {
        add_leaf(strip);
    } else if (row - (leaf << strip->shift) == strip->leaves[leaf]->capacity) {
        grow_leaf(strip, leaf);
    }
    strip->root->row_count = ++strip->count;
    return rk_strip_write(strip, row);
}

void rk_strip_pop(rk_strip *strip) {
    own_root(strip);
    strip->root->row_count = --strip->count;
    if (rk_strip_leaf_count(strip) < strip->root->leaf_count) {
        rk_page_release(strip->pool, strip->leaves[--strip->root->leaf_count]);
    }
}

uint8_t *rk_strip_reach(rk_strip *strip, uint32_t row) {
    while (strip->count <= row) {
        memset(rk_strip_push(strip), 0, strip->row_size);
    }
    return rk_strip_write(strip, row);
}

void rk_strip_renew(rk_strip *strip, uint32_t count) {
    rk_strip_restore(strip, NULL);
    if (count == 0) {
        return;
    }
    const uint32_t leaf_count = ((count - 1) >> strip->shift) + 1;
    copy_root(strip, leaf_count);
    uint32_t rows = leaf_count > 1 ? 1u << strip->shift : FIRST_LEAF_ROWS;
    while (leaf_count == 1 && rows < count) {
        rows *= 2;
    }
    while (strip->root->leaf_count < leaf_count) {
        strip->leaves[strip->root->leaf_count++] = take_leaf(strip, rows);
    }
    strip->root->row_count = count;
    strip->count = count;
}

rk_page *rk_strip_share(rk_strip *strip) {
    if (strip->root != NULL) {
        strip->root->references++;
    }
    strip->root_is_owned = false;
    strip->all_are_owned = false;
    return strip->root;
}

void rk_strip_restore(rk_strip *strip, rk_page *root) {
    if (root == strip->root) {
        return;
    }
    rk_page_release(strip->pool, strip->root);
    set_root(strip, root);
    strip->count = root != NULL ? root->row_count : 0;
    rk_strip_share(strip);
}
