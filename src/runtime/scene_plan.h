#pragma once
#include "runtime/node.h"
#include "runtime/scene.h"

// A scene is first read into a plan. The world is only touched once the whole plan is known to be good.

/// How a document names an entity: by `text` if there is one, and otherwise by `number`.
typedef struct rk_scene_label {
    const char *text;
    int64_t number;
} rk_scene_label;

typedef struct rk_planned_entity {
    rk_entity entity; ///< The id that it will get.
    const char *name;
    const char *text_id;
    uint32_t value_count; ///< Its values follow those of the entity before.
    uint32_t line;
} rk_planned_entity;

/// An `rk_entity` field that is filled in once every entity is known.
typedef struct rk_planned_reference {
    rk_scene_label target;
    unsigned char *field;
    rk_place place;
    bool is_simulated;
} rk_planned_reference;

typedef struct rk_scene_plan {
    const rk_world *world;
    const rk_catalog *catalog;
    rk_report *report;
    rk_arena arena;
    RK_ARRAY(rk_value) resources;
    RK_ARRAY(rk_value) values;
    RK_ARRAY(rk_planned_entity) entities;
    RK_ARRAY(rk_planned_reference) references;
    rk_map by_number_id, by_text_id; ///< To positions in `entities`.
    uint32_t next_index, next_local_index;
    uint64_t value_bytes;
    bool keeps_ids;
} rk_scene_plan;

/// Reads a component or resource over its defaults. The plan owns the result.
rk_value rk_scene_read_value(rk_scene_plan *plan, const rk_node *node, const rk_type *type, bool is_simulated);

/// Reads an id or a name, into the plan's memory. `expected` is for the message if it is neither.
bool rk_scene_read_label(rk_scene_plan *plan, const rk_node *node, const char *expected, rk_scene_label *label);
/// Gives the newest entity the id that `node` holds.
void rk_scene_add_id(rk_scene_plan *plan, const rk_node *node, rk_scene_label id);
void rk_scene_resolve_references(rk_scene_plan *plan);
