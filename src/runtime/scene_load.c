#include "runtime/scene_plan.h"

#include "base/check.h"
#include "base/json_stream.h"
#include "runtime/codes.h"

/// `{}` is two bytes of text but can stand for 64 KiB, so the file's size alone bounds nothing.
#define MOST_VALUE_GIB 4

static const rk_node_codes codes = {
    .format = RK_CODE_SCENE_FORMAT,
    .wrong_type = RK_CODE_SCENE_WRONG_TYPE,
    .out_of_range = RK_CODE_SCENE_OUT_OF_RANGE,
    .unknown_key = RK_CODE_SCENE_UNKNOWN_KEY,
};

static bool has_role(const rk_type *type, bool wants_resource) {
    return wants_resource ? type->role == RK_ROLE_RESOURCE
                          : type->role == RK_ROLE_COMPONENT || type->role == RK_ROLE_TAG;
}

static void warn_of_unknown_type(const rk_scene_plan *plan, const rk_node *member, bool wants_resource) {
    size_t count = 0;
    const rk_type *const *types = rk_world_types(plan->world, &count);
    rk_nearest nearest = {.wanted = member->key};
    for (size_t i = 0; i < count; i++) {
        if (has_role(types[i], wants_resource)) {
            rk_nearest_offer(&nearest, types[i]->name);
        }
    }
    rk_report_warning(plan->report, RK_CODE_SCENE_UNKNOWN_TYPE, rk_node_key_place(member),
                      "there is no %s '%s', so it is ignored; %s", wants_resource ? "resource" : "component",
                      member->key, rk_suggest(nearest.best, "remove it, or declare it in a script").text);
}

/// Returns the type that `member`'s key names, or NULL after reporting why it cannot be used.
static const rk_type *find_type(const rk_scene_plan *plan, const rk_node *member, bool wants_resource) {
    const rk_type *type = rk_world_find_type(plan->world, member->key);
    if (!type) {
        warn_of_unknown_type(plan, member, wants_resource);
        return NULL;
    }
    if (!has_role(type, wants_resource)) {
        const char *problem = "a component, not a resource; move it to an entity's \"components\"";
        if (type->role == RK_ROLE_VIEW) {
            problem = "a view, which the engine builds; remove it";
        } else if (type->role == RK_ROLE_RESOURCE) {
            problem = "a resource, not a component; move it to the scene's \"resources\"";
        }
        rk_report_error(plan->report, RK_CODE_SCENE_WRONG_ROLE, rk_node_key_place(member), "'%s' is %s", type->name,
                        problem);
        return NULL;
    }
    return type;
}

static void read_resources(rk_scene_plan *plan, const rk_node *resources) {
    for (rk_node member = {0}; rk_node_next_member(resources, &member);) {
        const rk_type *type = find_type(plan, &member, true);
        if (type) {
            const rk_value value = rk_scene_read_value(plan, &member, type, true);
            rk_array_push(&plan->resources, value);
        }
    }
}

static void read_components(rk_scene_plan *plan, const rk_node *components, rk_planned_entity *entity) {
    for (rk_node member = {0}; rk_node_next_member(components, &member);) {
        const rk_type *type = find_type(plan, &member, false);
        if (!type) {
            continue;
        }
        if (entity->value_count == RK_MAX_COMPONENTS_PER_ENTITY) {
            rk_report_error(plan->report, RK_CODE_SCENE_TOO_LARGE, rk_node_key_place(&member),
                            "this entity has more than %d components; split it", RK_MAX_COMPONENTS_PER_ENTITY);
            return;
        }
        const bool is_simulated = !rk_entity_is_local(entity->entity) && type->tier != RK_TIER_VOLATILE;
        const rk_value value = rk_scene_read_value(plan, &member, type, is_simulated);
        rk_array_push(&plan->values, value);
        plan->value_bytes += type->size;
        entity->value_count++;
    }
}

/// An empty world hands out indices in order, so every id is known before anything is spawned.
static rk_entity next_entity(rk_scene_plan *plan, bool is_local, rk_scene_label id) {
    if (is_local) {
        return (rk_entity){plan->next_local_index++ | RK_ENTITY_LOCAL, 1};
    }
    if (plan->keeps_ids && id.number > plan->next_index && id.number < RK_MAX_ENTITIES) {
        plan->next_index = (uint32_t)id.number;
    }
    return (rk_entity){plan->next_index++, 1};
}

static void read_entity(rk_scene_plan *plan, const rk_node *node) {
    rk_node_check_keys(node, (const char *const[]){"id", "name", "local", "components", NULL});
    const rk_node id = rk_node_member(node, "id");
    const rk_node name = rk_node_member(node, "name");
    const rk_node local = rk_node_member(node, "local");
    const rk_node components = rk_node_member(node, "components");

    rk_scene_label label = {0};
    const bool has_id = rk_node_is_given(&id) && rk_scene_read_label(plan, &id, "a whole number or a string", &label);
    bool is_local = false;
    rk_node_read_bool(&local, &is_local);
    rk_planned_entity entity = {next_entity(plan, is_local, label), .line = node->reader->document->resume_line};
    if (rk_node_is_given(&name) && rk_node_read_string(&name, &entity.name)) {
        entity.name = rk_arena_string(&plan->arena, entity.name);
    }
    if (rk_node_is_object(&components)) {
        read_components(plan, &components, &entity);
    }
    rk_array_push(&plan->entities, entity);
    if (has_id) {
        rk_scene_add_id(plan, &id, label);
    }
}

/// Returns false if it had to stop before the last.
static bool read_entities(rk_scene_plan *plan, rk_json_stream *stream) {
    const rk_node_reader reader = {&stream->item, plan->report, &codes, "an entity"};
    rk_error err;
    while (rk_json_stream_next(stream, &err)) {
        const rk_node node = rk_node_root(&reader);
        if (rk_node_is_object(&node)) {
            read_entity(plan, &node);
        }
        if (plan->next_index > RK_MAX_ENTITIES || plan->next_local_index > RK_MAX_ENTITIES ||
            plan->value_bytes > (uint64_t)MOST_VALUE_GIB << 30) {
            return rk_report_error(plan->report, RK_CODE_SCENE_TOO_LARGE, rk_node_place(&node),
                                   "here the scene passes %u entities or %d GiB of components; split it",
                                   RK_MAX_ENTITIES, MOST_VALUE_GIB);
        }
    }
    return !stream->failed || rk_report_add(plan->report, &err);
}

static void read_scene(rk_scene_plan *plan, rk_json_stream *stream) {
    const rk_node_reader reader = {&stream->outline, plan->report, &codes, "a scene"};
    const rk_node root = rk_node_root(&reader);
    if (!rk_node_check_format(&root, RK_SCENE_FORMAT)) {
        return;
    }
    rk_node_check_keys(&root, (const char *const[]){"format", "keep_ids", "resources", "entities", NULL});
    const rk_node keep_ids = rk_node_member(&root, "keep_ids");
    const rk_node resources = rk_node_member(&root, "resources");
    const rk_node entities = rk_node_member(&root, "entities");
    rk_node_read_bool(&keep_ids, &plan->keeps_ids);
    if (rk_node_is_object(&resources)) {
        read_resources(plan, &resources);
    }
    if (!rk_node_is_list(&entities) || read_entities(plan, stream)) {
        rk_scene_resolve_references(plan);
    }
}

typedef RK_ARRAY(rk_entity) entity_list;

/// `stand_ins` gets the entities that hold the indices which the plan skips.
static bool spawn_entities(rk_world *world, const rk_scene_plan *plan, entity_list *stand_ins, rk_error *err) {
    size_t first_value = 0;
    uint32_t next_index = 0;
    for (size_t i = 0; i < plan->entities.count; i++) {
        const rk_planned_entity *planned = &plan->entities.items[i];
        const bool is_local = rk_entity_is_local(planned->entity);
        while (!is_local && next_index++ < planned->entity.index) {
            rk_array_push(stand_ins, rk_world_spawn(world, NULL, 0, err));
        }
        const rk_value *values = planned->value_count > 0 ? &plan->values.items[first_value] : NULL;
        const rk_entity entity = is_local ? rk_world_spawn_local(world, values, planned->value_count, err)
                                          : rk_world_spawn(world, values, planned->value_count, err);
        if (rk_entity_is_none(entity)) {
            err->line = planned->line;
            return false;
        }
        RK_ASSERT(rk_entity_equal(entity, planned->entity));
        if (planned->name) {
            rk_world_set_name(world, entity, planned->name);
        }
        first_value += planned->value_count;
    }
    return true;
}

static bool carry_out(rk_world *world, const rk_scene_plan *plan, const char *path) {
    rk_error err = {0};
    entity_list stand_ins = {0};
    bool succeeded = spawn_entities(world, plan, &stand_ins, &err);
    while (succeeded && stand_ins.count > 0) {
        succeeded = rk_world_despawn(world, stand_ins.items[--stand_ins.count], &err);
    }
    rk_array_free(&stand_ins);
    for (size_t i = 0; succeeded && i < plan->resources.count; i++) {
        succeeded = rk_world_set_resource(world, plan->resources.items[i], &err);
    }
    return succeeded || rk_report_error(plan->report, err.code, (rk_place){path, err.line}, "%s", err.message);
}

static void free_plan(rk_scene_plan *plan) {
    rk_array_free(&plan->resources);
    rk_array_free(&plan->values);
    rk_array_free(&plan->entities);
    rk_array_free(&plan->references);
    rk_map_free(&plan->by_number_id);
    rk_map_free(&plan->by_text_id);
    rk_arena_free(&plan->arena);
}

bool rk_scene_load(rk_world *world, const char *path, const rk_catalog *catalog, rk_report *report) {
    return rk_scene_load_text(world, path, NULL, catalog, report);
}

bool rk_scene_load_text(rk_world *world, const char *path, const char *text, const rk_catalog *catalog,
                        rk_report *report) {
    rk_json_stream stream;
    rk_error err;
    if (!rk_json_stream_open(&stream, path, text, "entities", &err)) {
        return rk_report_add(report, &err);
    }
    const uint32_t errors_before = report->error_count;
    rk_scene_plan plan = {.world = world, .catalog = catalog, .report = report};
    read_scene(&plan, &stream);
    rk_json_stream_close(&stream);
    const bool loaded = report->error_count == errors_before && carry_out(world, &plan, path);
    free_plan(&plan);
    return loaded;
}
