// Works out where a property is written, and changes as little there as it can.
#include "editor/scenes/property_parts.h"

#include "editor/scenes/codes.h"
#include "editor/scenes/references.h"
#include "runtime/values.h"

/// One change, on its way down through what is written.
typedef struct writing {
    rk_draft *draft;
    const rk_property *property;
    json_t *value; ///< NULL to reset.
} writing;

static json_t *with_change(const writing *work, json_t *written, rk_value_spot spot, size_t depth);

static json_t *with_member(const writing *work, json_t *written, rk_value_spot inner, size_t depth) {
    const char *key = work->property->steps[depth].key;
    json_t *object = json_is_object(written) ? json_copy(written) : json_object();
    json_t *member = with_change(work, json_object_get(object, key), inner, depth + 1);
    if (member != NULL && (work->value != NULL || !json_is_object(member) || json_object_size(member) > 0)) {
        json_object_set(object, key, member);
    } else {
        json_object_del(object, key);
    }
    json_decref(member);
    return object;
}

/// A list cannot leave an item out, so those before it are filled in, and one that is reset is spelt out.
static json_t *with_item(const writing *work, json_t *written, rk_value_spot spot, rk_value_spot inner, size_t depth) {
    const bool is_tuple = spot.type->is_tuple;
    const size_t index = is_tuple ? (size_t)(inner.field - spot.type->fields) : work->property->steps[depth].index;
    if (work->value == NULL && index >= json_array_size(written)) {
        return json_incref(written);
    }
    json_t *all = rk_spot_json(work->draft, spot);
    const bool is_usable =
        json_is_array(written) && (spot.type->kind == RK_KIND_ARRAY ? json_array_size(written) <= json_array_size(all)
                                                                    : json_array_size(written) == json_array_size(all));
    json_t *list = is_usable ? json_copy(written) : json_array();
    const size_t length = spot.type->kind == RK_KIND_ARRAY ? index + 1 : json_array_size(all);
    for (size_t i = json_array_size(list); i < length; i++) {
        const rk_type *type = is_tuple ? spot.type->fields[i].type : inner.type;
        json_array_append_new(list, rk_draft_pin(work->draft, type, json_incref(json_array_get(all, i))));
    }
    json_t *item = with_change(work, json_array_get(list, index), inner, depth + 1);
    item = item != NULL ? item
                        : rk_draft_pin(work->draft, inner.type, rk_property_base_value(work->draft, work->property));
    json_array_set_new(list, index, item);
    json_decref(all);
    return list;
}

/// Returns a new reference to what is to be written for `spot`, which is `depth` steps down. NULL means nothing.
static json_t *with_change(const writing *work, json_t *written, rk_value_spot spot, size_t depth) {
    if (depth == work->property->step_count || (work->value == NULL && written == NULL)) {
        return json_incref(work->value);
    }
    rk_value_spot inner = spot;
    rk_spot_enter(&inner, work->property->steps[depth], NULL);
    const bool is_object = work->property->steps[depth].key != NULL && !spot.type->is_tuple;
    return is_object ? with_member(work, written, inner, depth) : with_item(work, written, spot, inner, depth);
}

static json_t *drafted(rk_draft *draft, const rk_outline_node *node, const char *group) {
    return json_object_get(rk_draft_object(draft, node), group);
}

static void drop_overrides_but(rk_draft *draft, const rk_outline_node *node, const char *path, const char *kept_key) {
    json_t *overrides = node->instance != NULL ? json_incref(drafted(draft, node->instance, "overrides")) : NULL;
    for (void *at = json_object_iter(overrides); at != NULL; at = json_object_iter_next(overrides, at)) {
        const char *key = json_object_iter_key(at);
        const char *own = rk_override_path(node, key);
        if (own != NULL && rk_path_is_within(own, path) && (kept_key == NULL || strcmp(key, kept_key) != 0)) {
            rk_draft_put(draft, node->instance, "overrides", key, NULL);
        }
    }
    json_decref(overrides);
}

void rk_draft_drop_overrides(rk_draft *draft, const rk_outline_node *node, const char *path) {
    drop_overrides_but(draft, node, path, NULL);
}

bool rk_draft_add_override(rk_draft *draft, const rk_outline_node *node, const char *path, json_t *value) {
    const char *steps = rk_expansion_steps(node->expanded, node->base, &draft->arena);
    if (steps == NULL) {
        json_decref(value);
        return rk_draft_fail(
            draft, RK_CODE_UNREACHABLE_PART,
            "an override cannot name %s in %s; open the prefab, and give it and its parents names that no sibling has",
            rk_draft_title(draft, node), node->instance->prefab);
    }
    rk_draft_put(draft, node->instance, "overrides", rk_arena_format(&draft->arena, "%s%s", steps, path), value);
    return true;
}

static void change_override(const writing *work, const char *key, json_t *written) {
    const rk_outline_node *node = work->property->node;
    rk_property outer;
    rk_property_find(work->draft, node->handle, rk_override_path(node, key), true, &outer);
    json_t *changed = with_change(work, written, outer.spot, outer.step_count);
    if (json_is_object(changed) && json_object_size(changed) == 0 && work->value == NULL) {
        json_decref(changed);
        changed = NULL;
    }
    rk_draft_put(work->draft, node->instance, "overrides", key, changed);
}

/// Changes those that are of the property or of something around it. Returns whether there is one.
static bool change_overrides(const writing *work) {
    const rk_outline_node *node = work->property->node;
    json_t *overrides = json_incref(drafted(work->draft, node->instance, "overrides"));
    void *last = NULL;
    for (void *at = json_object_iter(overrides); at != NULL; at = json_object_iter_next(overrides, at)) {
        const char *path = rk_override_path(node, json_object_iter_key(at));
        if (path != NULL && rk_path_is_within(work->property->path, path)) {
            last = at;
            if (work->value == NULL) {
                change_override(work, json_object_iter_key(at), json_object_iter_value(at));
            }
        }
    }
    const bool sets = last != NULL && work->value != NULL;
    if (sets) {
        change_override(work, json_object_iter_key(last), json_object_iter_value(last));
    }
    drop_overrides_but(work->draft, node, work->property->path, sets ? json_object_iter_key(last) : NULL);
    json_decref(overrides);
    return last != NULL;
}

static void change_component(const writing *work, const char *name) {
    const rk_outline_node *node = work->property->node;
    const char *group = node->handle != 0 ? "components" : "resources";
    json_t *written = json_object_get(drafted(work->draft, node, group), name);
    json_t *changed = with_change(work, written, work->property->whole, 0);
    const bool is_inherited = node->base != NULL && rk_outline_value(node->base, name) != NULL;
    if (work->value == NULL && json_object_size(changed) == 0) {
        json_decref(changed);
        changed = written != NULL && !is_inherited ? json_object() : NULL;
    }
    rk_draft_put(work->draft, node, group, name, changed);
}

static bool has_written_parent(rk_draft *draft, const rk_outline_node *node) {
    return !rk_outline_is_part(node) && json_object_get(drafted(draft, node, "components"), "rk_parent") != NULL;
}

/// In a dump, a child's pose is in its `rk_parent`, under the same names.
static bool set_offset(const writing *work) {
    rk_draft *draft = work->draft;
    const rk_property *property = work->property;
    const rk_type *type = property->whole.type;
    bool ok = true;
    for (uint32_t i = 0; ok && i < (property->step_count == 0 ? type->count : 1); i++) {
        const char *field = type->fields[i].name;
        const char *path = property->step_count == 0
                               ? rk_arena_format(&draft->arena, "rk_parent.%s", field)
                               : rk_arena_format(&draft->arena, "rk_parent%s", property->path + strlen(type->name));
        rk_property offset;
        ok = rk_property_find(draft, property->node->handle, path, false, &offset) &&
             rk_draft_set(draft, &offset,
                          json_incref(property->step_count == 0 ? json_object_get(work->value, field) : work->value));
    }
    return ok;
}

static bool set_in_entity(const writing *work) {
    const rk_outline_node *node = work->property->node;
    const char *name = work->property->whole.type->name;
    if (node->handle != 0 && node->parent->handle != 0 && strcmp(name, "rk_transform") == 0 &&
        has_written_parent(work->draft, node)) {
        return set_offset(work);
    }
    const bool is_overridden = node->instance != NULL && change_overrides(work);
    if (work->value != NULL && is_overridden) {
        return true;
    }
    const bool is_inherited = node->base != NULL && rk_outline_value(node->base, name) != NULL;
    if (work->value != NULL && is_inherited) {
        return rk_draft_add_override(work->draft, node, work->property->path, json_incref(work->value));
    }
    if (!rk_outline_is_part(node)) {
        change_component(work, name);
    }
    return true;
}

bool rk_draft_set(rk_draft *draft, const rk_property *property, json_t *value) {
    const writing work = {draft, property, value};
    bool ok = true;
    if (property->node != NULL) {
        ok = set_in_entity(&work);
    } else {
        json_t *fields = with_change(&work, drafted(draft, NULL, "fields"), property->whole, 0);
        json_object_set_new(rk_draft_object(draft, NULL), "fields", fields);
    }
    json_decref(value);
    return ok;
}

bool rk_draft_set_pose(rk_draft *draft, const rk_outline_node *node, rk_transform pose, bool writes_all) {
    const char *const paths[] = {"rk_transform.position", "rk_transform.rotation", "rk_transform.scale"};
    bool ok = true;
    for (size_t i = 0; ok && i < RK_COUNT(paths); i++) {
        rk_property property;
        ok = rk_property_find(draft, node->handle, paths[i], true, &property);
        const uint8_t *bytes = ok ? (const uint8_t *)&pose + property.spot.field->offset : NULL;
        if (ok && (writes_all || memcmp(bytes, property.spot.bytes, property.spot.type->size) != 0)) {
            ok = rk_draft_set(draft, &property, rk_spot_json(draft, (rk_value_spot){property.spot.type, bytes}));
        }
    }
    return ok;
}

bool rk_draft_unhook(rk_draft *draft, const rk_outline_node *node, rk_transform pose) {
    const bool was_dumped = has_written_parent(draft, node);
    json_object_del(rk_draft_object(draft, node), "parent");
    rk_draft_put(draft, node, "components", "rk_parent", NULL);
    rk_draft_put(draft, node, "components", "rk_under_inactive", NULL);
    rk_draft_drop_overrides(draft, node, "rk_parent");
    // A child has one whether or not it is written, and must not lose it.
    if (node->instance == NULL && rk_outline_value(node, "rk_transform") != NULL &&
        json_object_get(drafted(draft, node, "components"), "rk_transform") == NULL) {
        rk_draft_put(draft, node, "components", "rk_transform", json_object());
    }
    return rk_draft_set_pose(draft, node, pose, was_dumped);
}
