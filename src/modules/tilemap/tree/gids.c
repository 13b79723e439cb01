#include "modules/tilemap/tree/gids.h"

#include "base/check.h"

enum {
    /// Each list parts its square into 4 by 4.
    BRANCH_SHIFT = 2,
    BRANCH_SIDE = 1 << BRANCH_SHIFT,
    BRANCHES = BRANCH_SIDE * BRANCH_SIDE,
    /// The root's square, which has cell (0, 0) in its middle, is this many bits wide.
    ROOT_SHIFT = 24,
    HALF = 1 << (ROOT_SHIFT - 1),
};

static const uint32_t no_cells[RK_BLOCK_CELLS];

static size_t branch_of(int32_t x, int32_t y, int shift) {
    return ((uint32_t)(y + HALF) >> shift) % BRANCH_SIDE * BRANCH_SIDE + ((uint32_t)(x + HALF) >> shift) % BRANCH_SIDE;
}

static const uint32_t *cells_of(const json_t *leaf) {
    return (const void *)json_string_value(leaf);
}

const uint32_t *rk_gids_block(const json_t *gids, int32_t x, int32_t y) {
    for (int shift = ROOT_SHIFT - BRANCH_SHIFT; json_is_array(gids); shift -= BRANCH_SHIFT) {
        gids = json_array_get(gids, branch_of(x, y, shift));
    }
    return cells_of(gids);
}

uint32_t rk_gids_at(const json_t *gids, rk_coords cell) {
    const uint32_t *cells = rk_gids_block(gids, cell.x, cell.y);
    return cells != NULL ? cells[rk_block_offset(cell.x, cell.y)] : 0;
}

void rk_gids_copy_row(const json_t *gids, rk_coords first, int32_t count, uint32_t *row) {
    for (int32_t done = 0; done < count;) {
        const int32_t x = first.x + done;
        const int32_t run = rk_min_int(rk_block_start(x) + RK_BLOCK_SIDE - x, count - done);
        const uint32_t *cells = rk_gids_block(gids, x, first.y);
        memcpy(row + done, (cells != NULL ? cells : no_cells) + rk_block_offset(x, first.y), (size_t)run * sizeof *row);
        done += run;
    }
}

static void compare(const json_t *before, const json_t *after, rk_coords corner, int shift, rk_gids_visitor *visit,
                    void *user) {
    if (before == after) {
        return;
    }
    if (json_is_string(before) || json_is_string(after)) {
        visit(user, corner, json_is_string(after) ? cells_of(after) : no_cells);
        return;
    }
    shift -= BRANCH_SHIFT;
    for (int32_t i = 0; i < BRANCHES && (json_is_array(before) || json_is_array(after)); i++) {
        const rk_coords inner = {corner.x + (i % BRANCH_SIDE << shift), corner.y + (i / BRANCH_SIDE << shift)};
        compare(json_array_get(before, (size_t)i), json_array_get(after, (size_t)i), inner, shift, visit, user);
    }
}

void rk_gids_compare(const json_t *before, const json_t *after, rk_gids_visitor *visit, void *user) {
    compare(before, after, (rk_coords){-HALF, -HALF}, ROOT_SHIFT, visit, user);
}

static rk_coords cell_in_block(rk_coords corner, int32_t offset) {
    return (rk_coords){corner.x + offset % RK_BLOCK_SIDE, corner.y + offset / RK_BLOCK_SIDE};
}

static void widen(void *user, rk_coords corner, const uint32_t *cells) {
    rk_cell_range *range = user;
    for (int32_t i = 0; i < RK_BLOCK_CELLS; i++) {
        const rk_coords cell = cell_in_block(corner, i);
        if (cells[i] != 0 && !rk_cell_range_holds(*range, cell.x, cell.y)) {
            *range = rk_cell_range_union(*range, (rk_cell_range){cell.x, cell.y, cell.x + 1, cell.y + 1});
        }
    }
}

rk_cell_range rk_gids_range(const json_t *gids) {
    rk_cell_range range = {0};
    rk_gids_compare(NULL, gids, widen, &range);
    return range;
}

rk_map_block *rk_gids_edit_block(rk_gids_edit *edit, rk_coords cell) {
    uint64_t index = edit->blocks.count;
    if (!rk_map_get(&edit->index, rk_block_key(cell.x, cell.y), &index)) {
        const uint32_t *cells = rk_gids_block(edit->base, cell.x, cell.y);
        rk_map_block *block = RK_NEW(rk_map_block, 1);
        block->x = rk_block_start(cell.x);
        block->y = rk_block_start(cell.y);
        memcpy(block->cells, cells != NULL ? cells : no_cells, sizeof block->cells);
        rk_map_put(&edit->index, rk_block_key(cell.x, cell.y), index);
        rk_array_push(&edit->blocks, block);
    }
    RK_ASSERT(edit->blocks.items != NULL);
    return edit->blocks.items[index];
}

void rk_gids_edit_drop(rk_gids_edit *edit) {
    for (size_t i = 0; i < edit->blocks.count; i++) {
        free(edit->blocks.items[i]);
    }
    rk_array_free(&edit->blocks);
    rk_map_free(&edit->index);
}

/// Takes `node`. A list that nothing else refers to is one that this edit has made, and is changed in place.
static json_t *own_list(json_t *node) {
    if (json_is_array(node) && __atomic_load_n(&node->refcount, __ATOMIC_ACQUIRE) == 1) {
        return node;
    }
    json_t *list = json_array();
    for (size_t i = 0; i < BRANCHES; i++) {
        json_array_append(list, json_is_array(node) ? json_array_get(node, i) : json_null());
    }
    json_decref(node);
    return list;
}

static json_t *put(json_t *node, const rk_map_block *block, int shift) {
    if (shift == RK_BLOCK_SHIFT) {
        json_decref(node);
        return memcmp(block->cells, no_cells, sizeof no_cells) == 0
                   ? json_null()
                   : json_stringn_nocheck((const char *)block->cells, sizeof block->cells);
    }
    json_t *list = own_list(node);
    const size_t branch = branch_of(block->x, block->y, shift - BRANCH_SHIFT);
    json_t *child = json_incref(json_array_get(list, branch));
    json_array_set_new(list, branch, json_null());
    json_array_set_new(list, branch, put(child, block, shift - BRANCH_SHIFT));
    for (size_t i = 0; i < BRANCHES; i++) {
        if (!json_is_null(json_array_get(list, (branch + i) % BRANCHES))) {
            return list;
        }
    }
    json_decref(list);
    return json_null();
}

json_t *rk_gids_with_block(json_t *gids, const rk_map_block *block) {
    const uint32_t *cells = rk_gids_block(gids, block->x, block->y);
    const bool is_same = memcmp(cells != NULL ? cells : no_cells, block->cells, sizeof block->cells) == 0;
    return is_same ? gids : put(gids, block, ROOT_SHIFT);
}

json_t *rk_gids_edit_finish(rk_gids_edit *edit) {
    json_t *gids = edit->base != NULL ? json_incref(edit->base) : json_null();
    for (size_t i = 0; i < edit->blocks.count; i++) {
        gids = rk_gids_with_block(gids, edit->blocks.items[i]);
    }
    rk_gids_edit_drop(edit);
    return gids;
}

typedef struct transformation {
    json_t *result;
    uint32_t (*change)(const void *user, rk_coords cell, uint32_t gid);
    const void *user;
} transformation;

static void transform_block(void *user, rk_coords corner, const uint32_t *cells) {
    transformation *work = user;
    rk_map_block block = {corner.x, corner.y};
    for (int32_t i = 0; i < RK_BLOCK_CELLS; i++) {
        block.cells[i] = cells[i] != 0 ? work->change(work->user, cell_in_block(corner, i), cells[i]) : 0;
    }
    work->result = rk_gids_with_block(work->result, &block);
}

json_t *rk_gids_transform(json_t *gids, uint32_t (*change)(const void *user, rk_coords cell, uint32_t gid),
                          const void *user) {
    transformation work = {json_incref(gids), change, user};
    rk_gids_compare(NULL, gids, transform_block, &work);
    return work.result;
}
