#pragma once
#include "ecs/layout.h"

/// Where one number of a struct is stored.
typedef struct rk_spot {
    uint32_t column; ///< Among its type's.
    uint32_t offset; ///< Inside a row of that column.
} rk_spot;

/// `offset` counts from the start of the struct.
RK_INLINE rk_spot rk_spot_of(const rk_layout *layout, uint32_t offset) {
    uint32_t column = 0;
    while (offset >= layout->columns[column].offset + layout->columns[column].size) {
        column++;
    }
    return (rk_spot){column, offset - layout->columns[column].offset};
}
