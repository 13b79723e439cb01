#include "editor/scenes/expansion.h"

#include "base/hash.h"
#include "editor/documents/entity_keys.h"
#include "editor/prefabs/library.h"
#include "editor/project/edit_game.h"
#include "runtime/codes.h"
#include "runtime/prefab_import.h"

/// Beyond every key, and within what a JSON integer holds.
#define PART_BIT ((uint64_t)1 << 62)

typedef struct written_entity {
    json_t *object;
    uint32_t position, outer;
    const rk_expansion *prefab;
} written_entity;

/// What is needed only while a plan is read.
typedef struct reading {
    rk_expansion *into;
    rk_report report;
    rk_report *listener;
    uint64_t problem_sum;
    RK_ARRAY(written_entity) written;
    rk_handles handles[2]; ///< By the indices that the plan predicts: simulated, then local.
} reading;

rk_handle rk_part_handle(const rk_expansion *prefab, rk_handle instance, rk_handle inner) {
    if (inner == 0 || inner == prefab->nodes.items[0].handle) {
        return inner != 0 ? instance : 0;
    }
    return PART_BIT | rk_hash_combine(rk_hash_combine(prefab->asset_id, instance), inner) >> 2;
}

void rk_value_map_entities(const rk_layout *layout, uint8_t *bytes, uint64_t (*map)(const void *user, uint64_t bits),
                           const void *user) {
    for (const rk_leaf *leaf = layout->leaves; leaf < layout->leaves + layout->leaf_count; leaf++) {
        for (uint32_t i = 0; leaf->type->kind == RK_KIND_ENTITY && i < leaf->count; i++) {
            rk_entity *field = (rk_entity *)(bytes + leaf->offset) + i;
            *field = rk_entity_of_bits(map(user, rk_entity_bits(*field)));
        }
    }
}

static void receive_problem(void *user, const rk_error *problem) {
    reading *work = user;
    work->problem_sum += rk_hash_name(problem->message);
    rk_report kept = rk_problems_collect(&work->into->problems);
    rk_report_add(&kept, problem);
    if (work->listener != NULL) {
        rk_report_add(work->listener, problem);
    }
    const uint32_t code = problem->code;
    if (code == RK_CODE_SCENE_REFERS_TO_LOCAL || code == RK_CODE_SCENE_TOO_DEEP || code == RK_CODE_SCENE_TOO_LARGE ||
        code == RK_CODE_PREFAB_MISPLACED_KEY || code == RK_CODE_PREFAB_TOO_LARGE) {
        work->into->fault_count++;
        work->into->last_fault = *problem;
    }
}

static void note_uses(rk_expansion *into, const rk_expansion *prefab) {
    if (!rk_map_get(&into->uses, prefab->asset_id, NULL)) {
        rk_map_put(&into->uses, prefab->asset_id, 0);
        for (size_t i = 0; i < prefab->nodes.count; i++) {
            if (prefab->nodes.items[i].expanded != NULL) {
                note_uses(into, prefab->nodes.items[i].expanded);
            }
        }
    }
}

static const rk_prefab *find_prefab(void *user, const rk_asset *asset) {
    rk_expansion *into = ((reading *)user)->into;
    const rk_expansion *prefab = rk_prefab_library_find(into->editor, asset);
    if (asset->id == into->asset_id || (prefab != NULL && rk_map_get(&prefab->uses, into->asset_id, NULL))) {
        into->has_circle = true;
        return NULL;
    }
    if (prefab == NULL || prefab->nodes.count == 0) {
        return NULL;
    }
    note_uses(into, prefab);
    return &prefab->prefab;
}

static void note_entity(void *user, json_t *object, uint32_t position, uint32_t outer, const rk_prefab *prefab) {
    reading *work = user;
    const rk_expansion *expanded =
        prefab != NULL ? (const rk_expansion *)((const char *)prefab - offsetof(rk_expansion, prefab)) : NULL;
    rk_array_push(&work->written, (written_entity){object, position, outer, expanded});
}

static void start_reading(reading *work, rk_expansion *into, rk_plan_kind kind) {
    *work = (reading){into, {receive_problem, work}};
    into->plan = (rk_scene_plan){.kind = kind,
                                 .guide = {find_prefab, note_entity, work},
                                 .registry = rk_editor_types(into->editor),
                                 .catalog = rk_editor_catalog(into->editor),
                                 .report = &work->report};
}

static void end_reading(reading *work) {
    work->into->plan.report = NULL;
    work->into->plan.guide = (rk_plan_guide){0};
    rk_array_free(&work->written);
    rk_array_free(&work->handles[0]);
    rk_array_free(&work->handles[1]);
}

static void read_scene(rk_scene_plan *plan, const rk_node *root, rk_json_document *source) {
    rk_node_check_format(root, RK_SCENE_FORMAT);
    rk_node_check_keys(root, (const char *const[]){"format", "keep_ids", "resources", "entities", NULL});
    const rk_node resources = rk_node_member(root, "resources");
    const rk_node entities = rk_node_member(root, "entities");
    if (rk_node_is_object(&resources)) {
        rk_scene_read_resources(plan, &resources);
    }
    const size_t count = rk_node_is_list(&entities) ? json_array_size(entities.value) : 0;
    for (size_t i = 0; i < count && !plan->is_too_large; i++) {
        const rk_node entity = rk_node_item(&entities, i);
        // The loader reads one entity at a time, and takes its line from here.
        source->resume_line = source->root != NULL ? rk_node_place(&entity).line : 0;
        rk_scene_read_entity(plan, &entity);
    }
}

static void read_prefab(rk_scene_plan *plan, const rk_node *root) {
    rk_node_check_format(root, RK_PREFAB_FORMAT);
    rk_node_check_keys(root, (const char *const[]){"format", "root", NULL});
    const rk_node entity = rk_node_member(root, "root");
    if (entity.value == NULL) {
        rk_report_error(plan->report, RK_CODE_PREFAB_NO_ROOT, rk_node_place(&entity),
                        "this prefab has no \"root\"; give it one entity");
    }
    rk_scene_read_entity(plan, &entity);
}

/// Its values stay as the plan has them, with positions for entities.
static void keep_prefab(rk_expansion *expansion) {
    rk_scene_plan *plan = &expansion->plan;
    rk_prefab_part *parts = RK_ARENA_NEW(&plan->arena, rk_prefab_part, plan->entities.count);
    for (size_t i = 0; i < plan->entities.count; i++) {
        const rk_planned_entity *entity = &plan->entities.items[i];
        parts[i] = (rk_prefab_part){entity->value_count > 0 ? &plan->values.items[entity->first_value] : NULL,
                                    entity->value_count,
                                    entity->name,
                                    entity->text_id,
                                    entity->id_owner != RK_NO_POSITION ? entity->id_owner : 0,
                                    entity->parent != RK_NO_POSITION ? entity->parent : 0};
    }
    expansion->prefab = (rk_prefab){parts, (uint32_t)plan->entities.count, plan->value_bytes};
}

static uint64_t handle_of_planned(const void *user, uint64_t bits) {
    const reading *work = user;
    const rk_entity entity = rk_entity_of_bits(bits);
    const rk_handles *handles = &work->handles[rk_entity_is_local(entity)];
    const uint32_t index = entity.index & ~RK_ENTITY_LOCAL;
    return entity.generation != 0 && index < handles->count ? handles->items[index] : 0;
}

static void take_values(const reading *work, rk_outline_node *node, const rk_value *values, size_t count,
                        rk_arena *arena) {
    const rk_scene_plan *plan = &work->into->plan;
    node->values = RK_ARENA_NEW(arena, rk_value, count);
    node->value_count = (uint32_t)count;
    node->is_active = true;
    for (size_t i = 0; i < count; i++) {
        const rk_type *type = values[i].type;
        const rk_layout *layout = rk_registry_find_id(plan->registry, type->id);
        const void *data = values[i].data != NULL ? values[i].data : layout->defaults;
        if (type->role == RK_ROLE_TAG) {
            node->is_active &= strcmp(type->name, "rk_inactive") != 0;
            data = NULL;
        } else if (data == NULL) {
            data = rk_arena_alloc(arena, 1, type->size);
        } else if (layout->has_entities || arena != &plan->arena) {
            uint8_t *copy = memcpy(rk_arena_alloc(arena, 1, type->size), data, type->size);
            rk_value_map_entities(layout, copy, handle_of_planned, work);
            data = copy;
        }
        node->values[i] = (rk_value){type, data};
    }
}

static void describe_written(reading *work, const written_entity *written, rk_outline_node *nodes, rk_arena *arena) {
    rk_outline_node *node = &nodes[written->position];
    node->handle = rk_entity_key(written->object);
    node->written = written->object;
    node->container = written->outer != RK_NO_POSITION ? &nodes[written->outer] : &work->into->top;
    const char *name = json_string_value(json_object_get(written->object, "prefab"));
    const rk_asset *asset = name != NULL ? rk_catalog_find_name(work->into->plan.catalog, name) : NULL;
    node->prefab = asset != NULL ? rk_arena_string(arena, asset->path) : name;
    for (size_t i = 0; written->prefab != NULL && i < written->prefab->nodes.count; i++) {
        const rk_outline_node *base = &written->prefab->nodes.items[i];
        node[i].instance = node;
        node[i].base = base;
        node[i].expanded = written->prefab;
        if (i > 0) {
            node[i].handle = rk_part_handle(written->prefab, node->handle, base->handle);
            node[i].prefab = base->prefab != NULL ? rk_arena_string(arena, base->prefab) : NULL;
        }
    }
}

static void describe_nodes(reading *work, rk_outline_node *nodes, rk_arena *arena) {
    const rk_scene_plan *plan = &work->into->plan;
    for (size_t i = 0; i < work->written.count; i++) {
        describe_written(work, &work->written.items[i], nodes, arena);
    }
    for (size_t i = 0; i < plan->entities.count; i++) {
        nodes[i].name = plan->entities.items[i].name;
        nodes[i].is_local = rk_entity_is_local(plan->entities.items[i].entity);
        rk_array_push(&work->handles[nodes[i].is_local], nodes[i].handle);
    }
}

static void take_all_values(const reading *work, rk_outline_node *nodes, rk_arena *arena) {
    const rk_scene_plan *plan = &work->into->plan;
    for (size_t i = 0; i < plan->entities.count; i++) {
        const rk_planned_entity *entity = &plan->entities.items[i];
        take_values(work, &nodes[i], entity->value_count > 0 ? &plan->values.items[entity->first_value] : NULL,
                    entity->value_count, arena);
    }
}

static rk_handle named_parent(const rk_outline_node *node) {
    const rk_value *value = rk_outline_value(node, "rk_parent");
    return value != NULL ? rk_entity_bits(((const rk_parent *)value->data)->entity) : 0;
}

static void link_nodes(rk_expansion *expansion) {
    rk_outline_node *nodes = expansion->nodes.items;
    for (size_t i = 0; i < expansion->nodes.count; i++) {
        rk_outline_node *parent = rk_expansion_find(expansion, named_parent(&nodes[i]));
        uint32_t depth = 0;
        const rk_outline_node *above = parent;
        for (; above != NULL && above != &nodes[i] && depth <= RK_MAX_HIERARCHY_DEPTH; above = above->parent) {
            depth++;
        }
        nodes[i].parent = parent != NULL && above == NULL ? parent : &expansion->top;
        nodes[i].parent->child_count++;
    }
    rk_outline_node **room = RK_ARENA_NEW(&expansion->plan.arena, rk_outline_node *, expansion->nodes.count);
    for (size_t i = 0; i < expansion->nodes.count; i++) {
        rk_outline_node *parent = nodes[i].parent;
        if (parent->children == NULL) {
            parent->children = room;
            room += parent->child_count;
            parent->child_count = 0;
        }
        parent->children[parent->child_count++] = &nodes[i];
    }
}

static void make_nodes(reading *work) {
    rk_expansion *expansion = work->into;
    rk_scene_plan *plan = &expansion->plan;
    expansion->nodes.items = RK_NEW(rk_outline_node, plan->entities.count + 1);
    expansion->nodes.count = plan->entities.count;
    describe_nodes(work, expansion->nodes.items, &plan->arena);
    take_all_values(work, expansion->nodes.items, &plan->arena);
    take_values(work, &expansion->top, plan->resources.items, plan->resources.count, &plan->arena);
    for (size_t i = 0; i < expansion->nodes.count; i++) {
        rk_map_put(&expansion->by_handle, expansion->nodes.items[i].handle, i);
    }
    link_nodes(expansion);
}

rk_expansion *rk_expand(rk_editor *editor, const rk_expansion_desc *desc) {
    const bool is_prefab = desc->kind == RK_DOCUMENT_PREFAB;
    rk_expansion *expansion = RK_NEW(rk_expansion, 1);
    expansion->editor = editor;
    expansion->root = expansion->top.written = json_incref(desc->root);
    expansion->asset_id = is_prefab ? rk_prefab_library_id(desc->path) : 0;
    reading work;
    start_reading(&work, expansion, is_prefab ? RK_PLAN_PREFAB : RK_PLAN_SCENE);
    work.listener = desc->report;
    rk_json_document nowhere = {0};
    rk_json_document *source = desc->source != NULL ? desc->source : &nowhere;
    const rk_node_reader reader = {source, &work.report, &rk_scene_codes, is_prefab ? "a prefab" : "a scene"};
    const rk_node root = {&reader, .value = desc->root};
    if (is_prefab) {
        read_prefab(&expansion->plan, &root);
    } else {
        read_scene(&expansion->plan, &root, source);
    }
    rk_scene_resolve_references(&expansion->plan, source->path);
    if (is_prefab) {
        keep_prefab(expansion);
    }
    make_nodes(&work);
    rk_json_free(&nowhere);
    end_reading(&work);
    return expansion;
}

static void release(rk_expansion *expansion) {
    rk_scene_plan_free(&expansion->plan);
    rk_array_free(&expansion->nodes);
    rk_map_free(&expansion->by_handle);
    rk_map_free(&expansion->uses);
    rk_map_free(&expansion->names);
    rk_problems_free(&expansion->problems);
    json_decref(expansion->root);
}

void rk_expansion_destroy(rk_expansion *expansion) {
    if (expansion != NULL) {
        release(expansion);
        free(expansion);
    }
}

rk_outline_node *rk_expansion_find(const rk_expansion *expansion, rk_handle handle) {
    uint64_t position = 0;
    if (handle == 0) {
        return (rk_outline_node *)&expansion->top;
    }
    return rk_map_get(&expansion->by_handle, handle, &position) ? &expansion->nodes.items[position] : NULL;
}

static rk_outline_node *resolve(rk_expansion *expansion, rk_scene_label label) {
    if (expansion->names.count == 0) {
        expansion->names = rk_scene_index_names(&expansion->plan);
    }
    uint32_t position = 0;
    const bool is_found = rk_scene_find_target(&expansion->plan, &expansion->names, label, &position) == RK_STEP_FOUND;
    return is_found ? &expansion->nodes.items[position] : NULL;
}

rk_outline_node *rk_expansion_resolve(rk_expansion *expansion, const json_t *label) {
    rk_scene_label wanted = {json_string_value(label)};
    return wanted.text != NULL || rk_json_whole_number(label, &wanted.number) ? resolve(expansion, wanted) : NULL;
}

const rk_outline_node *rk_expansion_follow(const rk_expansion *prefab, const char *key, const char **path) {
    uint32_t position = 0;
    for (const char *slash = strchr(key, '/'); slash != NULL; key = slash + 1, slash = strchr(key, '/')) {
        if (rk_scene_take_step(&prefab->plan, &position, key, (size_t)(slash - key)) != RK_STEP_FOUND) {
            return NULL;
        }
    }
    *path = key;
    return &prefab->nodes.items[position];
}

const char *rk_expansion_steps(const rk_expansion *prefab, const rk_outline_node *node, rk_arena *arena) {
    const char *steps = "";
    uint32_t position = (uint32_t)(node - prefab->nodes.items);
    for (uint32_t depth = 0; position != 0 && depth <= RK_MAX_HIERARCHY_DEPTH; depth++) {
        const rk_prefab_part *part = &prefab->prefab.parts[position];
        if (part->id == NULL && part->name == NULL) {
            return NULL;
        }
        steps = rk_arena_format(arena, "%s/%s", part->id != NULL ? part->id : part->name, steps);
        position = part->id != NULL ? part->id_owner : part->parent;
    }
    const char *rest = NULL;
    return rk_expansion_follow(prefab, steps, &rest) == node ? steps : NULL;
}

static bool mentions_rk_parent(json_t *written) {
    json_t *overrides = json_object_get(written, "overrides");
    for (void *at = json_object_iter(overrides); at != NULL; at = json_object_iter_next(overrides, at)) {
        if (strstr(json_object_iter_key(at), "rk_parent") != NULL) {
            return true;
        }
    }
    return json_object_get(json_object_get(written, "components"), "rk_parent") != NULL;
}

/// Gives each field an index past the plan's own, under which `handles` has the entity of the whole document.
static bool borrow_references(reading *work, rk_expansion *whole, const rk_outline_node *node) {
    const rk_scene_plan *plan = &work->into->plan;
    for (size_t i = 0; i < plan->references.count; i++) {
        const rk_planned_reference *reference = &plan->references.items[i];
        if (!rk_scene_reference_waits(plan, i)) {
            continue;
        }
        const rk_outline_node *target =
            reference->child != RK_NO_POSITION ? node->parent : resolve(whole, reference->target);
        if (target == NULL || (reference->is_simulated && target->is_local)) {
            return false;
        }
        const rk_entity borrowed = {(uint32_t)work->handles[0].count, 1};
        rk_array_push(&work->handles[0], target->handle);
        memcpy(reference->field, &borrowed, sizeof borrowed);
    }
    return true;
}

/// `problem_sum` tells whether two readings have had the same problems.
static rk_outline_node *read_alone(rk_expansion *whole, const rk_outline_node *node, json_t *written, size_t *count,
                                   uint64_t *problem_sum) {
    const json_t *parent = json_object_get(written, "parent");
    const bool is_given_a_parent = node->container != &whole->top || (parent != NULL && !json_is_null(parent));
    if (is_given_a_parent &&
        (mentions_rk_parent(written) || (node->base && rk_outline_value(node->base, "rk_parent")))) {
        return NULL;
    }
    rk_expansion alone = {whole->editor, json_copy(written)};
    json_object_del(alone.root, "children");
    json_object_set_new(alone.root, "local", json_boolean(node->is_local));
    json_object_set_new(alone.root, "parent", is_given_a_parent ? json_integer(0) : json_null());
    reading work;
    start_reading(&work, &alone, RK_PLAN_SCENE);
    rk_json_document nowhere = {0};
    const rk_node_reader reader = {&nowhere, &work.report, &rk_scene_codes, "an entity"};
    rk_scene_read_entity(&alone.plan, &(rk_node){&reader, .value = alone.root});
    rk_arena *arena = &whole->plan.arena;
    *count = alone.plan.entities.count;
    rk_outline_node *nodes = RK_ARENA_NEW(arena, rk_outline_node, *count);
    describe_nodes(&work, nodes, arena);
    bool is_contained = *count > 0 && borrow_references(&work, whole, node);
    take_all_values(&work, nodes, arena);
    for (size_t i = 0; is_contained && i < *count; i++) {
        is_contained = named_parent(&nodes[i]) == named_parent(&node[i]);
    }
    *problem_sum = work.problem_sum;
    rk_json_free(&nowhere);
    end_reading(&work);
    release(&alone);
    return is_contained ? nodes : NULL;
}

rk_outline_node *rk_expansion_read_again(rk_expansion *expansion, const rk_outline_node *node, json_t *written,
                                         size_t *count) {
    uint64_t before = 0;
    uint64_t after = 0;
    const bool has_problems = expansion->problems.kept.count > 0;
    if (mentions_rk_parent(node->written) != mentions_rk_parent(written) ||
        (has_problems && read_alone(expansion, node, node->written, count, &before) == NULL)) {
        return NULL;
    }
    rk_outline_node *nodes = read_alone(expansion, node, written, count, &after);
    expansion->patch_count += *count;
    return before == after ? nodes : NULL;
}
