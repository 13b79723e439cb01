// Overrides of an instance, such as "gun/Weapon.slots[2].count": the steps to a part, a component, then its fields.
#include "runtime/scene_plan.h"

#include "runtime/codes.h"
#include "runtime/values.h"

typedef struct override {
    rk_scene_plan *plan;
    const rk_node *node;
    uint32_t root;
    const char *at; ///< In the node's key: the start of the word that is being matched.
    size_t length;  ///< Of that word.
} override;

static const char *word_of(const override *path) {
    return rk_arena_format(&path->plan->arena, "%.*s", (int)path->length, path->at);
}

/// `remedy` is for when there is no `nearest` path. Always returns false.
static bool warn(const override *path, const char *problem, const char *nearest, const char *remedy) {
    rk_report_warning(path->plan->report, RK_CODE_OVERRIDE_UNMATCHED, rk_node_key_place(path->node),
                      "the override '%.300s' matches nothing and is ignored, as %s; %s", path->node->key, problem,
                      rk_suggest(nearest, remedy).text);
    return false;
}

/// The path with `word` in the place of the one being matched. NULL if `word` is.
static const char *path_with(const override *path, const char *word) {
    const char *key = path->node->key;
    return word ? rk_arena_format(&path->plan->arena, "%.*s%s%s", (int)(path->at - key), key, word,
                                  path->at + path->length)
                : NULL;
}

/// For positions from the root on: its parts follow it without a gap.
static bool is_in_instance(const override *path, uint32_t position) {
    return position == path->root ||
           (position < path->plan->entities.count && path->plan->entities.items[position].id_owner != RK_NO_POSITION);
}

/// Puts the steps from the root to a part before `rest`. Returns NULL if none lead there.
static const char *path_to(const override *path, uint32_t position, const char *rest) {
    while (rest && position != path->root) {
        const rk_planned_entity *part = &path->plan->entities.items[position];
        const char *step = part->text_id ? part->text_id : part->name;
        rest = step ? rk_arena_format(&path->plan->arena, "%s/%s", step, rest) : NULL;
        position = part->text_id ? part->id_owner : part->parent;
    }
    return rest;
}

static bool warn_of_part(const override *path) {
    const rk_scene_plan *plan = path->plan;
    rk_nearest nearest = {.wanted = word_of(path)};
    uint32_t best = RK_NO_POSITION;
    for (uint32_t position = path->root + 1; is_in_instance(path, position); position++) {
        const rk_planned_entity *part = &plan->entities.items[position];
        const char *before = nearest.best;
        rk_nearest_offer(&nearest, part->text_id ? part->text_id : "");
        rk_nearest_offer(&nearest, part->name ? part->name : "");
        best = nearest.best != before ? position : best;
    }
    return warn(path, rk_arena_format(&path->plan->arena, "no part there has the id or name '%s'", nearest.wanted),
                best != RK_NO_POSITION ? path_to(path, best, path->at + path->length + 1) : NULL,
                "give the part one in its prefab");
}

static bool find_part(override *path, uint32_t *position) {
    for (const char *slash = strchr(path->at, '/'); slash; slash = strchr(path->at, '/')) {
        path->length = (size_t)(slash - path->at);
        const rk_step_result result = rk_scene_take_step(path->plan, position, path->at, path->length);
        if (result == RK_STEP_MISSING) {
            return warn_of_part(path);
        }
        if (result == RK_STEP_AMBIGUOUS) {
            return rk_report_error(path->plan->report, RK_CODE_SCENE_AMBIGUOUS_NAME, rk_node_key_place(path->node),
                                   "several parts are named '%s'; give the right one an \"id\" and use that",
                                   word_of(path));
        }
        path->at = slash + 1;
    }
    return true;
}

static bool warn_of_component(const override *path, uint32_t position, const rk_type *type) {
    const rk_scene_plan *plan = path->plan;
    const char *nearest_path = NULL;
    for (uint32_t other = path->root; type && !nearest_path && is_in_instance(path, other); other++) {
        nearest_path = rk_plan_find_value(plan, other, type) ? path_to(path, other, path->at) : NULL;
    }
    rk_nearest nearest = {.wanted = word_of(path)};
    const rk_planned_entity *part = &plan->entities.items[position];
    for (uint32_t i = 0; i < part->value_count; i++) {
        rk_nearest_offer(&nearest, plan->values.items[part->first_value + i].type->name);
    }
    return warn(path,
                rk_arena_format(&path->plan->arena, "%s has no component '%s'",
                                position == path->root ? "the root" : "that part", nearest.wanted),
                nearest_path ? nearest_path : path_with(path, nearest.best), "remove it, or add the component");
}

static bool find_component(override *path, uint32_t position, rk_scene_target *target) {
    rk_scene_plan *plan = path->plan;
    path->length = strcspn(path->at, ".[");
    const rk_layout *layout = rk_registry_find_name(plan->registry, word_of(path));
    rk_value *value = layout ? rk_plan_find_value(plan, position, layout->type) : NULL;
    if (!value) {
        return warn_of_component(path, position, layout ? layout->type : NULL);
    }
    *target = rk_scene_target_of(plan, position, value);
    if (position != path->root && layout->type == rk_plan_core_type(plan, "rk_transform")) {
        // What its prefab wrote as a part's transform has become its offset, which has the same fields.
        rk_value *parent = rk_plan_add_value(plan, position, rk_plan_core_type(plan, "rk_parent"));
        _Static_assert(sizeof(rk_parent) == offsetof(rk_parent, position) + sizeof(rk_transform), "the same fields");
        target->bytes = (unsigned char *)rk_plan_edit_value(plan, parent) + offsetof(rk_parent, position);
    }
    path->at += path->length;
    return true;
}

static bool enter_field(override *path, rk_scene_target *target) {
    path->at++;
    path->length = strcspn(path->at, ".[");
    rk_nearest nearest = {.wanted = word_of(path)};
    for (uint32_t i = 0; i < rk_value_field_count(target->type); i++) {
        const rk_field *field = &target->type->fields[i];
        if (strcmp(field->name, nearest.wanted) == 0) {
            target->type = field->type;
            target->bytes += field->offset;
            target->limits = field->has_min || field->has_max ? field : target->limits;
            path->at += path->length;
            return true;
        }
    }
    for (uint32_t i = 0; i < rk_value_field_count(target->type); i++) {
        rk_nearest_offer(&nearest, target->type->fields[i].name);
    }
    return warn(path, rk_arena_format(&path->plan->arena, "there is no field '%s'", nearest.wanted),
                path_with(path, nearest.best), "remove it, or add the field to the struct");
}

static bool enter_item(override *path, rk_scene_target *target) {
    const bool has_bracket = *path->at++ == '[';
    path->length = strspn(path->at, "0123456789");
    uint64_t index = 0;
    if (!has_bracket || path->at[path->length] != ']' || !rk_parse_uint(word_of(path), &index)) {
        return warn(path, "it is not a property's path", NULL, "write one like 'gun/Weapon.slots[2].count'");
    }
    const rk_type *item = NULL;
    const uint32_t count = rk_value_items(target->type, target->bytes, &item);
    if (!item) {
        return warn(path, "it has an index where there is no array", NULL, "name a field instead");
    }
    if (index >= count) {
        rk_arena *arena = &path->plan->arena;
        return warn(
            path, rk_arena_format(arena, "the %s has only %u items", target->type->element ? "array" : "list", count),
            count > 0 ? path_with(path, rk_arena_format(arena, "%u", count - 1)) : NULL, "override the whole list");
    }
    target->type = item;
    target->bytes += index * target->type->size;
    path->at += path->length + 1;
    return true;
}

bool rk_scene_find_override(rk_scene_plan *plan, uint32_t root, const rk_node *member, rk_scene_target *target) {
    override path = {plan, member, root, member->key};
    uint32_t position = root;
    if (!find_part(&path, &position)) {
        return false;
    }
    if (strcmp(path.at, "active") == 0) {
        *target = (rk_scene_target){.type = rk_plan_core_type(plan, "rk_inactive"), .position = position};
        return true;
    }
    bool is_found = find_component(&path, position, target);
    while (is_found && *path.at != '\0') {
        is_found = *path.at == '.' ? enter_field(&path, target) : enter_item(&path, target);
    }
    return is_found;
}

void rk_scene_apply_override(rk_scene_plan *plan, const rk_node *member, rk_scene_target target) {
    bool is_active = true;
    if (target.bytes) {
        rk_scene_read_value(plan, member, target);
    } else if (rk_node_read_bool(member, &is_active)) {
        rk_plan_set_active(plan, target.position, is_active);
    }
}
