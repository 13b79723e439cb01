#include "editor/scenes/references.h"

#include "ecs/bounded.h"
#include "editor/documents/json_tree.h"
#include "editor/scenes/codes.h"
#include "editor/scenes/value_json.h"
#include <inttypes.h>

#define PIN_MEMBER "\1pin"

json_t *rk_pin(rk_handle handle) {
    return json_pack("{sI}", PIN_MEMBER, (json_int_t)handle);
}

/// `whole` is `original` until the first part differs, and then a copy.
static void map_part(json_t **whole, json_t *original, rk_json_step step, const rk_type *type, rk_reference_mapper *map,
                     void *user) {
    json_t *part = rk_json_at(original, &step, 1);
    json_t *mapped = part != NULL ? rk_json_map_references(type, part, map, user) : NULL;
    if (mapped != part) {
        *whole = *whole == original ? json_copy(original) : *whole;
        if (step.key != NULL) {
            json_object_set(*whole, step.key, mapped);
        } else {
            json_array_set(*whole, step.index, mapped);
        }
    }
    json_decref(mapped);
}

json_t *rk_json_map_references(const rk_type *type, json_t *value, rk_reference_mapper *map, void *user) {
    if (type->kind == RK_KIND_ENTITY && value != NULL && !json_is_null(value)) {
        return map(user, value);
    }
    json_t *result = value;
    const rk_type *item = rk_item_type(type);
    for (size_t i = 0; item != NULL && i < json_array_size(value); i++) {
        map_part(&result, value, (rk_json_step){NULL, i}, item, map, user);
    }
    for (uint32_t i = 0; type->kind == RK_KIND_STRUCT && type->bound == RK_BOUND_NONE && i < type->count; i++) {
        map_part(&result, value, (rk_json_step){type->is_tuple ? NULL : type->fields[i].name, i}, type->fields[i].type,
                 map, user);
    }
    return result == value ? json_incref(value) : result;
}

static json_t *pin_handle(void *user, json_t *reference) {
    rk_draft *draft = user;
    if (!json_is_integer(reference)) {
        return json_incref(reference);
    }
    draft->is_structural = true;
    return json_integer_value(reference) != 0 ? rk_pin((rk_handle)json_integer_value(reference)) : json_null();
}

json_t *rk_draft_pin(rk_draft *draft, const rk_type *type, json_t *value) {
    json_t *pinned = rk_json_map_references(type, value, pin_handle, draft);
    json_decref(value);
    return pinned;
}

json_t *rk_draft_give_id(rk_draft *draft, const rk_outline_node *node) {
    json_t *object = rk_draft_object(draft, node);
    const bool has_plain_name = node->name != NULL && strchr(node->name, '/') == NULL;
    const char *id =
        rk_arena_format(&draft->arena, "%s-%" PRIu64, has_plain_name ? node->name : "entity", node->handle);
    while (json_object_get(object, "id") == json_object_get(node->written, "id")) {
        json_t *candidate = json_string(id);
        if (rk_expansion_resolve(draft->now, candidate) == NULL) {
            json_object_set(object, "id", candidate);
        }
        json_decref(candidate);
        id = rk_arena_format(&draft->arena, "%sb", id);
    }
    return json_object_get(object, "id");
}

typedef struct mending {
    rk_draft *edit;
    rk_draft fixes; ///< Of the tree that the edit has led to.
    bool keeps_strays, is_pasted, has_fixed, has_failed;
} mending;

/// Returns a new reference, or NULL. `steps` is empty, or ends with a slash.
static json_t *label_from(rk_arena *arena, json_t *start, const char *steps) {
    int64_t number = 0;
    if (steps[0] == '\0') {
        return json_incref(start);
    }
    const char *text =
        rk_json_whole_number(start, &number) ? rk_arena_format(arena, "%" PRId64, number) : json_string_value(start);
    return text != NULL ? json_string(rk_arena_format(arena, "%s/%.*s", text, (int)strlen(steps) - 1, steps)) : NULL;
}

static bool leads_to(const rk_expansion *expansion, const char *steps, const rk_outline_node *part) {
    uint32_t position = (uint32_t)(part->instance - expansion->nodes.items);
    for (const char *slash = strchr(steps, '/'); slash != NULL; steps = slash + 1, slash = strchr(steps, '/')) {
        if (rk_scene_take_step(&expansion->plan, &position, steps, (size_t)(slash - steps)) != RK_STEP_FOUND) {
            return false;
        }
    }
    return &expansion->nodes.items[position] == part;
}

static json_t *label_of(mending *work, const rk_outline_node *target) {
    rk_draft *fixes = &work->fixes;
    const bool is_part = rk_outline_is_part(target);
    const rk_outline_node *start = is_part ? target->instance : target;
    const char *steps = is_part ? rk_expansion_steps(target->expanded, target->base, &fixes->arena) : "";
    const char *const keys[] = {"id", "name"};
    for (size_t i = 0; steps != NULL && i < RK_COUNT(keys); i++) {
        json_t *label = label_from(&fixes->arena, json_object_get(start->written, keys[i]), steps);
        if (label != NULL && rk_expansion_resolve(fixes->now, label) == target) {
            return label;
        }
        json_decref(label);
    }
    const bool has_own_id = rk_expansion_resolve(fixes->now, json_object_get(start->written, "id")) == start;
    if (steps != NULL && !has_own_id && (!is_part || leads_to(fixes->now, steps, target))) {
        return label_from(&fixes->arena, rk_draft_give_id(fixes, start), steps);
    }
    work->has_failed = true;
    rk_draft_fail(
        work->edit, RK_CODE_UNREACHABLE_PART,
        "a reference could not name %s, a part of an instance; give it a name that no sibling has, in its prefab",
        rk_draft_title(fixes, target));
    return json_null();
}

static json_t *mend_reference(void *user, json_t *label) {
    mending *work = user;
    const rk_draft *edit = work->edit;
    rk_handle handle = (rk_handle)json_integer_value(json_object_get(label, PIN_MEMBER));
    const rk_outline_node *meant = work->is_pasted ? rk_expansion_resolve(edit->pasted, label) : NULL;
    meant = meant != NULL ? meant : rk_expansion_resolve(edit->now, label);
    if (handle == 0 && meant == NULL && !work->is_pasted) {
        return json_incref(label);
    }
    handle = meant != NULL ? meant->handle : handle;
    rk_map_get(&edit->successors, handle, &handle);
    const rk_outline_node *target = handle != 0 ? rk_expansion_find(work->fixes.now, handle) : NULL;
    if (rk_expansion_resolve(work->fixes.now, label) == target && (target != NULL || work->keeps_strays)) {
        return json_incref(label);
    }
    work->has_fixed = true;
    return target != NULL ? label_of(work, target) : json_null();
}

/// The type of what a component's name, or an override's key, stands for. NULL if that can hold no entity.
static const rk_type *type_of_member(mending *work, const char *key) {
    const rk_registry *registry = work->fixes.now->plan.registry;
    const char *path = strrchr(key, '/') != NULL ? strrchr(key, '/') + 1 : key;
    const size_t length = strcspn(path, ".[");
    const rk_layout *layout = rk_registry_find_name(
        registry, path[length] == '\0' ? path : rk_arena_format(&work->fixes.arena, "%.*s", (int)length, path));
    if (layout == NULL || !layout->has_entities) {
        return NULL;
    }
    rk_json_path steps = {0};
    rk_value_spot spot = {layout->type};
    bool is_found = rk_json_path_parse(&steps, path, &work->fixes.arena, NULL);
    for (size_t i = 1; is_found && i < steps.count; i++) {
        is_found = rk_spot_enter(&spot, steps.items[i], NULL);
    }
    rk_array_free(&steps);
    return is_found ? spot.type : NULL;
}

static void mend_group(mending *work, const rk_outline_node *node, const char *group) {
    json_t *members = json_object_get(node->written, group);
    for (void *at = json_object_iter(members); at != NULL; at = json_object_iter_next(members, at)) {
        const rk_type *type = type_of_member(work, json_object_iter_key(at));
        json_t *old = json_object_iter_value(at);
        json_t *mended = type != NULL ? rk_json_map_references(type, old, mend_reference, work) : NULL;
        if (mended != NULL && mended != old) {
            rk_draft_put(&work->fixes, node, group, json_object_iter_key(at), json_incref(mended));
        }
        json_decref(mended);
    }
}

static void mend_entity(mending *work, const rk_outline_node *node) {
    work->is_pasted = work->edit->pasted != NULL && rk_expansion_find(work->edit->pasted, node->handle) != NULL;
    mend_group(work, node, "components");
    mend_group(work, node, "overrides");
    json_t *parent = json_object_get(node->written, "parent");
    json_t *mended = parent != NULL && !json_is_null(parent) ? mend_reference(work, parent) : json_incref(parent);
    if (mended != parent && json_is_null(mended)) {
        json_object_del(rk_draft_object(&work->fixes, node), "parent");
    } else if (mended != parent) {
        json_object_set(rk_draft_object(&work->fixes, node), "parent", mended);
    }
    json_decref(mended);
}

/// Most entities cannot, and looking through what they have written takes far longer than this.
static bool may_refer(const rk_expansion *expansion, const rk_outline_node *node) {
    const size_t count = node->expanded != NULL ? node->expanded->nodes.count : 1;
    for (size_t i = 0; i < count; i++) {
        for (const rk_value *value = node[i].values; value < node[i].values + node[i].value_count; value++) {
            if (rk_registry_find_id(expansion->plan.registry, value->type->id)->has_entities) {
                return true;
            }
        }
    }
    return false;
}

rk_expansion *rk_expand_mended(rk_draft *draft, const rk_expansion_desc *desc, bool keeps_strays) {
    rk_editor *editor = draft->now->editor;
    rk_expansion *after = rk_expand(editor, desc);
    // A pin is a problem to the loader, and a label a reference.
    if (after->plan.references.count == 0 && after->problems.kept.count == 0) {
        return after;
    }
    mending work = {draft, rk_draft_of(after, NULL), keeps_strays};
    mend_group(&work, &after->top, "resources");
    for (size_t i = 0; i < after->nodes.count; i++) {
        if (!rk_outline_is_part(&after->nodes.items[i]) && may_refer(after, &after->nodes.items[i])) {
            mend_entity(&work, &after->nodes.items[i]);
        }
    }
    if (work.has_fixed) {
        rk_expansion_desc fixed = *desc;
        fixed.root = rk_draft_tree(&work.fixes);
        rk_expansion_destroy(after);
        after = work.has_failed ? NULL : rk_expand(editor, &fixed);
        json_decref(fixed.root);
    }
    rk_draft_free(&work.fixes);
    return after;
}
