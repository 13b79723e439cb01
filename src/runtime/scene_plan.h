#pragma once
#include "ecs/prefab.h"
#include "ecs/registry.h"
#include "runtime/node.h"
#include "runtime/scene.h"

// A scene, a prefab or a map's objects are first read into a plan. The world is only touched once the whole plan is
// known to be good. A "position" is an entity's place in the plan.

#define RK_NO_POSITION UINT32_MAX

/// How a document names an entity: by `text` if there is one, and otherwise by `number`.
typedef struct rk_scene_label {
    const char *text;
    int64_t number;
} rk_scene_label;

typedef struct rk_planned_entity {
    rk_entity entity; ///< The id that it will get.
    const char *name;
    const char *text_id;
    size_t first_value;
    uint32_t value_count;
    uint32_t line;
    uint32_t parent;   ///< A position, or RK_NO_POSITION.
    uint32_t id_owner; ///< The root of the instance that it is a part of, or RK_NO_POSITION.
} rk_planned_entity;

/// An `rk_entity` field that is filled in once every entity is known.
typedef struct rk_planned_reference {
    rk_scene_label target;
    unsigned char *field;
    rk_place place;
    uint32_t child; ///< The entity whose "parent" this is, or RK_NO_POSITION.
    bool is_simulated;
} rk_planned_reference;

typedef enum rk_plan_kind {
    RK_PLAN_SCENE,    ///< For a world that has never had an entity.
    RK_PLAN_PREFAB,   ///< For no world. An entity's index is its position.
    RK_PLAN_ADDITION, ///< For any world, from which it takes ids as it goes.
} rk_plan_kind;

/// For a plan with no world that is read from the editor's documents.
typedef struct rk_plan_guide {
    const rk_prefab *(*find_prefab)(void *user, const rk_asset *asset);
    /// Hears of each entity that is written, in the order of their positions. `prefab` is NULL unless it is an
    /// instance.
    void (*note_entity)(void *user, json_t *object, uint32_t position, uint32_t outer, const rk_prefab *prefab);
    void *user;
} rk_plan_guide;

/// Fill in the members down to `report`, and zero the rest.
typedef struct rk_scene_plan {
    rk_plan_kind kind;
    rk_world *world;
    const rk_map *prefabs; ///< Without a world: from asset ids to the addresses of those that have loaded.
    rk_plan_guide guide;   ///< May be zeroed. It takes the place of `prefabs`.
    const rk_registry *registry;
    const rk_catalog *catalog;
    rk_report *report;

    rk_arena arena;
    RK_ARRAY(rk_value) resources;
    RK_ARRAY(rk_value) values;
    RK_ARRAY(rk_planned_entity) entities;
    RK_ARRAY(rk_planned_reference) references;
    rk_map by_number_id, by_text_id; ///< To positions.
    rk_map by_step;                  ///< From a position and one step of a path to a position.
    rk_entities part_ids;
    uint32_t next_index, next_local_index;
    uint64_t value_bytes;
    bool keeps_ids, is_too_large;
} rk_scene_plan;

extern const rk_node_codes rk_scene_codes;

// scene_plan.c

/// Whether this much more would fit. If not, that is reported once, and `is_too_large` is set.
bool rk_plan_has_room(rk_scene_plan *plan, uint32_t entity_count, uint64_t value_bytes, const rk_node *cause);
bool rk_plan_has_room_at(rk_scene_plan *plan, uint32_t entity_count, uint64_t value_bytes, rk_place place);
/// Adds an entity without components, and returns its position. `id` counts only in a scene that keeps ids.
uint32_t rk_plan_add_entity(rk_scene_plan *plan, bool is_local, rk_scene_label id, uint32_t line);
/// Adds the parts of a prefab that there is room for, and returns the root's position.
uint32_t rk_plan_add_instance(rk_scene_plan *plan, const rk_prefab *prefab, bool is_local, rk_scene_label id,
                              uint32_t line);
/// A type of the core module.
const rk_type *rk_plan_core_type(const rk_scene_plan *plan, const char *name);
/// Returns NULL if the entity lacks it. The result lasts until a value is added or removed.
rk_value *rk_plan_find_value(const rk_scene_plan *plan, uint32_t position, const rk_type *type);
/// Adds the defaults if the entity lacks it.
rk_value *rk_plan_add_value(rk_scene_plan *plan, uint32_t position, const rk_type *type);
/// Returns a value's bytes, which never move.
void *rk_plan_edit_value(rk_scene_plan *plan, rk_value *value);
void rk_plan_set_active(rk_scene_plan *plan, uint32_t position, bool is_active);
/// Fills the world, and places the children.
bool rk_plan_carry_out(const rk_scene_plan *plan, const char *path);
void rk_scene_plan_free(rk_scene_plan *plan);

// scene_entities.c

/// Reads an entity and its children.
void rk_scene_read_entity(rk_scene_plan *plan, const rk_node *node);
void rk_scene_read_resources(rk_scene_plan *plan, const rk_node *resources);

// scene_values.c

/// A value, or a part of one, that a document writes to.
typedef struct rk_scene_target {
    const rk_type *type;
    unsigned char *bytes;   ///< NULL for the override "active", whose type is the tag.
    uint32_t position;      ///< Of its entity.
    const rk_field *limits; ///< The innermost field around it that has a `min` or a `max`, or NULL.
    bool is_simulated;
} rk_scene_target;

/// The whole of a value of the entity at `position`, or of a resource for RK_NO_POSITION.
rk_scene_target rk_scene_target_of(rk_scene_plan *plan, uint32_t position, rk_value *value);
/// What `node` leaves out stays as it is.
void rk_scene_read_value(rk_scene_plan *plan, const rk_node *node, rk_scene_target target);

// scene_overrides.c

/// Finds what the key of an override names in the instance at `root`. Returns false after reporting that it is nothing.
bool rk_scene_find_override(rk_scene_plan *plan, uint32_t root, const rk_node *member, rk_scene_target *target);
void rk_scene_apply_override(rk_scene_plan *plan, const rk_node *member, rk_scene_target target);

// scene_references.c

/// Reads an id or a name, into the plan's memory. `expected` is for the message if it is neither.
bool rk_scene_read_label(rk_scene_plan *plan, const rk_node *node, const char *expected, rk_scene_label *label);
/// Returns false if another entity has that id, which is reported at `node` unless that is NULL.
bool rk_scene_add_id(rk_scene_plan *plan, uint32_t position, rk_scene_label id, const rk_node *node);
/// Lets paths lead to an entity: from its parent by its name, and from its instance's root by its id.
void rk_scene_add_steps(rk_scene_plan *plan, uint32_t position);

typedef enum rk_step_result { RK_STEP_FOUND, RK_STEP_MISSING, RK_STEP_AMBIGUOUS } rk_step_result;
/// Moves `position` on by the first `length` bytes of `step`, if they lead to one entity.
rk_step_result rk_scene_take_step(const rk_scene_plan *plan, uint32_t *position, const char *step, size_t length);

/// Has `reference.field` filled in later with the entity that `node` names, unless it is written again before.
void rk_scene_add_reference(rk_scene_plan *plan, const rk_node *node, rk_planned_reference reference);
/// The entities that a reference can name. Free it with `rk_map_free`.
rk_map rk_scene_index_names(const rk_scene_plan *plan);
rk_step_result rk_scene_find_target(rk_scene_plan *plan, const rk_map *names, rk_scene_label label, uint32_t *position);
/// Whether the field of that one of `references` is still to be filled in.
bool rk_scene_reference_waits(const rk_scene_plan *plan, size_t reference);
void rk_scene_resolve_references(rk_scene_plan *plan, const char *file);
