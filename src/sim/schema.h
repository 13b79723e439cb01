#pragma once
#include "base/bytes.h"
#include "ecs/strip.h"

// A type as a snapshot describes it, and the way from its values to the type of that name as the game has it now.

typedef struct rk_stored_leaf {
    const char *path;
    rk_type type; ///< Its kind, size and, for an enum, constants.
    uint32_t count;
} rk_stored_leaf;

typedef struct rk_schema {
    const char *name;
    rk_stored_leaf *leaves;
    uint32_t leaf_count;
} rk_schema;

void rk_schema_write(const char *name, const rk_layout *layout, rk_text *out);
/// Spoils `reader` if what it holds is no schema.
rk_schema rk_schema_read(rk_reader *reader, rk_arena *arena);

/// Where stored rows go: a strip for each column of `layout`, whose rows from `first_row` on exist already.
typedef struct rk_schema_target {
    const rk_layout *layout; ///< NULL to skip the rows.
    rk_strip *strips;
    uint32_t first_row;
} rk_schema_target;

/// Reads `row_count` rows of one leaf into the field of the same path. Numbers convert, and enums go by name.
/// Returns false if the target cannot hold all of the values.
bool rk_schema_read_leaf(rk_reader *reader, const rk_stored_leaf *stored, uint32_t row_count,
                         const rk_schema_target *target);
/// The same for all the leaves of one stored value, into a whole struct. What they do not fill takes its default.
void rk_schema_convert(const rk_schema *schema, const uint8_t *stored, const rk_layout *layout, uint8_t *value);
