// The flat copy of the fields that the view points to.
#include "modules/grid/field.h"

static const rk_field_block_row *block_at(rk_field_banks banks, uint32_t index) {
    return (const rk_field_block_row *)rk_strip_read(banks.blocks, index);
}

/// False if there is nothing to show. A snapshot can have put anything in the banks.
static bool measure(rk_field_banks banks, rk_block_box *box) {
    const uint32_t count = banks.blocks->count;
    if (count == 0 || count > RK_FIELD_MOST_BLOCKS || banks.cells->count != count * RK_FIELD_BLOCK) {
        return false;
    }
    *box = RK_NO_BLOCKS;
    for (uint32_t i = 0; i < count; i++) {
        *box = rk_block_box_with(*box, block_at(banks, i)->x, block_at(banks, i)->y);
    }
    return rk_min_int(box->left, box->top) >= -RK_FIELD_REACH &&
           rk_max_int(box->right, box->bottom) <= RK_FIELD_REACH && box->right - box->left < RK_FIELD_MOST_SPAN &&
           box->bottom - box->top < RK_FIELD_MOST_SPAN;
}

/// A field that outgrows its room gets twice what it needs at the end, so what is left behind is less than is in use.
static void make_room(rk_field_copies *copies, uint32_t field, size_t size) {
    if (size <= copies->room[field]) {
        return;
    }
    const size_t start = copies->words.count > 0 ? copies->words.count : RK_FIELD_BLOCK;
    copies->room[field] = 2 * size;
    copies->words.count = start + copies->room[field];
    rk_array_reserve(&copies->words, copies->words.count);
    memset(copies->words.items, 0, RK_FIELD_BLOCK * sizeof(int32_t));
    copies->view.words = copies->words.items;
    copies->view.table[field] = (int32_t)start;
}

void rk_field_copy(rk_field_copies *copies, uint32_t field, rk_field_banks banks) {
    rk_flow_fields *view = &copies->view;
    rk_block_box box;
    if (!measure(banks, &box)) {
        view->columns[field] = 0;
        view->rows[field] = 0;
        return;
    }
    view->left[field] = box.left;
    view->top[field] = box.top;
    view->columns[field] = box.right - box.left + 1;
    view->rows[field] = box.bottom - box.top + 1;
    const int32_t table_size = view->columns[field] * view->rows[field];
    make_room(copies, field, (size_t)table_size + banks.cells->count);
    int32_t *table = copies->words.items + view->table[field];
    memset(table, 0, (size_t)table_size * sizeof *table);
    for (uint32_t i = 0; i < banks.blocks->count; i++) {
        const rk_field_block_row *block = block_at(banks, i);
        const int32_t start = view->table[field] + table_size + (int32_t)i * RK_FIELD_BLOCK;
        table[(block->y - box.top) * view->columns[field] + block->x - box.left] = start;
        memcpy(copies->words.items + start, rk_strip_read(banks.cells, i * RK_FIELD_BLOCK),
               RK_FIELD_BLOCK * sizeof(int32_t));
    }
}
