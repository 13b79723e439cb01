// What the Inspector's pickers list.
#include "editor/inspector/fields.h"

#include "base/text.h"
#include "editor/hierarchy/tree.h"
#include "editor/project/edit_game.h"
#include "editor/viewport/icons.h"
#include <inttypes.h>
#include <retick/requests.h>

/// Without the words that all of the enum's constants start with.
static const char *constant_title(const rk_type *type, const char *name, rk_arena *arena) {
    size_t shared = 0;
    for (size_t length = 1; type->count > 0 && name[length - 1] != '\0' && name[length] != '\0'; length++) {
        bool is_shared = name[length - 1] == '_';
        for (uint32_t i = 0; is_shared && i < type->count; i++) {
            is_shared = strncmp(type->constants[i].name, name, length) == 0;
        }
        shared = is_shared ? length : shared;
    }
    return rk_title_of(name + shared, arena);
}

const char *rk_choice_title(const rk_inspected *property, const json_t *value, rk_arena *arena) {
    const rk_inspection *inspection = property->inspection;
    const json_int_t number = json_integer_value(value);
    if (json_is_string(value)) {
        const char *text = json_string_value(value);
        return property->type->kind == RK_KIND_ENUM ? constant_title(property->type, text, arena) : text;
    }
    if (!json_is_integer(value)) {
        return "None";
    }
    if (property->type->kind != RK_KIND_ENTITY) {
        return rk_arena_format(arena, "%" JSON_INTEGER_FORMAT, number);
    }
    if (inspection->document == NULL) {
        return rk_live_title(inspection->live, (uint32_t)number, arena);
    }
    const rk_outline_node *node = rk_outline_find(inspection->document, (rk_handle)number);
    return node != NULL ? rk_entity_title(node, arena) : "None";
}

static void list_entities(const rk_inspection *inspection, rk_palette *palette, rk_arena *arena) {
    for (size_t i = 0; rk_inspection_is_live(inspection) && i < inspection->live->entities.count; i++) {
        const uint32_t id = inspection->live->entities.items[i].id;
        rk_palette_offer(palette, &(rk_palette_item){rk_arena_format(arena, "%" PRIu32, id),
                                                     rk_live_title(inspection->live, id, arena)});
    }
    size_t count = 0;
    const rk_outline_node *nodes = inspection->document != NULL ? rk_outline_nodes(inspection->document, &count) : NULL;
    for (size_t i = 0; i < count; i++) {
        rk_palette_offer(palette, &(rk_palette_item){rk_arena_format(arena, "%" PRIu64, nodes[i].handle),
                                                     rk_entity_title(&nodes[i], arena), nodes[i].parent->name,
                                                     rk_entity_icon(inspection->document, nodes[i].handle)});
    }
}

static void list_choices(rk_editor *editor, void *user, rk_palette *palette) {
    const rk_inspected *property = user;
    const rk_type *type = property->type;
    rk_arena arena = {0};
    for (uint32_t i = 0; type->kind == RK_KIND_ENUM && i < type->count; i++) {
        const char *name = type->constants[i].name;
        rk_palette_offer(palette, &(rk_palette_item){name, constant_title(type, name, &arena)});
    }
    if (type->kind != RK_KIND_ENUM) {
        rk_palette_offer(palette, &(rk_palette_item){"", "None"});
    }
    const rk_catalog *catalog = rk_editor_catalog(editor);
    for (size_t i = 0; type->kind == RK_KIND_ASSET && i < catalog->assets.count; i++) {
        const rk_asset *asset = &catalog->assets.items[i];
        if (rk_asset_has_kind(asset, type->asset_kind)) {
            rk_palette_offer(palette, &(rk_palette_item){asset->path, asset->path});
        }
    }
    if (type->kind == RK_KIND_ENTITY) {
        list_entities(property->inspection, palette, &arena);
    }
    rk_arena_free(&arena);
}

static void choose(rk_editor *editor, void *user, const char *key) {
    (void)editor;
    rk_inspected *property = user;
    if (key[0] == '\0') {
        rk_inspected_set(property, json_null());
    } else if (property->type->kind == RK_KIND_ENTITY) {
        rk_inspected_set(property, json_integer((json_int_t)strtoull(key, NULL, 10)));
    } else {
        rk_inspected_set(property, json_string(key));
    }
}

rk_palette_provider_desc rk_inspected_choices(rk_inspected *property) {
    return (rk_palette_provider_desc){"choices", property, list_choices, choose};
}

static bool is_offered(const rk_inspection *inspection, const rk_type *type) {
    const bool fits = inspection->subject == RK_SUBJECT_RESOURCES
                          ? type->role == RK_ROLE_RESOURCE
                          : type->role == RK_ROLE_COMPONENT || type->role == RK_ROLE_TAG;
    // The engine gives entities these itself.
    const char *const *internal = RK_STRINGS("rk_parent", "rk_inactive", "rk_under_inactive", "rk_objects_spawned",
                                             "rk_soul", "rk_possessed", "rk_welcomed", "rk_flow_state");
    return fits && (type->purpose == RK_PURPOSE_PLAIN || type->purpose == RK_PURPOSE_BEHAVIOUR) &&
           !rk_is_among(type->name, internal) && rk_inspection_group(inspection, type->name) == NULL;
}

static void list_additions(rk_editor *editor, void *user, rk_palette *palette) {
    const rk_registry *types = rk_editor_types(editor);
    rk_arena arena = {0};
    for (uint32_t i = 0; i < types->count; i++) {
        const rk_type *type = types->types[i];
        if (is_offered(user, type)) {
            const bool is_built_in = rk_starts_with(type->name, "rk_");
            rk_palette_offer(palette, &(rk_palette_item){type->name, rk_title_of(type->name, &arena),
                                                         is_built_in ? type->name : "script"});
        }
    }
    rk_arena_free(&arena);
}

static void choose_addition(rk_editor *editor, void *user, const char *name) {
    (void)editor;
    rk_inspection_add(user, name);
}

rk_palette_provider_desc rk_inspection_additions(rk_inspection *inspection) {
    return (rk_palette_provider_desc){"additions", inspection, list_additions, choose_addition};
}
