#pragma once
#include "assets/catalog.h"
#include "runtime/node.h"
#include <retick/reflect.h>

// Turns JSON into the bytes of a described type, for scenes, prefabs and data assets.

/// The most memory that the lists of one file take.
#define RK_MAX_LIST_BYTES (256 << 20)

/// The layout of every RK_LIST.
typedef struct rk_any_list {
    const unsigned char *items;
    uint32_t count;
} rk_any_list;

typedef struct rk_value_reader {
    const rk_catalog *catalog;
    rk_arena *arena; ///< Owns strings and lists.
    /// Takes an `rk_entity` that is not null. `field` is zeroed. NULL where a document has no entities.
    void (*read_entity)(void *user, const rk_node *node, unsigned char *field);
    void *user;
    const rk_field *limits; ///< For a part of a value: the field whose `min` and `max` apply to it. May be NULL.
    size_t list_bytes;      ///< How much is used of RK_MAX_LIST_BYTES.
} rk_value_reader;

/// Reads `node` over `bytes`, which hold a value of `type`: what it leaves out stays. Problems go to the node's report.
void rk_read_value(rk_value_reader *reader, const rk_node *node, const rk_type *type, void *bytes);
/// `rk_catalog_resolve` for a node that is a string, with problems at its place.
const rk_asset *rk_resolve_asset_at(const rk_catalog *catalog, const rk_node *node, const char *kind);

/// How many items a path may pick from: all of an array's, those that a bounded list holds, and otherwise none. The
/// first is at the value's start. Fills `item` with their type.
uint32_t rk_value_items(const rk_type *type, const void *bytes, const rk_type **item);
/// How many fields a path may pick from. Those of a bounded list or string are the engine's.
RK_INLINE uint32_t rk_value_field_count(const rk_type *type) {
    return type->kind == RK_KIND_STRUCT && type->bound == RK_BOUND_NONE ? type->count : 0;
}

/// Gives zeroed `bytes` the defaults of `type`. No string is left NULL.
void rk_value_set_defaults(const rk_type *type, void *bytes);
/// Folds a value into `hash`, through its strings and lists. Addresses, padding and a NaN's bits play no part.
uint64_t rk_value_hash(uint64_t hash, const rk_type *type, const void *bytes);
