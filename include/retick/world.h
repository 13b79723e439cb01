#pragma once
#include <retick/entity.h>
#include <retick/error.h>
#include <retick/reflect.h>

/// Entities and resources, for hosts, tools and tests. Use a world from one thread at a time. Systems never see it:
/// they declare parameters. Values go in and out by copy, because a write or a rollback can move their storage.
typedef struct rk_world rk_world;
typedef struct rk_module rk_module;

/// The most entities alive at once, simulated and local each.
#define RK_MAX_ENTITIES (1u << 26)
/// The most components and tags on one entity.
#define RK_MAX_COMPONENTS_PER_ENTITY 256

#define RK_DEFAULT_CHUNK_ROWS 2048

typedef struct rk_world_desc {
    const rk_module *const *modules; ///< Whose types the world holds. Ends with NULL. They must outlive the world.
    uint32_t chunk_rows; ///< Entities in a full chunk: a power of two from 256 to 16384. 0 means the default.
} rk_world_desc;

/// `desc` is not kept. Fails if two modules declare the same name.
RK_API rk_world *rk_world_create(const rk_world_desc *desc, rk_error *err);
RK_API void rk_world_destroy(rk_world *world);

/// Returns every component, tag, resource and view, sorted by name.
RK_API const rk_type *const *rk_world_types(const rk_world *world, size_t *count);
/// Returns NULL if the world has no such type.
RK_API const rk_type *rk_world_find_type(const rk_world *world, const char *name);

// Structural changes. Each is refused while a query iterates over the same scope; record it with `rk_world_commands`.

/// Makes a simulated entity. Of two values of one type the later counts. Returns the zero id on failure.
RK_API rk_entity rk_world_spawn(rk_world *world, const rk_value *values, size_t count, rk_error *err);
/// Makes a local entity: frame-side, with its own ids, never hashed or rolled back.
RK_API rk_entity rk_world_spawn_local(rk_world *world, const rk_value *values, size_t count, rk_error *err);
/// An entity that is already gone is no failure.
RK_API bool rk_world_despawn(rk_world *world, rk_entity entity, rk_error *err);
/// Gives an entity a component or tag, replacing the one that it has.
RK_API bool rk_world_add(rk_world *world, rk_entity entity, rk_value value, rk_error *err);
/// A component that the entity lacks is no failure.
RK_API bool rk_world_remove(rk_world *world, rk_entity entity, const rk_type *type, rk_error *err);

/// As `rk_enable` and `rk_disable`. A component that the entity lacks is no failure; a volatile one is.
RK_API bool rk_world_set_enabled(rk_world *world, rk_entity entity, const rk_type *type, bool is_enabled,
                                 rk_error *err);

RK_API bool rk_world_is_alive(const rk_world *world, rk_entity entity);
RK_API bool rk_world_has(const rk_world *world, rk_entity entity, const rk_type *type);
/// As `rk_world_has`, but false for a component that is disabled.
RK_API bool rk_world_has_enabled(const rk_world *world, rk_entity entity, const rk_type *type);
/// Copies a component into `out`. Returns false, leaving `out` alone, if the entity is gone or lacks it.
RK_API bool rk_world_get(const rk_world *world, rk_entity entity, const rk_type *type, void *out);
/// Overwrites a component that the entity has. Static and cold ones are refused. Any simulated entity takes volatile
/// ones.
RK_API bool rk_world_set(rk_world *world, rk_entity entity, rk_value value, rk_error *err);

/// Copies a resource into `out`. Returns false if the world has no such resource. Resources start at their defaults.
RK_API bool rk_world_get_resource(const rk_world *world, const rk_type *type, void *out);
RK_API bool rk_world_set_resource(rk_world *world, rk_value value, rk_error *err);

/// How many simulated entities are alive.
RK_API uint32_t rk_world_count(const rk_world *world);
/// Returns the simulated entity after `previous` in id order: the first for the zero id, the zero id after the last.
RK_API rk_entity rk_world_next(const rk_world *world, rk_entity previous);

/// Tells what spawned a living entity; 0 if it is gone. A rollback hands ids out again, so whatever a frame keeps
/// about a simulated entity must hold the stamp beside the id, and treat another stamp as another entity.
RK_API uint32_t rk_world_stamp(const rk_world *world, rk_entity entity);

/// Names a living entity, for dumps and messages. `name` is copied. Names take no part in the simulation.
RK_API void rk_world_set_name(rk_world *world, rk_entity entity, const char *name);
/// Returns NULL if the entity has no name.
RK_API const char *rk_world_name(const rk_world *world, rk_entity entity);

/// Hashes all simulated state: values, row order and the id allocator. Only pages that changed are read.
RK_API uint64_t rk_world_hash(rk_world *world);

typedef enum rk_change_kind {
    RK_CHANGE_SPAWNED,
    RK_CHANGE_ADDED,     ///< After the component is there, also for each that an entity is spawned with.
    RK_CHANGE_REMOVED,   ///< While the component can still be read, also for each of an entity that is despawned.
    RK_CHANGE_DESPAWNED, ///< While the entity can still be read.
    RK_CHANGE_RESTORED,  ///< A rollback or a snapshot replaced all simulated state. There is no entity.
} rk_change_kind;

typedef struct rk_change {
    rk_change_kind kind;
    rk_entity entity;
    const rk_type *type; ///< For RK_CHANGE_ADDED and RK_CHANGE_REMOVED.
} rk_change;

typedef void rk_observer(void *user, const rk_world *world, const rk_change *change);

/// Tells `observer` of every structural change, in re-run ticks too, but not of volatile data on simulated entities.
/// A world without observers does no work for them.
RK_API void rk_world_observe(rk_world *world, rk_observer *observer, void *user);
RK_API void rk_world_unobserve(rk_world *world, rk_observer *observer, const void *user);
