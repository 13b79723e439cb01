// Finds and reads properties.
#include "editor/scenes/properties.h"

#include "editor/project/edit_game.h"
#include "editor/scenes/codes.h"
#include "editor/scenes/property_parts.h"
#include "runtime/values.h"

const rk_type *rk_data_type(const rk_document *document) {
    const char *name = json_string_value(json_object_get(document->root, "type"));
    const bool is_data = name != NULL && rk_ends_with_ignoring_case(document->path, ".data");
    const rk_type *type = is_data ? rk_editor_find_type(document->editor, name) : NULL;
    return type != NULL && type->role == RK_ROLE_DATA ? type : NULL;
}

const void *rk_data_value(const rk_document *document, rk_arena *arena) {
    const rk_type *type = rk_data_type(document);
    uint8_t *bytes = rk_arena_alloc(arena, 1, type->size + 1);
    rk_value_set_defaults(type, bytes);
    rk_json_document nowhere = {0};
    rk_report quiet = {0};
    const rk_node_reader reader = {&nowhere, &quiet, &rk_scene_codes, "the data file"};
    const rk_node fields = {&reader, .value = json_object_get(document->root, "fields")};
    if (fields.value != NULL) {
        rk_read_value(&(rk_value_reader){rk_editor_catalog(document->editor), arena}, &fields, type, bytes);
    }
    rk_json_free(&nowhere);
    return bytes;
}

/// A component as the maker sees it. Its bytes are NULL if the node, which may be NULL, lacks it.
static rk_value_spot component_of(const rk_outline_node *node, const rk_type *type, rk_arena *arena) {
    const rk_value *value = node != NULL ? rk_outline_value(node, type->name) : NULL;
    if (value != NULL && strcmp(type->name, "rk_transform") == 0) {
        rk_transform *pose = RK_ARENA_NEW(arena, rk_transform, 1);
        *pose = rk_outline_pose(node);
        return (rk_value_spot){type, (const uint8_t *)pose};
    }
    if (value != NULL && value->data == NULL) {
        return (rk_value_spot){type, rk_default_bytes(type, arena)};
    }
    return (rk_value_spot){type, value != NULL ? value->data : NULL};
}

static bool find_component(rk_draft *draft, const char *name, bool assumes_pose, rk_property *property) {
    const rk_outline_node *node = property->node;
    const rk_type *type = name != NULL ? rk_editor_find_type(draft->now->editor, name) : NULL;
    if (type != NULL) {
        property->whole = component_of(node, type, &draft->arena);
        const bool is_resource =
            node->handle == 0 && type->role == RK_ROLE_RESOURCE && draft->now->plan.kind == RK_PLAN_SCENE;
        if (property->whole.bytes == NULL && (is_resource || assumes_pose)) {
            property->whole.bytes = rk_default_bytes(type, &draft->arena);
        }
    }
    return property->whole.bytes != NULL ||
           rk_draft_fail(draft, RK_CODE_NO_SUCH_PROPERTY, "%s has no %s '%s'; %s",
                         node->handle != 0 ? rk_draft_title(draft, node) : "the document",
                         node->handle != 0 ? "component" : "resource", name != NULL ? name : property->path,
                         type != NULL ? "add it first" : "declare it in a script, and let that build");
}

static bool fail_at_step(rk_draft *draft, const rk_property *property, rk_json_step step) {
    rk_nearest nearest = {.wanted = step.key};
    for (uint32_t i = 0; step.key != NULL && i < rk_value_field_count(property->spot.type); i++) {
        rk_nearest_offer(&nearest, property->spot.type->fields[i].name);
    }
    const char *what = step.key != NULL ? rk_arena_format(&draft->arena, "field '%s'", step.key)
                                        : rk_arena_format(&draft->arena, "item %zu", step.index);
    return rk_draft_fail(draft, RK_CODE_NO_SUCH_PROPERTY, "there is no %s on the way to '%s'; %s", what, property->path,
                         rk_suggest(nearest.best, "name one that is there").text);
}

bool rk_property_find(rk_draft *draft, rk_handle entity, const char *path, bool assumes_pose, rk_property *property) {
    rk_json_path parsed = {0};
    bool ok = rk_json_path_parse(&parsed, path, &draft->arena, draft->err);
    rk_json_step *steps = RK_ARENA_NEW(&draft->arena, rk_json_step, parsed.count + 1);
    for (size_t i = 0; i < parsed.count; i++) {
        steps[i] = parsed.items[i];
    }
    *property = (rk_property){.path = path, .steps = steps, .step_count = parsed.count};
    rk_array_free(&parsed);
    const rk_type *data = draft->now == NULL && entity == 0 ? rk_data_type(draft->document) : NULL;
    if (ok && data != NULL) {
        property->whole = (rk_value_spot){data, rk_data_value(draft->document, &draft->arena)};
    } else if (ok) {
        property->node = rk_draft_find(draft, entity);
        ok = property->node != NULL && find_component(draft, steps[0].key, assumes_pose, property);
        property->steps++;
        property->step_count--;
    }
    property->spot = property->whole;
    for (size_t i = 0; ok && i < property->step_count; i++) {
        ok = rk_spot_enter(&property->spot, property->steps[i], NULL) ||
             fail_at_step(draft, property, property->steps[i]);
    }
    return ok;
}

static const rk_catalog *catalog_of(const rk_draft *draft) {
    return rk_editor_catalog(draft->now != NULL ? draft->now->editor : draft->document->editor);
}

json_t *rk_spot_json(const rk_draft *draft, rk_value_spot spot) {
    return rk_value_json((rk_value_origin){catalog_of(draft)}, spot.type, spot.bytes);
}

json_t *rk_property_base_value(rk_draft *draft, const rk_property *property) {
    const rk_outline_node *node = property->node;
    rk_value_spot spot = component_of(node != NULL ? node->base : NULL, property->whole.type, &draft->arena);
    spot.bytes = spot.bytes != NULL ? spot.bytes : rk_default_bytes(spot.type, &draft->arena);
    for (size_t i = 0; i < property->step_count; i++) {
        rk_spot_enter(&spot, property->steps[i], &draft->arena);
    }
    return rk_value_json((rk_value_origin){catalog_of(draft), node != NULL ? node->instance : NULL}, spot.type,
                         spot.bytes);
}

json_t *rk_property_get(rk_document *document, rk_handle entity, const char *path) {
    rk_draft draft = rk_draft_begin(document, NULL);
    rk_property property;
    json_t *value =
        rk_property_find(&draft, entity, path, false, &property) ? rk_spot_json(&draft, property.spot) : NULL;
    rk_draft_free(&draft);
    return value;
}

bool rk_path_is_within(const char *path, const char *outer) {
    return rk_starts_with(path, outer) && strchr(".[", path[strlen(outer)]) != NULL;
}

const char *rk_override_path(const rk_outline_node *node, const char *key) {
    const char *path = NULL;
    return rk_expansion_follow(node->expanded, key, &path) == node->base ? path : NULL;
}

static bool has_override(const rk_property *property) {
    const rk_outline_node *node = property->node;
    json_t *overrides = json_object_get(node->instance->written, "overrides");
    for (void *at = json_object_iter(overrides); at != NULL; at = json_object_iter_next(overrides, at)) {
        const char *path = rk_override_path(node, json_object_iter_key(at));
        if (path != NULL && rk_path_is_within(path, property->path)) {
            return true;
        }
    }
    return property->step_count == 0 && rk_outline_value(node->base, property->whole.type->name) == NULL;
}

bool rk_property_describe(rk_document *document, rk_handle entity, const char *path, rk_property_info *info) {
    rk_draft draft = rk_draft_begin(document, NULL);
    rk_property property;
    const bool is_found = rk_property_find(&draft, entity, path, false, &property);
    if (is_found) {
        json_t *value = rk_spot_json(&draft, property.spot);
        json_t *base = rk_property_base_value(&draft, &property);
        const bool differs = !rk_json_is_same(value, base);
        const bool is_overridden =
            property.node != NULL && property.node->instance != NULL && (differs || has_override(&property));
        *info = (rk_property_info){property.spot.type, property.spot.field, is_overridden, is_overridden || differs};
        json_decref(value);
        json_decref(base);
    }
    rk_draft_free(&draft);
    return is_found;
}
