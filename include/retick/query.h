#pragma once
#include <retick/commands.h>
#include <retick/world.h>

// Hand-written loops over a world's columns:
//
//     const rk_query_desc movers = {.with = RK_TYPES(RK_TYPE(rk_transform), RK_TYPE(Drift))};
//     for (rk_rows rows = rk_query_begin(world, &movers); rk_query_next(&rows);) {
//         float *x = RK_WRITE_COLUMN(&rows, rk_transform, position.x);
//         const float *speed = RK_READ_COLUMN(&rows, Drift, linear.x);
//         for (uint32_t i = 0; i < rows.count; i++) { ... }
//     }

/// A list of types that ends with NULL.
#define RK_TYPES(...) ((const rk_type *const[]){__VA_ARGS__, NULL})

typedef enum rk_scope {
    RK_SCOPE_SIMULATED,
    RK_SCOPE_LOCAL,
    /// The volatile data that simulated entities have been given. `with` is exactly one volatile component.
    RK_SCOPE_VOLATILE,
} rk_scope;

typedef struct rk_query_desc {
    const rk_type *const *with;    ///< May be NULL. A type that the world does not know matches nothing.
    const rk_type *const *without; ///< May be NULL.
    rk_scope scope;
    /// Also meets entities that are inactive or under an inactive ancestor, and counts components that are disabled.
    /// RK_SCOPE_VOLATILE always does.
    bool includes_inactive;
} rk_query_desc;

/// One chunk of matching entities. Only `count` is the caller's to read.
typedef struct rk_rows {
    uint32_t count;
    uint32_t next_table, chunk;
    rk_world *world;
    struct rk_query *query;
    struct rk_table *table;
} rk_rows;

/// Starts iterating, in an order that depends on the world's state alone. The world remembers which archetypes match
/// each description and picks up new ones. Structural changes are refused until the iteration ends.
RK_API rk_rows rk_query_begin(rk_world *world, const rk_query_desc *desc);
/// Moves to the next chunk. Returns false, and ends the iteration, after the last.
RK_API bool rk_query_next(rk_rows *rows);
/// Ends an iteration early. Harmless if it has ended.
RK_API void rk_query_end(rk_rows *rows);

RK_API rk_entity rk_rows_entity(const rk_rows *rows, uint32_t row);
/// Copies one row's component into `out`. Returns false if these entities lack it.
RK_API bool rk_rows_get(const rk_rows *rows, uint32_t row, const rk_type *type, void *out);
/// Returns the column of the field at `offset`, valid until the next chunk. NULL if these entities lack the component
/// or no column starts there. A cold component has one column, of whole structs, at offset 0.
RK_API const void *rk_rows_read(const rk_rows *rows, const rk_type *type, size_t offset);
/// As `rk_rows_read`, for writing. NULL for static and cold components too, and, in a frame, for simulated ones.
RK_API void *rk_rows_write(rk_rows *rows, const rk_type *type, size_t offset);

/// The typed column of one scalar or array field.
#define RK_READ_COLUMN(rows, name, field)                                                                              \
    ((const __typeof__(((name *)0)->field) *)rk_rows_read((rows), RK_TYPE(name), offsetof(name, field)))
#define RK_WRITE_COLUMN(rows, name, field)                                                                             \
    ((__typeof__(((name *)0)->field) *)rk_rows_write((rows), RK_TYPE(name), offsetof(name, field)))

/// Returns the world's command buffer, for `rk_spawn`, `rk_despawn`, `rk_add`, `rk_set` and `rk_remove` outside ticks.
RK_API rk_commands *rk_world_commands(rk_world *world);
/// Makes the buffered changes, in order. One that fails is skipped, and the first such is described in `err`.
/// A frame of a game in Play mode can flush changes to local entities, but no spawn.
RK_API bool rk_world_flush(rk_world *world, rk_error *err);
