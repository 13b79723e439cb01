#pragma once
#include "assets/catalog.h"
#include <retick/world.h>

// A change to a running world, as JSON that goes by name. docs/formats.md describes it.

typedef struct rk_entity_edit {
    rk_entity entity; ///< The zero id for a new one.
    const char *name; ///< To give it, or NULL.
    bool despawns;
    rk_value *values;
    const rk_type **removals;
    size_t value_count, removal_count;
} rk_entity_edit;

typedef struct rk_live_edit {
    RK_ARRAY(rk_value) resources;
    RK_ARRAY(rk_entity_edit) entities;
    rk_arena arena;
} rk_live_edit;

/// Reports every problem, and changes nothing. Free `edit` either way.
bool rk_live_edit_read(rk_live_edit *edit, const rk_world *world, const rk_catalog *catalog, const char *text,
                       rk_report *report);
/// Stops at the first change that the world refuses.
bool rk_live_edit_make(const rk_live_edit *edit, rk_world *world, rk_report *report);
void rk_live_edit_free(rk_live_edit *edit);
/// All three.
bool rk_live_edit_apply(rk_world *world, const rk_catalog *catalog, const char *text, rk_report *report);
