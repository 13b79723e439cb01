#include "runtime/live_edit.h"

#include "ecs/world.h"
#include "runtime/codes.h"
#include "runtime/values.h"
#include <retick/hierarchy.h>
#include <retick/requests.h>

static const rk_node_codes codes = {RK_CODE_SCENE_FORMAT, RK_CODE_SCENE_WRONG_TYPE, RK_CODE_SCENE_OUT_OF_RANGE,
                                    RK_CODE_SCENE_UNKNOWN_KEY};

typedef struct reading {
    rk_live_edit *edit;
    const rk_world *world;
    rk_value_reader values;
    rk_report *report;
} reading;

/// Returns the zero id, having reported it, unless a simulated entity has that index.
static rk_entity read_entity(const reading *read, const rk_node *node) {
    const rk_store *store = &read->world->state->store;
    uint32_t index = 0;
    if (!rk_node_read_count(node, 0, RK_MAX_ENTITIES, &index)) {
        return (rk_entity){0};
    }
    const rk_entity entity = rk_store_entity_at(store, index);
    if (!rk_entity_is_none(entity)) {
        return entity;
    }
    rk_report_error(read->report, RK_CODE_SCENE_UNKNOWN_ENTITY, rk_node_place(node),
                    "no entity has the id %u; use that of a living one", index);
    return (rk_entity){0};
}

static void read_reference(void *user, const rk_node *node, unsigned char *field) {
    const rk_entity entity = read_entity(user, node);
    memcpy(field, &entity, sizeof entity);
}

static bool is_simulated(const rk_type *type, bool is_resource) {
    return is_resource ? type->role == RK_ROLE_RESOURCE
                       : (type->role == RK_ROLE_COMPONENT || type->role == RK_ROLE_TAG) &&
                             type->tier != RK_TIER_VOLATILE && type->purpose != RK_PURPOSE_BADGE;
}

static const rk_type *find_type(const reading *read, const char *name, rk_place place, bool is_resource) {
    const rk_type *type = rk_world_find_type(read->world, name);
    if (type != NULL && is_simulated(type, is_resource)) {
        return type;
    }
    size_t count = 0;
    const rk_type *const *types = rk_world_types(read->world, &count);
    rk_nearest nearest = {.wanted = name};
    for (size_t i = 0; i < count; i++) {
        if (is_simulated(types[i], is_resource)) {
            rk_nearest_offer(&nearest, types[i]->name);
        }
    }
    rk_report_error(read->report, RK_CODE_SCENE_UNKNOWN_TYPE, place, "the game has no simulated %s named '%s'; %s",
                    is_resource ? "resource" : "component", name, rk_suggest(nearest.best, "leave it out").text);
    return NULL;
}

/// What the edit leaves out stays as `entity` has it. Has no type if there is no such type.
static rk_value read_value(reading *read, const rk_node *node, rk_entity entity, bool is_resource) {
    const rk_type *type = find_type(read, node->key, rk_node_key_place(node), is_resource);
    if (type == NULL) {
        return (rk_value){0};
    }
    void *bytes = rk_arena_alloc(&read->edit->arena, 1, type->size);
    if (!(is_resource ? rk_world_get_resource(read->world, type, bytes)
                      : rk_world_get(read->world, entity, type, bytes))) {
        rk_value_set_defaults(type, bytes);
    }
    rk_node top = *node;
    top.outer = NULL;
    rk_read_value(&read->values, &top, type, bytes);
    return (rk_value){type, bytes};
}

static void read_removals(reading *read, const rk_node *list, rk_entity_edit *change) {
    change->removal_count = rk_node_is_list(list) ? json_array_size(list->value) : 0;
    change->removals = RK_ARENA_NEW(&read->edit->arena, const rk_type *, change->removal_count);
    for (size_t i = 0; i < change->removal_count; i++) {
        const rk_node item = rk_node_item(list, i);
        const char *name = NULL;
        if (rk_node_read_string(&item, &name)) {
            change->removals[i] = find_type(read, name, rk_node_place(&item), false);
        }
    }
}

static void read_entity_edit(reading *read, const rk_node *node) {
    const rk_node id = rk_node_member(node, "id");
    const rk_node name = rk_node_member(node, "name");
    const rk_node despawn = rk_node_member(node, "despawn");
    const rk_node components = rk_node_member(node, "components");
    const rk_node removals = rk_node_member(node, "remove");
    rk_node_check_keys(node, RK_STRINGS("id", "name", "despawn", "components", "remove"));

    rk_entity_edit change = {.entity = read_entity(read, &id)};
    rk_node_read_bool(&despawn, &change.despawns);
    if (id.value == NULL && (change.despawns || removals.value != NULL)) {
        rk_report_error(read->report, RK_CODE_SCENE_UNKNOWN_ENTITY, rk_node_place(node),
                        "'despawn' and 'remove' are for an entity that exists; add its \"id\"");
    }
    if (rk_node_read_string(&name, &change.name)) {
        change.name = rk_arena_string(&read->edit->arena, change.name);
    }
    read_removals(read, &removals, &change);
    if (rk_node_is_object(&components)) {
        change.values = RK_ARENA_NEW(&read->edit->arena, rk_value, json_object_size(components.value));
        for (rk_node member = {0}; rk_node_next_member(&components, &member);) {
            change.values[change.value_count++] = read_value(read, &member, change.entity, false);
        }
    }
    rk_array_push(&read->edit->entities, change);
}

static void read_root(reading *read, const rk_node *root) {
    const rk_node resources = rk_node_member(root, "resources");
    const rk_node entities = rk_node_member(root, "entities");
    rk_node_check_keys(root, RK_STRINGS("format", "resources", "entities"));
    const bool has_resources = rk_node_is_object(&resources);
    for (rk_node member = {0}; has_resources && rk_node_next_member(&resources, &member);) {
        const rk_value value = read_value(read, &member, (rk_entity){0}, true);
        rk_array_push(&read->edit->resources, value);
    }
    const size_t count = rk_node_is_list(&entities) ? json_array_size(entities.value) : 0;
    for (size_t i = 0; i < count; i++) {
        const rk_node item = rk_node_item(&entities, i);
        if (rk_node_is_object(&item)) {
            read_entity_edit(read, &item);
        }
    }
}

// A scene keeps a field that it does not know, but a misspelt one in an edit would just do nothing.
static void pass_as_error(void *user, const rk_error *problem) {
    rk_error error = *problem;
    error.severity = problem->code == RK_CODE_SCENE_OUTSIDE_LIMITS ? problem->severity : RK_SEVERITY_ERROR;
    rk_report_add(user, &error);
}

bool rk_live_edit_read(rk_live_edit *edit, const rk_world *world, const rk_catalog *catalog, const char *text,
                       rk_report *report) {
    *edit = (rk_live_edit){0};
    rk_json_document document;
    rk_error err;
    if (!rk_json_parse(&document, "edit", text, strlen(text), &err)) {
        return rk_report_add(report, &err);
    }
    const uint32_t errors_before = report->error_count;
    rk_report strict = {.receive = pass_as_error, .user = report};
    const rk_node_reader reader = {&document, &strict, &codes, "the edit"};
    const rk_node root = rk_node_root(&reader);
    reading read = {edit, world, .report = &strict};
    read.values = (rk_value_reader){catalog, &edit->arena, read_reference, &read};
    if (rk_node_check_format(&root, 1)) {
        read_root(&read, &root);
    }
    rk_json_free(&document);
    return report->error_count == errors_before;
}

static bool change_entity(const rk_entity_edit *change, rk_world *world, rk_error *err) {
    rk_entity entity = change->entity;
    bool ok = true;
    if (change->despawns) {
        return rk_world_despawn(world, entity, err);
    }
    if (rk_entity_is_none(entity)) {
        entity = rk_world_spawn(world, change->values, change->value_count, err);
        ok = !rk_entity_is_none(entity);
    } else {
        for (size_t i = 0; ok && i < change->value_count; i++) {
            ok = rk_world_add(world, entity, change->values[i], err);
        }
    }
    for (size_t i = 0; ok && i < change->removal_count; i++) {
        ok = rk_world_remove(world, entity, change->removals[i], err);
    }
    if (ok && change->name != NULL) {
        rk_world_set_name(world, entity, change->name);
    }
    return ok;
}

bool rk_live_edit_make(const rk_live_edit *edit, rk_world *world, rk_report *report) {
    rk_error err;
    bool ok = true;
    for (size_t i = 0; ok && i < edit->resources.count; i++) {
        ok = rk_world_set_resource(world, edit->resources.items[i], &err);
    }
    for (size_t i = 0; ok && i < edit->entities.count; i++) {
        ok = change_entity(&edit->entities.items[i], world, &err);
    }
    // So that a paused game shows the children where they now belong.
    rk_world_update_hierarchy(world, NULL);
    return ok || rk_report_add(report, &err);
}

void rk_live_edit_free(rk_live_edit *edit) {
    rk_array_free(&edit->resources);
    rk_array_free(&edit->entities);
    rk_arena_free(&edit->arena);
}

bool rk_live_edit_apply(rk_world *world, const rk_catalog *catalog, const char *text, rk_report *report) {
    rk_live_edit edit;
    const bool ok = rk_live_edit_read(&edit, world, catalog, text, report) && rk_live_edit_make(&edit, world, report);
    rk_live_edit_free(&edit);
    return ok;
}
