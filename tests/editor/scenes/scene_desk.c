#include "scene_desk.h"

#include "ecs/world.h"
#include "editor/project/edit_game.h"
#include "editor/scenes/expansion.h"
#include "runtime/game.h"
#include "runtime/resident.h"
#include "runtime/values.h"

static const char script[] = "#include <retick/retick.h>\n"
                             "typedef struct Slot { RK_FIELD(default = 1) int count; rk_entity owner; } Slot;\n"
                             "RK_COMPONENT(Health) { RK_FIELD(default = 10, min = 0) int max; float rate[3]; };\n"
                             "RK_COMPONENT(Link) { rk_entity target; };\n"
                             "RK_COMPONENT(Bag) { RK_BOUNDED_LIST(Slot, 3) slots; Slot spare; };\n"
                             "RK_TAG(Boss);\n"
                             "RK_RESOURCE(Rules) { RK_FIELD(default = 400) float ground; rk_entity hero; };\n"
                             "RK_DATA(Weapon) { const char *title; RK_LIST(int) levels; rk_vec2 reach; };\n";

void desk_open_with_script(desk *d) {
    test_write(d->space, "scripts/types.c", script);
    desk_open(d, true);
    DESK_AWAIT(d, rk_editor_code_state(d->editor) != RK_CODE_IS_BUILDING);
    assert_string_equal(desk_console(d), "");
}

rk_document *desk_scene(desk *d, const char *text) {
    rk_document *old = d->editor != NULL ? rk_editor_find_document(d->editor, "assets/main.scene") : NULL;
    if (old != NULL) {
        rk_document_close(old);
    }
    rk_document *scene = desk_document(d, "assets/main.scene", text);
    rk_document_activate(scene);
    return scene;
}

void desk_write_prefabs(desk *d) {
    test_write_quoted(d->space, "assets/gun.prefab",
                      "{'root': {'name': 'gun', 'components': {'Link': {'target': 'tip'}},\n"
                      "  'children': [{'id': 'tip', 'name': 'tip', 'components': {'Health': {}}}]}}\n");
    test_write_quoted(
        d->space, "assets/bat.prefab",
        "{'root': {'name': 'bat', 'components': {'Health': {'max': 5}, 'Link': {'target': 'wing'}},\n"
        "  'children': [\n"
        "    {'name': 'wing', 'components': {'rk_transform': {'position': [4, 0]}, 'Bag': {'slots': [{}]}}},\n"
        "    {'id': 'left', 'prefab': 'gun.prefab', 'overrides': {'tip/Health.max': 2}}]}}\n");
}

rk_handle named(rk_document *document, const char *name) {
    size_t count = 0;
    const rk_outline_node *nodes = rk_outline_nodes(document, &count);
    for (size_t i = 0; i < count; i++) {
        if (nodes[i].name != NULL && strcmp(nodes[i].name, name) == 0) {
            return nodes[i].handle;
        }
    }
    fail_msg("no entity is named %s", name);
    return 0;
}

const char *property_text(desk *d, rk_document *document, rk_handle entity, const char *path) {
    json_t *value = rk_property_get(document, entity, path);
    char *dumped = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(5));
    char *text = rk_arena_string(&d->space->arena, value != NULL ? dumped : "none");
    for (char *quote = strchr(text, '"'); quote != NULL; quote = strchr(quote, '"')) {
        *quote = '\'';
    }
    free(dumped);
    json_decref(value);
    return text;
}

rk_handle reference_in(rk_document *document, rk_handle entity, const char *path) {
    json_t *value = rk_property_get(document, entity, path);
    const rk_handle handle = (rk_handle)json_integer_value(value);
    json_decref(value);
    return handle;
}

static const char *text_of(desk *d, const rk_document *document) {
    rk_text text = {0};
    rk_document_text(document, &text);
    const char *kept = rk_arena_string(&d->space->arena, text.items);
    rk_array_free(&text);
    return kept;
}

/// The loader reads prefabs from files, so it gets a folder of its own, where the watcher does not look.
static rk_assets *mirror_prefabs(desk *d) {
    const rk_catalog *catalog = rk_editor_catalog(d->editor);
    for (size_t i = 0; i < catalog->assets.count; i++) {
        const rk_asset *asset = &catalog->assets.items[i];
        const rk_document *open =
            rk_editor_find_document(d->editor, rk_arena_format(&d->space->arena, "assets/%s", asset->path));
        const char *name = rk_arena_format(&d->space->arena, ".mirror/%s", asset->path);
        if (rk_asset_has_extension(asset, ".prefab")) {
            const char *text = open != NULL ? text_of(d, open) : test_read(d->space, asset->file);
            const char *file = test_path(d->space, name);
            if (rk_path_kind_of(file) != RK_PATH_FILE || strcmp(test_read(d->space, file), text) != 0) {
                test_write(d->space, name, text);
            }
        }
    }
    assert_true(rk_make_folder(test_path(d->space, ".mirror"), NULL));
    const rk_builder *parts = rk_editor_game(d->editor)->parts;
    const rk_manager_desc desc = {NULL, parts->importers.items, parts->importers.count, 1};
    return rk_assets_open_folder(test_path(d->space, ".mirror"), desc, NULL);
}

static uint64_t translate(const void *user, uint64_t bits) {
    rk_map_get(user, bits, &bits);
    return bits;
}

/// For the zero ids, the resources. `edited` leads from the fresh world's entities to the edit world's.
static void assert_same(desk *d, const rk_world *fresh, rk_entity theirs, rk_entity ours, const rk_map *edited) {
    const rk_world *world = rk_edit_world(d->editor);
    uint8_t *expected = RK_NEW(uint8_t, 2 * RK_MAX_TYPE_SIZE);
    uint8_t *found = expected + RK_MAX_TYPE_SIZE;
    for (uint32_t i = 0; i < fresh->registry.count; i++) {
        const rk_type *type = fresh->registry.types[i];
        const bool is_resource = rk_entity_is_none(theirs);
        const bool has = is_resource ? type->role == RK_ROLE_RESOURCE : rk_world_has(fresh, theirs, type);
        bool is_same = is_resource || has == rk_world_has(world, ours, type);
        if (is_same && has && type->role != RK_ROLE_TAG) {
            assert_true(is_resource ? rk_world_get_resource(fresh, type, expected)
                                    : rk_world_get(fresh, theirs, type, expected));
            assert_true(is_resource ? rk_world_get_resource(world, type, found)
                                    : rk_world_get(world, ours, type, found));
            rk_value_map_entities(&fresh->registry.layouts[i], expected, translate, edited);
            is_same = rk_value_hash(0, type, expected) == rk_value_hash(0, type, found);
        }
        if (!is_same) {
            fail_msg("%s of entity %x differs in\n%s", type->name, theirs.index,
                     desk_text(d, rk_editor_active_document(d->editor)));
        }
    }
    const char *name = rk_world_name(fresh, theirs);
    assert_string_equal(rk_world_name(world, ours) != NULL ? rk_world_name(world, ours) : "(none)",
                        name != NULL ? name : "(none)");
    free(expected);
}

static uint32_t count_local(rk_world *world) {
    rk_entities all = {0};
    rk_query_gather(world, &(rk_query_desc){.scope = RK_SCOPE_LOCAL, .includes_inactive = true}, &all);
    const uint32_t count = (uint32_t)all.count;
    rk_array_free(&all);
    return count;
}

static void assert_same_worlds(desk *d, rk_world *fresh) {
    size_t count = 0;
    const rk_outline_node *nodes = rk_outline_nodes(rk_editor_active_document(d->editor), &count);
    assert_int_equal(rk_world_count(rk_edit_world(d->editor)), rk_world_count(fresh));
    assert_int_equal(count_local(rk_edit_world(d->editor)), count_local(fresh));
    assert_int_equal(rk_world_count(fresh) + count_local(fresh), count);
    rk_entity *theirs = RK_NEW(rk_entity, count + 1);
    rk_entity simulated = {0};
    uint32_t local = 0;
    rk_map edited = {0};
    for (size_t i = 0; i < count; i++) {
        simulated = nodes[i].is_local ? simulated : rk_world_next(fresh, simulated);
        theirs[i] = nodes[i].is_local ? (rk_entity){local++ | RK_ENTITY_LOCAL, 1} : simulated;
        const rk_entity ours = rk_edit_world_entity(d->editor, nodes[i].handle);
        assert_int_equal(rk_edit_world_handle(d->editor, ours), nodes[i].handle);
        rk_map_put(&edited, rk_entity_bits(theirs[i]), rk_entity_bits(ours));
    }
    for (size_t i = 0; i <= count; i++) {
        assert_same(d, fresh, theirs[i], rk_entity_of_bits(translate(&edited, rk_entity_bits(theirs[i]))), &edited);
    }
    rk_map_free(&edited);
    free(theirs);
}

void assert_world_is_fresh(desk *d) {
    const rk_registry *registry = rk_editor_types(d->editor);
    const rk_type **types = RK_ARENA_NEW(&d->space->arena, const rk_type *, registry->count + 1);
    for (uint32_t i = 0, count = 0; i < registry->count; i++) {
        types[count] = registry->types[i]->subject == NULL ? registry->types[i] : NULL;
        count += types[count] != NULL;
    }
    const rk_module module = {.format = RK_MODULE_FORMAT, .types = types};
    rk_world *fresh = rk_world_create(&(rk_world_desc){(const rk_module *const[]){&module, NULL}}, NULL);
    assert_non_null(fresh);
    rk_assets *assets = mirror_prefabs(d);
    rk_problems problems = {0};
    rk_report report = rk_problems_collect(&problems);
    rk_resident_set resident;
    rk_resident_load(&resident, assets, &report);
    fresh->resident = &resident.resident;
    const char *text = text_of(d, rk_editor_active_document(d->editor));
    rk_scene_load_text(fresh, "main.scene", text, rk_assets_catalog(assets), &report);
    for (size_t i = 0; i < problems.kept.count; i++) {
        if (problems.kept.items[i].severity == RK_SEVERITY_ERROR) {
            fail_msg("%s:%u: %s\n%s", problems.kept.items[i].file, problems.kept.items[i].line,
                     problems.kept.items[i].message, text);
        }
    }
    assert_same_worlds(d, fresh);
    rk_world_destroy(fresh);
    rk_resident_free(&resident);
    rk_assets_close(assets, NULL);
    rk_problems_free(&problems);
}
