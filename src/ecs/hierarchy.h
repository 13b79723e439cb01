#pragma once
#include "ecs/store.h"
#include <retick/hierarchy.h>

typedef RK_ARRAY(rk_entity) rk_entities;

/// The tables of one store that hold children.
typedef struct rk_child_tables {
    rk_tables tables;
    size_t tables_seen;
    uint64_t cache_epoch;
} rk_child_tables;

typedef struct rk_child_link {
    rk_entity child;
    uint32_t next; ///< 0 after the last; otherwise one more than its position.
} rk_child_link;

/// A world's part in the hierarchy. It holds no state: only what can be worked out again.
typedef struct rk_hierarchy {
    /// All NULL in a world without the core module.
    const rk_layout *transform, *parent, *inactive, *under_inactive;
    /// Whether physics moves an entity, which its parent then does not. May be NULL.
    bool (*moves_by_itself)(const rk_world *world, rk_entity entity);
    rk_child_tables simulated, local;
    rk_entities orphans, to_toggle;

    // Who may be whose child. It is built when asked for, and may list too many but never too few.
    bool has_links;
    bool is_lent; ///< A query has been given a column of `rk_parent` to write.
    RK_ARRAY(rk_child_link) links;
    rk_map first_link; ///< By the parent's id.
    rk_entities children;
} rk_hierarchy;

void rk_hierarchy_init(rk_world *world);
void rk_hierarchy_free(rk_hierarchy *hierarchy);

/// Gives the place where a simulated entity is drawn, for the local ones that hang from it.
typedef struct rk_drawn_poses {
    rk_transform (*find)(const void *user, const rk_world *world, rk_entity entity, rk_transform now);
    const void *user;
} rk_drawn_poses;

// Each of these two returns the lowest entity that has too many ancestors, or the zero id. No query may be iterating.

rk_entity rk_hierarchy_step(rk_world *world);
/// `drawn` may be NULL.
rk_entity rk_hierarchy_step_local(rk_world *world, const rk_drawn_poses *drawn);
/// Places and marks one living entity. If its parent is gone, that is left to the next step.
void rk_hierarchy_settle(rk_world *world, rk_entity entity);
/// Only places it, and so moves no rows.
void rk_hierarchy_place(rk_world *world, rk_entity entity);
/// Where a descendant of `root` lies. `offsets` are its own, then its parent's, and so on.
rk_transform rk_hierarchy_descend(rk_transform root, const rk_transform *offsets, size_t count);
/// True for one that goes with its parent, and is inactive with it, but is not moved by it.
bool rk_hierarchy_is_loose(const rk_world *world, rk_entity entity);
/// Fills `err` for what a step returned. Always returns false.
bool rk_hierarchy_fail_too_deep(const rk_world *world, rk_entity entity, rk_error *err);

/// Returns the zero id if the entity is gone or has no parent.
rk_entity rk_hierarchy_parent_of(const rk_world *world, rk_entity entity);
/// Tells the index of children that an entity was given an `rk_parent`.
void rk_hierarchy_link(rk_world *world, rk_entity child);
/// By index. Unlike `qsort`, it never allocates.
void rk_entities_sort(rk_entities *entities);
