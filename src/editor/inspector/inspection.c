#include "editor/inspector/inspection.h"

#include "base/text.h"
#include "editor/core/editor.h"
#include "editor/core/watch.h"
#include "editor/documents/documents.h"
#include "editor/hierarchy/tree.h"
#include "editor/prefabs/prefabs.h"
#include "editor/project/edit_game.h"
#include "editor/scenes/properties.h"
#include "editor/scenes/selection.h"
#include "editor/scenes/value_json.h"

/// Looking for overrides takes too long to be done for thousands at each change.
enum { MOST_CHECKED_FOR_OVERRIDES = 16 };

static void clear(rk_inspection *self) {
    for (size_t i = 0; i < self->groups.count; i++) {
        json_decref(self->groups.items[i].values);
    }
    self->groups.count = 0;
    self->entities.count = 0;
    self->live_ids.count = 0;
    self->subject = RK_SUBJECT_NOTHING;
    self->document = NULL;
    self->asset = NULL;
    self->title = "";
    self->note = NULL;
    rk_arena_reset(&self->arena);
}

/// Takes `values`, and drops them unless all of the selection has that group.
static void add_group(rk_inspection *self, const char *name, json_t *values, bool is_common) {
    if (!is_common) {
        json_decref(values);
        return;
    }
    const size_t at = strcmp(name, "rk_transform") == 0 ? 0 : self->groups.count;
    rk_array_insert(&self->groups, at, (rk_value_group){rk_arena_string(&self->arena, name), values});
}

static json_t *written_value(const rk_outline_node *node, const char *name) {
    json_t *value = NULL;
    for (; node != NULL && value == NULL; node = node->base) {
        value = json_object_get(json_object_get(node->written, node->handle != 0 ? "components" : "resources"), name);
    }
    return json_incref(value);
}

static bool is_same_component(const rk_value *a, const rk_value *b) {
    // A child's pose is kept elsewhere.
    return a != NULL && b != NULL && strcmp(a->type->name, "rk_transform") != 0 &&
           (a->data == NULL || memcmp(a->data, b->data, a->type->size) == 0);
}

static void read_component(rk_inspection *self, const rk_outline_node *first, const char *name) {
    const bool is_known = rk_editor_find_type(self->editor, name) != NULL;
    const rk_value *usual = rk_outline_value(first, name);
    json_t *values = json_array();
    bool is_common = true;
    for (size_t i = 0; is_common && i < self->entities.count; i++) {
        const rk_outline_node *node = rk_outline_find(self->document, self->entities.items[i]);
        if (i == 0 || !is_same_component(usual, rk_outline_value(node, name))) {
            json_t *value = is_known ? rk_property_get(self->document, node->handle, name) : written_value(node, name);
            is_common = json_array_append_new(values, value) == 0;
        }
    }
    add_group(self, name, values, is_common);
}

static void read_scene(rk_inspection *self, rk_document *document) {
    size_t count = 0;
    const rk_handle *selected = rk_selected_entities(document, &count);
    for (size_t i = 0; i < count; i++) {
        rk_array_push(&self->entities, selected[i]);
    }
    if (count == 0 && (document == NULL || document->kind != RK_DOCUMENT_SCENE)) {
        self->note = "Select an entity to see its components.";
        return;
    }
    if (count == 0) {
        rk_array_push(&self->entities, 0);
    }
    self->document = document;
    self->subject = count > 0 ? RK_SUBJECT_ENTITIES : RK_SUBJECT_RESOURCES;
    const rk_outline_node *first = rk_outline_find(document, self->entities.items[0]);
    self->title = count == 0 ? "Scene resources" : rk_arena_format(&self->arena, "%zu entities", count);
    self->title = count == 1 ? rk_arena_string(&self->arena, rk_entity_title(first, &self->arena)) : self->title;
    for (const char *const *name = rk_outline_components(first, &self->arena); *name != NULL; name++) {
        read_component(self, first, *name);
    }
}

static void read_data(rk_inspection *self, rk_document *document, const rk_type *type) {
    self->subject = RK_SUBJECT_DATA;
    self->document = document;
    rk_array_push(&self->entities, 0);
    json_t *fields = json_object();
    for (uint32_t i = 0; i < type->count; i++) {
        json_object_set_new(fields, type->fields[i].name, rk_property_get(document, 0, type->fields[i].name));
    }
    add_group(self, type->name, json_pack("[o]", fields), true);
}

static void read_asset(rk_inspection *self) {
    self->subject = RK_SUBJECT_ASSET;
    self->asset = rk_arena_string(&self->arena, rk_selected_asset_at(self->editor, 0));
    self->title = self->asset;
    if (!rk_ends_with_ignoring_case(self->asset, ".data")) {
        return;
    }
    rk_error err;
    rk_document *document =
        rk_editor_open_document(self->editor, rk_arena_format(&self->arena, "assets/%s", self->asset), &err);
    const rk_type *type = document != NULL ? rk_data_type(document) : NULL;
    if (type == NULL) {
        self->note = document != NULL ? "Its type is unknown. Declare it with RK_DATA, and let the scripts build."
                                      : rk_arena_string(&self->arena, err.message);
        return;
    }
    read_data(self, document, type);
}

static void read_live(rk_inspection *self) {
    const rk_live *live = self->live;
    const size_t count = live->selection.count;
    for (size_t i = 0; i < count && i < RK_MAX_LIVE_VALUES; i++) {
        rk_array_push(&self->live_ids, live->selection.items[i]);
    }
    const uint32_t *ids = self->live_ids.items;
    self->subject = count > 0 ? RK_SUBJECT_LIVE_ENTITIES : RK_SUBJECT_LIVE_RESOURCES;
    self->title = count == 0 ? "Resources" : rk_arena_format(&self->arena, "%zu entities", self->live_ids.count);
    self->title = count == 1 ? rk_arena_string(&self->arena, rk_live_title(live, ids[0], &self->arena)) : self->title;
    self->note = live->can_edit ? "Playing: edits last until the game stops."
                                : "Online, or not answering: nothing can be edited.";
    json_t *first = count > 0 ? rk_live_components(live, ids[0]) : live->resources;
    for (void *at = json_object_iter(first); at != NULL; at = json_object_iter_next(first, at)) {
        const char *name = json_object_iter_key(at);
        json_t *values = json_pack("[O]", json_object_iter_value(at));
        bool is_common = true;
        for (size_t i = 1; is_common && i < self->live_ids.count; i++) {
            is_common = json_array_append(values, json_object_get(rk_live_components(live, ids[i]), name)) == 0;
        }
        add_group(self, name, values, is_common);
    }
}

void rk_inspection_update(rk_inspection *inspection) {
    clear(inspection);
    inspection->has_other_subject = false;
    if (inspection->live->is_active) {
        read_live(inspection);
    } else if (rk_selection_is_of_assets(inspection->editor)) {
        read_asset(inspection);
    } else {
        read_scene(inspection, rk_editor_active_document(inspection->editor));
    }
}

void rk_inspection_read(rk_inspection *inspection, rk_document *document, rk_handle entity, const rk_type *type) {
    clear(inspection);
    const rk_outline_node *node = document != NULL ? rk_outline_find(document, entity) : NULL;
    if (node != NULL) {
        inspection->subject = RK_SUBJECT_ENTITIES;
        inspection->document = document;
        rk_array_push(&inspection->entities, entity);
        read_component(inspection, node, type->name);
    } else if (document != NULL && rk_data_type(document) == type) {
        read_data(inspection, document, type);
    }
}

const rk_value_group *rk_inspection_group(const rk_inspection *inspection, const char *name) {
    for (size_t i = 0; i < inspection->groups.count; i++) {
        if (strcmp(inspection->groups.items[i].name, name) == 0) {
            return &inspection->groups.items[i];
        }
    }
    return NULL;
}

rk_value_route rk_inspection_route(const rk_inspection *inspection, const char *path, rk_arena *arena) {
    // An unknown component may have any name at all.
    rk_json_path parsed = {0};
    rk_value_route route = {rk_arena_string(arena, path)};
    rk_error err;
    if (rk_json_path_parse(&parsed, path, arena, &err) && parsed.count > 0 && parsed.items[0].key != NULL) {
        route.type = rk_editor_find_type(inspection->editor, parsed.items[0].key);
        route.group = route.type != NULL ? parsed.items[0].key : route.group;
        route.steps = RK_ARENA_NEW(arena, rk_json_step, parsed.count);
    }
    for (size_t i = 1; i < parsed.count && route.type != NULL; i++) {
        rk_value_spot spot = {route.type};
        const bool is_found = rk_spot_enter(&spot, parsed.items[i], NULL);
        const bool is_in_tuple = is_found && route.type->is_tuple;
        route.steps[route.count++] =
            is_in_tuple ? (rk_json_step){.index = (size_t)(spot.field - route.type->fields)} : parsed.items[i];
        route.holder = route.type;
        route.type = is_found ? spot.type : NULL;
    }
    rk_array_free(&parsed);
    return route;
}

json_t *rk_inspection_value(const rk_inspection *inspection, const rk_value_route *route, bool *is_mixed) {
    const rk_value_group *group = rk_inspection_group(inspection, route->group);
    json_t *first = group != NULL ? rk_json_at(json_array_get(group->values, 0), route->steps, route->count) : NULL;
    *is_mixed = false;
    for (size_t i = 1; first != NULL && i < json_array_size(group->values); i++) {
        const json_t *other = rk_json_at(json_array_get(group->values, i), route->steps, route->count);
        *is_mixed = *is_mixed || other == NULL || !rk_json_is_same(first, other);
        first = other != NULL ? first : NULL;
    }
    return first;
}

const char *rk_inspection_document_path(const rk_inspection *inspection, const char *path) {
    const char *dot = strchr(path, '.');
    return inspection->subject == RK_SUBJECT_DATA && dot != NULL ? dot + 1 : path;
}

static bool overrides(rk_document *document, const rk_outline_node *node, const char *path) {
    rk_property_info info;
    return !rk_prefab_is_placement(node, path) && rk_property_describe(document, node->handle, path, &info) &&
           info.is_overridden;
}

bool rk_inspection_is_overridden(const rk_inspection *inspection, const char *path) {
    const size_t count = inspection->subject == RK_SUBJECT_ENTITIES ? inspection->entities.count : 0;
    for (size_t i = 0; i < count && i < MOST_CHECKED_FOR_OVERRIDES; i++) {
        const rk_outline_node *node = rk_outline_find(inspection->document, inspection->entities.items[i]);
        if (node == NULL || node->instance == NULL) {
            continue;
        }
        rk_document *document = inspection->document;
        const bool holds_placement = node == node->instance && strcmp(path, "rk_transform") == 0;
        if (holds_placement
                ? overrides(document, node, "rk_transform.rotation") || overrides(document, node, "rk_transform.scale")
                : overrides(document, node, path)) {
            return true;
        }
    }
    return false;
}

static void follow_values(void *user) {
    const rk_inspection *self = user;
    RK_PUBLISH(self->editor->events, rk_inspection_outdated, &(rk_inspection_outdated){0});
}

static void follow_subject(void *user) {
    rk_inspection *self = user;
    self->has_other_subject = true;
    follow_values(self);
}

static void drop_document(void *user, const rk_document_closing *event, rk_delivery *delivery) {
    (void)delivery;
    rk_inspection *self = user;
    if (event->document == self->document) {
        clear(self);
        follow_subject(self);
    }
}

void rk_inspection_free(rk_inspection *inspection) {
    clear(inspection);
    rk_array_free(&inspection->groups);
    rk_array_free(&inspection->entities);
    rk_array_free(&inspection->live_ids);
    rk_arena_free(&inspection->arena);
}

static void destroy_inspection(void *instance) {
    rk_inspection_free(instance);
    free(instance);
}

void rk_editor_add_inspection(rk_editor *editor) {
    rk_inspection *self = RK_NEW(rk_inspection, 1);
    *self = (rk_inspection){editor, RK_EDITOR_SERVICE(editor, rk_live), .title = ""};
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_inspection", self, .destroy = destroy_inspection});
    RK_EDITOR_WATCH(editor, rk_selection_changed, follow_subject, self);
    RK_EDITOR_WATCH(editor, rk_document_activated, follow_subject, self);
    RK_EDITOR_WATCH(editor, rk_live_activity_changed, follow_subject, self);
    RK_EDITOR_WATCH(editor, rk_live_selection_changed, follow_subject, self);
    RK_EDITOR_WATCH(editor, rk_outline_changed, follow_values, self);
    RK_EDITOR_WATCH(editor, rk_document_changed, follow_values, self);
    RK_EDITOR_WATCH(editor, rk_edit_game_replaced, follow_values, self);
    RK_EDITOR_WATCH(editor, rk_catalog_changed, follow_values, self);
    RK_EDITOR_WATCH(editor, rk_live_values_changed, follow_values, self);
    RK_SUBSCRIBE(editor->events, rk_document_closing, drop_document, .user = self, .owner = self);
}
