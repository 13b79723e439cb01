#pragma once
#include <retick/marks.h>

// The rows of a flow field's banks. They are marked only to be described: no world holds them as resources.

/// Which 16 by 16 cells a block holds. Blocks come row by row.
RK_RESOURCE(rk_field_block_row) {
    int32_t x, y;
};

/// As <retick/flow_fields.h> has it. The cells of one block are one page.
RK_RESOURCE(rk_field_cell_row) {
    int32_t word;
};
