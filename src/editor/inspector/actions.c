// The Inspector's edits, of a document or of the game that is playing.
#include "editor/inspector/inspection.h"

#include "ecs/bounded.h"
#include "editor/prefabs/prefabs.h"
#include "editor/project/edit_game.h"
#include "editor/scenes/edits.h"
#include "editor/scenes/properties.h"
#include "editor/scenes/value_json.h"

static bool can_edit(const rk_inspection *self) {
    return rk_inspection_is_live(self) ? self->live->can_edit : self->document != NULL;
}

/// The game takes lists and tuples only whole, so each entity is sent its own with `value` in it.
static void set_live(const rk_inspection *self, const rk_value_route *route, json_t *value) {
    const rk_value_group *group = rk_inspection_group(self, route->group);
    size_t keys = 0;
    while (keys < route->count && route->steps[keys].key != NULL) {
        keys++;
    }
    json_t *empty = json_object();
    for (size_t i = 0; group != NULL && i < json_array_size(group->values); i++) {
        json_t *whole = rk_json_with(json_array_get(group->values, i), route->steps, route->count, json_incref(value));
        if (whole != NULL) {
            json_t *fields =
                rk_json_with(empty, route->steps, keys, json_incref(rk_json_at(whole, route->steps, keys)));
            const bool is_entity = self->live_ids.count > 0;
            rk_live_edit(self->live, is_entity ? &self->live_ids.items[i] : NULL, is_entity, route->group, fields);
            // Another edit may come before the game has answered.
            json_array_set_new(group->values, i, whole);
        }
    }
    json_decref(empty);
    json_decref(value);
}

void rk_inspection_set(rk_inspection *inspection, const char *path, json_t *value) {
    rk_error err;
    if (inspection->is_showing || value == NULL || !can_edit(inspection)) {
        json_decref(value);
    } else if (rk_inspection_is_live(inspection)) {
        rk_arena arena = {0};
        const rk_value_route route = rk_inspection_route(inspection, path, &arena);
        set_live(inspection, &route, value);
        rk_arena_free(&arena);
    } else if (!rk_property_set(inspection->document, inspection->entities.items, inspection->entities.count,
                                rk_inspection_document_path(inspection, path), value, &err)) {
        rk_editor_tell(inspection->editor, &err);
    }
}

static bool is_list(const rk_type *type) {
    return type != NULL && (type->kind == RK_KIND_LIST || type->bound == RK_BOUND_LIST);
}

static bool is_number(const rk_type *type) {
    return type != NULL && (type->kind == RK_KIND_FLOAT || type->kind == RK_KIND_INT || type->kind == RK_KIND_UINT);
}

static size_t length_of(const rk_inspection *self, rk_value_route route, size_t steps_back) {
    bool is_mixed = false;
    route.count -= steps_back;
    return json_array_size(rk_inspection_value(self, &route, &is_mixed));
}

static bool can_act(const rk_inspection *self, rk_field_action action, const char *path, const rk_value_route *route) {
    const bool is_live = rk_inspection_is_live(self);
    const bool is_item = is_list(route->holder);
    switch (action) {
    case RK_FIELD_RESET:
        return !is_live && route->type != NULL &&
               (route->count > 0 || (self->subject != RK_SUBJECT_DATA && route->type->count > 0)) &&
               !rk_inspection_is_overridden(self, path);
    case RK_FIELD_REVERT:
    case RK_FIELD_APPLY:
        return rk_inspection_is_overridden(self, path);
    case RK_FIELD_ADD_ITEM:
        return is_list(route->type) &&
               (route->type->kind == RK_KIND_LIST || length_of(self, *route, 0) < rk_bounded_array(route->type)->count);
    case RK_FIELD_RAISE_ITEM:
        return is_item && route->steps[route->count - 1].index > 0;
    case RK_FIELD_LOWER_ITEM:
        return is_item && route->steps[route->count - 1].index + 1 < length_of(self, *route, 1);
    case RK_FIELD_REMOVE_ITEM:
        return is_item;
    case RK_FIELD_REMOVE_GROUP:
        return route->count == 0 && self->subject != RK_SUBJECT_DATA && self->subject != RK_SUBJECT_LIVE_RESOURCES;
    case RK_FIELD_PLOT:
        return is_live && self->live_ids.count <= 1 && is_number(route->type);
    default:
        return is_live && self->live_ids.count <= 1 && route->count > 0 && route->type != NULL &&
               route->type->kind != RK_KIND_STRUCT && route->type->kind != RK_KIND_ARRAY;
    }
}

const char *rk_field_action_title(const rk_inspection *inspection, rk_field_action action, const char *path) {
    static const char *const titles[RK_FIELD_ACTION_COUNT] = {
        "Reset",     "Revert to Prefab", "Apply to Prefab", "Add Item", "Move Up",
        "Move Down", "Remove Item",      "Remove",          "Plot",     "Who changed this?"};
    rk_arena arena = {0};
    const rk_value_route route = rk_inspection_route(inspection, path, &arena);
    const bool is_possible = can_edit(inspection) && rk_inspection_group(inspection, route.group) != NULL &&
                             can_act(inspection, action, path, &route);
    rk_arena_free(&arena);
    return is_possible ? titles[action] : NULL;
}

static bool act_on_overrides(const rk_inspection *self, rk_field_action action, const char *path, rk_error *err) {
    rk_editor_begin(self->editor, action == RK_FIELD_APPLY ? "Apply to prefab" : "Revert to prefab");
    bool ok = true;
    for (size_t i = 0; ok && i < self->entities.count; i++) {
        const rk_handle entity = self->entities.items[i];
        rk_property_info info;
        if (rk_property_describe(self->document, entity, path, &info) && info.is_overridden) {
            ok = (action == RK_FIELD_APPLY ? rk_prefab_apply : rk_prefab_revert)(self->document, entity, path, err);
        }
    }
    (ok ? rk_editor_commit : rk_editor_cancel)(self->editor);
    return ok;
}

static size_t destination(rk_field_action action, size_t index) {
    return action == RK_FIELD_RAISE_ITEM ? index - 1 : index + 1;
}

static bool act_on_document(const rk_inspection *self, rk_field_action action, const char *path, rk_arena *arena,
                            rk_error *err) {
    rk_document *document = self->document;
    const rk_handle *entities = self->entities.items;
    const size_t count = self->entities.count;
    char *own = rk_arena_string(arena, rk_inspection_document_path(self, path));
    switch (action) {
    case RK_FIELD_RESET:
        return rk_property_set(document, entities, count, own, NULL, err);
    case RK_FIELD_REVERT:
    case RK_FIELD_APPLY:
        return act_on_overrides(self, action, own, err);
    case RK_FIELD_ADD_ITEM:
        return rk_property_insert_item(document, entities, count, own, SIZE_MAX, err);
    case RK_FIELD_REMOVE_GROUP:
        return rk_outline_remove_component(document, entities, count, own, err);
    default:
        break;
    }
    char *bracket = strrchr(own, '[');
    const size_t index = strtoul(bracket + 1, NULL, 10);
    *bracket = '\0';
    return action == RK_FIELD_REMOVE_ITEM
               ? rk_property_remove_item(document, entities, count, own, index, err)
               : rk_property_move_item(document, entities, count, own, index, destination(action, index), err);
}

static void act_on_live_list(const rk_inspection *self, rk_field_action action, rk_value_route route, rk_arena *arena) {
    route.count -= action != RK_FIELD_ADD_ITEM;
    bool is_mixed = false;
    json_t *list = json_copy(rk_inspection_value(self, &route, &is_mixed));
    if (list == NULL || is_mixed) {
        rk_editor_toast(self->editor, RK_LOG_INFO, "The lists differ. Select one entity to change its list.");
        json_decref(list);
        return;
    }
    if (action == RK_FIELD_ADD_ITEM) {
        const rk_type *item = rk_item_type(route.type);
        json_array_append_new(list, rk_value_json((rk_value_origin){rk_editor_catalog(self->editor)}, item,
                                                  rk_default_bytes(item, arena)));
    } else {
        const size_t index = route.steps[route.count].index;
        json_t *item = json_incref(json_array_get(list, index));
        json_array_remove(list, index);
        if (action != RK_FIELD_REMOVE_ITEM) {
            json_array_insert(list, destination(action, index), item);
        }
        json_decref(item);
    }
    set_live(self, &route, list);
}

void rk_inspection_act(rk_inspection *inspection, rk_field_action action, const char *path) {
    if (rk_field_action_title(inspection, action, path) == NULL) {
        return;
    }
    rk_arena arena = {0};
    rk_error err;
    const uint32_t id = inspection->live_ids.count > 0 ? inspection->live_ids.items[0] : RK_LIVE_NO_ENTITY;
    if (!rk_inspection_is_live(inspection)) {
        if (!act_on_document(inspection, action, path, &arena, &err)) {
            rk_editor_tell(inspection->editor, &err);
        }
    } else if (action == RK_FIELD_PLOT || action == RK_FIELD_ASK_WHY) {
        (action == RK_FIELD_PLOT ? rk_live_plot : rk_live_ask_why)(inspection->live, id, path);
    } else if (action == RK_FIELD_REMOVE_GROUP) {
        rk_live_edit(inspection->live, inspection->live_ids.items, inspection->live_ids.count, path, NULL);
    } else {
        act_on_live_list(inspection, action, rk_inspection_route(inspection, path, &arena), &arena);
    }
    rk_arena_free(&arena);
}

bool rk_inspection_can_add(const rk_inspection *inspection) {
    const rk_subject subject = inspection->subject;
    return can_edit(inspection) &&
           (subject == RK_SUBJECT_ENTITIES || subject == RK_SUBJECT_RESOURCES || subject == RK_SUBJECT_LIVE_ENTITIES);
}

void rk_inspection_add(rk_inspection *inspection, const char *name) {
    rk_error err;
    if (!rk_inspection_can_add(inspection)) {
        return;
    }
    if (rk_inspection_is_live(inspection)) {
        rk_live_edit(inspection->live, inspection->live_ids.items, inspection->live_ids.count, name, json_object());
    } else if (!rk_outline_add_component(inspection->document, inspection->entities.items, inspection->entities.count,
                                         name, &err)) {
        rk_editor_tell(inspection->editor, &err);
    }
}
