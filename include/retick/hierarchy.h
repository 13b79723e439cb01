#pragma once
#include <retick/commands.h>
#include <retick/transform.h>
#include <retick/world.h>

/// How many ancestors an entity may have. One that has more, as in a circle of parents, is left where it is.
#define RK_MAX_HIERARCHY_DEPTH 256

/// Ties an entity to another. After each tick's systems the engine writes the entity's `rk_transform` from this
/// offset, so move a child here and not there. Once the parent is gone, the entity is despawned.
RK_COMPONENT(rk_parent) {
    /// With none, the entity stands alone and the offset does not count.
    rk_entity entity;
    RK_FIELD(unit = "px") rk_vec2 position;
    /// Clockwise.
    RK_FIELD(unit = "rad") float rotation;
    RK_FIELD(default = {1, 1}) rk_vec2 scale;
};

/// Despawns its entity at the end of the tick in which another is gone. Unlike `rk_parent`, it leaves it free to move.
RK_COMPONENT(rk_owner) {
    /// With none, the entity stays.
    rk_entity entity;
};

/// Has `owned` go when `owner` does.
RK_ORDERED RK_INLINE void rk_own(rk_commands *commands, rk_entity owner, rk_entity owned) {
    rk_add(commands, owned, RK_VALUE_OF(rk_owner, {owner}));
}

/// Switches an entity off: systems and queries pass over it, unless they name this tag in `with`.
RK_TAG(rk_inactive);
/// The engine keeps this on every entity that has an inactive ancestor. It is passed over in the same way.
RK_TAG(rk_under_inactive);

// For hosts, scene hooks and frames, on the thread that is using the world.

/// Finds a living entity by its name, "player", or by a name and those of its descendants, "player/gun". Of namesakes,
/// simulated ones come first, in the order of their naming. Returns the zero id if there is none.
RK_API rk_entity rk_world_find(rk_world *world, const char *path);
/// Finds a descendant by the names that lead down to it: "gun" or "gun/barrel". Of namesakes, the lowest id counts.
RK_API rk_entity rk_world_find_child(rk_world *world, rk_entity parent, const char *path);
/// Writes up to `capacity` of an entity's children, inactive and local ones too, in id order. Returns how many it has.
RK_API size_t rk_world_children(rk_world *world, rk_entity parent, rk_entity *children, size_t capacity);

/// Does at once what follows each tick: places children, marks those under an inactive ancestor, and despawns those
/// whose parent is gone. In a frame it does so for local entities alone. Fails while a query iterates, and, having done
/// the rest, if an entity has too many ancestors.
RK_API bool rk_world_update_hierarchy(rk_world *world, rk_error *err);
