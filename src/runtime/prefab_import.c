#include "runtime/prefab_import.h"

#include "assets/manager.h"
#include "base/hash.h"
#include "runtime/codes.h"
#include "runtime/scene_plan.h"
#include "runtime/values.h"

typedef RK_ARRAY(const json_t *) json_list;

static bool build_registry(rk_registry *registry, const rk_game_types *types, rk_report *report) {
    const rk_type **list = RK_NEW(const rk_type *, types->count + 1);
    for (size_t i = 0; i < types->count; i++) {
        list[i] = types->types[i];
    }
    const rk_module module = {.format = RK_MODULE_FORMAT, .types = list};
    rk_error err;
    const bool built = rk_registry_build(registry, (const rk_module *const[]){&module, NULL}, &err);
    free(list);
    return built || rk_report_add(report, &err);
}

/// Before reading and without recursion, so that the depths of prefabs and of children do not multiply on the stack.
static void load_inner_prefabs(rk_import *import, rk_json_document *document, const json_t *root, rk_map *prefabs) {
    json_list entities = {0};
    rk_array_push(&entities, root);
    for (size_t i = 0; i < entities.count; i++) {
        const json_t *entity = entities.items[i];
        const json_t *children = json_object_get(entity, "children");
        for (size_t child = 0; child < json_array_size(children); child++) {
            rk_array_push(&entities, json_array_get(children, child));
        }
        const char *name = json_string_value(json_object_get(entity, "prefab"));
        const rk_asset *asset = name ? rk_catalog_find_name(rk_import_catalog(import), name) : NULL;
        if (asset && rk_asset_has_extension(asset, ".prefab") && !rk_map_get(prefabs, asset->id, NULL)) {
            const rk_loaded_asset *inner =
                rk_import_load(import, asset->path, "prefab", rk_json_member_place(document, entity, "prefab"));
            rk_map_put(prefabs, asset->id, inner ? (uintptr_t)inner->value : 0);
        }
    }
    rk_array_free(&entities);
}

static rk_prefab_part keep_part(rk_arena *arena, const rk_scene_plan *plan, const rk_planned_entity *entity) {
    rk_value *values = RK_ARENA_NEW(arena, rk_value, entity->value_count);
    for (uint32_t i = 0; i < entity->value_count; i++) {
        values[i] = plan->values.items[entity->first_value + i];
        const size_t size = values[i].type->size;
        values[i].data = values[i].data ? memcpy(rk_arena_alloc(arena, 1, size), values[i].data, size) : NULL;
    }
    return (rk_prefab_part){.values = values,
                            .value_count = entity->value_count,
                            .name = entity->name ? rk_arena_string(arena, entity->name) : NULL,
                            .id = entity->text_id ? rk_arena_string(arena, entity->text_id) : NULL,
                            .id_owner = entity->id_owner != RK_NO_POSITION ? entity->id_owner : 0,
                            .parent = entity->parent != RK_NO_POSITION ? entity->parent : 0};
}

/// The order in which components are written plays no part, nor do names and ids.
static uint64_t hash_part(const rk_prefab_part *part) {
    uint64_t sum = 0;
    for (const rk_value *value = part->values; value < part->values + part->value_count; value++) {
        const void *data = value->data ? value->data : value->type->defaults;
        sum += data ? rk_value_hash(value->type->id, value->type, data) : value->type->id;
    }
    return sum;
}

static rk_prefab *keep_prefab(rk_import *import, const rk_scene_plan *plan) {
    rk_arena *arena = rk_import_arena(import);
    rk_prefab_part *parts = RK_ARENA_NEW(arena, rk_prefab_part, plan->entities.count);
    uint64_t hash = 0;
    for (size_t i = 0; i < plan->entities.count; i++) {
        parts[i] = keep_part(arena, plan, &plan->entities.items[i]);
        hash = rk_hash_combine(hash, hash_part(&parts[i]));
    }
    rk_import_summarise(import, (rk_asset_summary){.hash = hash});
    rk_prefab *prefab = RK_ARENA_NEW(arena, rk_prefab, 1);
    *prefab = (rk_prefab){parts, (uint32_t)plan->entities.count, plan->value_bytes};
    return prefab;
}

static rk_prefab *read_document(rk_import *import, const rk_registry *registry, const rk_node *document) {
    if (!rk_node_check_format(document, RK_PREFAB_FORMAT)) {
        return NULL;
    }
    rk_node_check_keys(document, (const char *const[]){"format", "root", NULL});
    const rk_node root = rk_node_member(document, "root");
    if (!root.value) {
        rk_report_error(import->report, RK_CODE_PREFAB_NO_ROOT, rk_node_place(&root),
                        "this prefab has no \"root\"; give it one entity, as in \"root\": {\"components\": {}}");
        return NULL;
    }
    const uint32_t errors_before = import->report->error_count;
    rk_map prefabs = {0};
    load_inner_prefabs(import, document->reader->document, root.value, &prefabs);
    rk_scene_plan plan = {.kind = RK_PLAN_PREFAB,
                          .prefabs = &prefabs,
                          .registry = registry,
                          .catalog = rk_import_catalog(import),
                          .report = import->report};
    rk_scene_read_entity(&plan, &root);
    rk_scene_resolve_references(&plan, import->file);
    rk_prefab *prefab = import->report->error_count == errors_before ? keep_prefab(import, &plan) : NULL;
    rk_scene_plan_free(&plan);
    rk_map_free(&prefabs);
    return prefab;
}

static void *import_prefab(rk_import *import, void *user) {
    rk_json_document document;
    rk_error err;
    if (!rk_json_load(&document, import->file, &err)) {
        rk_report_add(import->report, &err);
        return NULL;
    }
    rk_registry registry;
    rk_prefab *prefab = NULL;
    if (build_registry(&registry, user, import->report)) {
        const rk_node_reader reader = {&document, import->report, &rk_scene_codes, "a prefab"};
        const rk_node root = rk_node_root(&reader);
        prefab = read_document(import, &registry, &root);
        rk_registry_free(&registry);
    }
    rk_json_free(&document);
    return prefab;
}

rk_importer rk_prefab_importer(rk_game_types *types) {
    static const char *const extensions[] = {".prefab", NULL};
    return (rk_importer){.name = "prefab", .extensions = extensions, .import = import_prefab, .user = types};
}
