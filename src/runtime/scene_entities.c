// Reads what scenes and prefabs have in common: entities, with their children and instances.
#include "runtime/scene_plan.h"

#include "runtime/codes.h"
#include "runtime/values.h"

/// Where an entity is written.
typedef struct nesting {
    uint32_t parent; ///< RK_NO_POSITION at the top.
    uint32_t depth;
} nesting;

typedef enum entity_key {
    KEY_ID,
    KEY_NAME,
    KEY_COMPONENTS,
    KEY_LOCAL,
    KEY_ACTIVE,
    KEY_PARENT,
    KEY_PREFAB,
    KEY_OVERRIDES,
    KEY_CHILDREN,
    KEY_COUNT,
} entity_key;

static const char *const key_names[KEY_COUNT + 1] = {"id",     "name",   "components", "local",   "active",
                                                     "parent", "prefab", "overrides",  "children"};

/// An entity's object, with its members by `entity_key`.
typedef struct entity_node {
    const rk_node *object;
    json_t *values[KEY_COUNT];
} entity_node;

static void read_entity(rk_scene_plan *plan, const rk_node *object, nesting outer);

/// In one pass: most keys are absent, and looking each up would slow a large scene down.
static entity_node sort_members(const rk_node *object) {
    entity_node node = {object};
    bool has_strange_key = false;
    for (rk_node member = {0}; rk_node_next_member(object, &member);) {
        if (member.key[0] == RK_UNSAVED_KEY_START) {
            continue;
        }
        size_t key = 0;
        while (key < KEY_COUNT && strcmp(member.key, key_names[key]) != 0) {
            key++;
        }
        if (key < KEY_COUNT) {
            node.values[key] = member.value;
        }
        has_strange_key |= key == KEY_COUNT;
    }
    if (has_strange_key) {
        rk_node_check_keys(object, key_names);
    }
    return node;
}

static rk_node member_of(const entity_node *node, entity_key key) {
    return (rk_node){node->object->reader, node->object, node->object->value, key_names[key], 0, node->values[key]};
}

static bool has_role(const rk_type *type, bool wants_resource) {
    return wants_resource ? type->role == RK_ROLE_RESOURCE
                          : type->role == RK_ROLE_COMPONENT || type->role == RK_ROLE_TAG;
}

static void warn_of_unknown_type(const rk_scene_plan *plan, const rk_node *member, bool wants_resource) {
    rk_nearest nearest = {.wanted = member->key};
    for (size_t i = 0; i < plan->registry->count; i++) {
        if (has_role(plan->registry->types[i], wants_resource)) {
            rk_nearest_offer(&nearest, plan->registry->types[i]->name);
        }
    }
    rk_report_warning(plan->report, RK_CODE_SCENE_UNKNOWN_TYPE, rk_node_key_place(member),
                      "there is no %s '%s', so it is ignored; %s", wants_resource ? "resource" : "component",
                      member->key, rk_suggest(nearest.best, "remove it, or declare it in a script").text);
}

/// Returns the type that `member`'s key names, or NULL after reporting why it cannot be used.
static const rk_type *find_type(const rk_scene_plan *plan, const rk_node *member, bool wants_resource) {
    const rk_layout *layout = rk_registry_find_name(plan->registry, member->key);
    if (!layout) {
        warn_of_unknown_type(plan, member, wants_resource);
        return NULL;
    }
    const rk_type *type = layout->type;
    if (!has_role(type, wants_resource)) {
        const char *problem = "a component, not a resource; move it to an entity's \"components\"";
        if (type->role == RK_ROLE_VIEW) {
            problem = "a view, which the engine builds; remove it";
        } else if (type->role == RK_ROLE_RESOURCE) {
            problem = "a resource, not a component; move it to the scene's \"resources\"";
        } else if (type->role == RK_ROLE_DATA) {
            problem = "a data type; put it in a .data file, and refer to that from a component";
        }
        rk_report_error(plan->report, RK_CODE_SCENE_WRONG_ROLE, rk_node_key_place(member), "'%s' is %s", type->name,
                        problem);
        return NULL;
    }
    return type;
}

static void read_over(rk_scene_plan *plan, const rk_node *member, uint32_t position, rk_value *value) {
    if (!json_is_object(member->value) || json_object_size(member->value) > 0) {
        rk_scene_read_value(plan, member, rk_scene_target_of(plan, position, value));
    }
}

void rk_scene_read_resources(rk_scene_plan *plan, const rk_node *resources) {
    for (rk_node member = {0}; rk_node_next_member(resources, &member);) {
        rk_value value = {.type = find_type(plan, &member, true)};
        if (value.type) {
            read_over(plan, &member, RK_NO_POSITION, &value);
            rk_array_push(&plan->resources, value);
        }
    }
}

static void read_components(rk_scene_plan *plan, const rk_node *components, uint32_t position) {
    for (rk_node member = {0}; rk_node_next_member(components, &member);) {
        const rk_type *type = find_type(plan, &member, false);
        if (!type) {
            continue;
        }
        rk_value *value = rk_plan_add_value(plan, position, type);
        if (plan->entities.items[position].value_count > RK_MAX_COMPONENTS_PER_ENTITY) {
            rk_report_error(plan->report, RK_CODE_SCENE_TOO_LARGE, rk_node_key_place(&member),
                            "this entity has more than %d components; split it", RK_MAX_COMPONENTS_PER_ENTITY);
            return;
        }
        read_over(plan, &member, position, value);
    }
}

/// Returns NULL after reporting why not.
static const rk_prefab *find_prefab(const rk_scene_plan *plan, const rk_node *node) {
    const char *name = NULL;
    if (!rk_node_read_string(node, &name)) {
        return NULL;
    }
    const rk_asset *asset = rk_resolve_asset_at(plan->catalog, node, "prefab");
    if (!asset) {
        return NULL;
    }
    uint64_t address = 0;
    const rk_prefab *prefab = NULL;
    if (plan->world) {
        prefab = rk_prefab_find(plan->world, (rk_prefab_ref){asset->id});
    } else if (plan->guide.find_prefab) {
        prefab = plan->guide.find_prefab(plan->guide.user, asset);
    } else if (rk_map_get(plan->prefabs, asset->id, &address)) {
        prefab = (const rk_prefab *)(uintptr_t)address;
    }
    if (!prefab) {
        rk_report_error(plan->report, RK_CODE_PREFAB_BROKEN, rk_node_place(node),
                        "this is an instance of '%s', which cannot be loaded; correct that prefab's errors",
                        asset->path);
    }
    return prefab;
}

static bool read_is_local(const rk_scene_plan *plan, const entity_node *node, nesting outer) {
    const rk_node local = member_of(node, KEY_LOCAL);
    const bool has_local_parent =
        outer.parent != RK_NO_POSITION && rk_entity_is_local(plan->entities.items[outer.parent].entity);
    bool is_local = has_local_parent;
    rk_node_read_bool(&local, &is_local);
    if (is_local && plan->kind == RK_PLAN_PREFAB) {
        return rk_report_error(plan->report, RK_CODE_PREFAB_MISPLACED_KEY, rk_node_place(&local),
                               "a prefab cannot hold a local entity, which a tick could not make; remove \"local\", or "
                               "give it to the instance");
    }
    if (has_local_parent && !is_local) {
        rk_report_error(plan->report, RK_CODE_SCENE_REFERS_TO_LOCAL, rk_node_place(&local),
                        "a simulated entity cannot have a local parent, which other machines do not have; remove this "
                        "\"local\", or make the parent simulated");
    }
    return is_local;
}

/// Moves the relative `rk_transform` into an `rk_parent`, unless the document gave it one.
static rk_parent *give_parent(rk_scene_plan *plan, uint32_t position) {
    const rk_type *parent_type = rk_plan_core_type(plan, "rk_parent");
    const bool is_explicit = rk_plan_find_value(plan, position, parent_type) != NULL;
    rk_parent *parent = rk_plan_edit_value(plan, rk_plan_add_value(plan, position, parent_type));
    rk_value *transform = rk_plan_add_value(plan, position, rk_plan_core_type(plan, "rk_transform"));
    if (!is_explicit && transform->data) {
        const rk_transform *offset = transform->data;
        *parent = (rk_parent){.position = offset->position, .rotation = offset->rotation, .scale = offset->scale};
        transform->data = NULL;
    }
    return parent;
}

static void read_parent(rk_scene_plan *plan, const entity_node *node, uint32_t position, nesting outer) {
    const rk_node reference = member_of(node, KEY_PARENT);
    if (rk_node_is_given(&reference) && plan->kind == RK_PLAN_PREFAB && position == 0) {
        rk_report_error(plan->report, RK_CODE_PREFAB_MISPLACED_KEY, rk_node_key_place(&reference),
                        "a prefab's root cannot have a parent; remove \"parent\", or give it to the instance");
    } else if (rk_node_is_given(&reference)) {
        rk_planned_reference planned = {.child = position,
                                        .is_simulated = !rk_entity_is_local(plan->entities.items[position].entity)};
        planned.field = (unsigned char *)&give_parent(plan, position)->entity;
        rk_scene_add_reference(plan, &reference, planned);
    } else if (outer.parent != RK_NO_POSITION) {
        rk_parent *parent = give_parent(plan, position);
        if (rk_entity_equal(parent->entity, (rk_entity){0})) {
            parent->entity = plan->entities.items[outer.parent].entity;
        }
        plan->entities.items[position].parent = outer.parent;
        rk_scene_add_steps(plan, position);
    }
}

static void read_overrides(rk_scene_plan *plan, const entity_node *node, uint32_t position, bool is_instance) {
    const rk_node overrides = member_of(node, KEY_OVERRIDES);
    if (!rk_node_is_given(&overrides) || !rk_node_is_object(&overrides)) {
        return;
    }
    const rk_node prefab = member_of(node, KEY_PREFAB);
    if (!rk_node_is_given(&prefab)) {
        rk_report_warning(
            plan->report, RK_CODE_OVERRIDE_UNMATCHED, rk_node_key_place(&overrides),
            "this entity has no \"prefab\", so its overrides are ignored; name one, or use \"components\"");
    }
    for (rk_node member = {0}; is_instance && rk_node_next_member(&overrides, &member);) {
        rk_scene_target target;
        if (rk_scene_find_override(plan, position, &member, &target)) {
            rk_scene_apply_override(plan, &member, target);
        }
    }
}

static void read_children(rk_scene_plan *plan, const entity_node *node, nesting inner) {
    rk_node children = member_of(node, KEY_CHILDREN);
    // Messages would otherwise spell out the way through every ancestor.
    children.outer = NULL;
    if (!rk_node_is_list(&children) || json_array_size(children.value) == 0) {
        return;
    }
    if (inner.depth > RK_MAX_HIERARCHY_DEPTH) {
        rk_report_error(plan->report, RK_CODE_SCENE_TOO_DEEP, rk_node_key_place(&children),
                        "these children would have more than %d ancestors; nest them less deeply",
                        RK_MAX_HIERARCHY_DEPTH);
        return;
    }
    for (size_t i = 0; i < json_array_size(children.value) && !plan->is_too_large; i++) {
        const rk_node child = rk_node_item(&children, i);
        read_entity(plan, &child, inner);
    }
}

static void read_contents(rk_scene_plan *plan, const entity_node *node, uint32_t position) {
    const rk_node name = member_of(node, KEY_NAME);
    const rk_node active = member_of(node, KEY_ACTIVE);
    const rk_node components = member_of(node, KEY_COMPONENTS);
    const char *text = NULL;
    if (rk_node_is_given(&name) && rk_node_read_string(&name, &text)) {
        plan->entities.items[position].name = rk_arena_string(&plan->arena, text);
    }
    if (rk_node_is_object(&components)) {
        read_components(plan, &components, position);
    }
    bool is_active = true;
    if (rk_node_read_bool(&active, &is_active)) {
        rk_plan_set_active(plan, position, is_active);
    }
}

static uint32_t line_of(const rk_scene_plan *plan, const rk_node *node, nesting outer) {
    const bool starts_its_document = plan->kind == RK_PLAN_SCENE && outer.parent == RK_NO_POSITION;
    return starts_its_document ? node->reader->document->resume_line : rk_node_place(node).line;
}

static void read_entity(rk_scene_plan *plan, const rk_node *object, nesting outer) {
    if (!rk_node_is_object(object)) {
        return;
    }
    const entity_node members = sort_members(object);
    const entity_node *node = &members;
    const rk_node id = member_of(node, KEY_ID);
    const rk_node prefab_name = member_of(node, KEY_PREFAB);
    rk_scene_label label = {0};
    const bool has_id = rk_node_is_given(&id) && rk_scene_read_label(plan, &id, "a whole number or a string", &label);
    const bool is_local = read_is_local(plan, node, outer);
    const rk_prefab *prefab = rk_node_is_given(&prefab_name) ? find_prefab(plan, &prefab_name) : NULL;
    if (prefab && !rk_plan_has_room(plan, prefab->part_count, prefab->value_bytes, object)) {
        return;
    }
    const uint32_t line = line_of(plan, object, outer);
    const uint32_t position = prefab ? rk_plan_add_instance(plan, prefab, is_local, label, line)
                                     : rk_plan_add_entity(plan, is_local, label, line);
    if (plan->guide.note_entity) {
        plan->guide.note_entity(plan->guide.user, object->value, position, outer.parent, prefab);
    }
    if (has_id) {
        rk_scene_add_id(plan, position, label, &id);
    }
    read_contents(plan, node, position);
    if (plan->kind == RK_PLAN_PREFAB && position == 0) {
        rk_plan_add_value(plan, position, rk_plan_core_type(plan, "rk_transform"));
    }
    read_overrides(plan, node, position, prefab != NULL);
    read_parent(plan, node, position, outer);
    if (rk_plan_has_room(plan, 0, 0, object)) {
        read_children(plan, node, (nesting){position, outer.depth + 1});
    }
}

void rk_scene_read_entity(rk_scene_plan *plan, const rk_node *node) {
    read_entity(plan, node, (nesting){.parent = RK_NO_POSITION});
}
