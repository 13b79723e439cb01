#pragma once
#include "editor/scenes/outline.h"

// Prefabs and their instances. A prefab's path starts from `assets/`. Where an instance is asked for, any of its parts
// will do.

/// Writes an entity and all below it to a new file, and puts an instance in its place, with the same handle. Undoing
/// that leaves the file.
bool rk_prefab_create(rk_document *document, rk_handle entity, const char *path, rk_error *err);
/// Adds an instance last among the children of `parent`, at a position in the world. Returns 0 on failure, as when a
/// prefab would contain itself.
rk_handle rk_prefab_instantiate(rk_document *document, const char *path, rk_handle parent, rk_vec2 position,
                                rk_error *err);
/// Opens the instance's prefab, without making it the active document.
rk_document *rk_prefab_open(rk_document *document, rk_handle instance, rk_error *err);
/// Makes an instance, with those nested in it, plain entities.
bool rk_prefab_unpack(rk_document *document, rk_handle instance, rk_error *err);

typedef struct rk_override {
    rk_handle entity;
    const char *path; ///< A property's, or "active". A component that the instance adds goes by its name.
} rk_override;

/// Whether it says where an instance's root is. Every instance has that, so it counts as no override.
bool rk_prefab_is_placement(const rk_outline_node *node, const char *path);
/// In `arena`. Those that match nothing are left out.
const rk_override *rk_prefab_overrides(rk_document *document, rk_handle instance, rk_arena *arena, size_t *count);

// Each of these takes one property, whether or not it is listed as such, or with `path` NULL all of the instance's.

bool rk_prefab_revert(rk_document *document, rk_handle entity, const char *path, rk_error *err);
/// Moves it into the prefab's document, which is opened if need be and left unsaved. One step undoes both.
bool rk_prefab_apply(rk_document *document, rk_handle entity, const char *path, rk_error *err);
