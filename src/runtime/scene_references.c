// Entities' ids and names, and the fields that refer to them.
#include "runtime/scene_plan.h"

#include "base/hash.h"
#include "runtime/codes.h"
#include <inttypes.h>
#include <stdio.h>

/// Marks a name that several entities have, beside the position of the first.
#define SHARED_NAME ((uint64_t)1 << 63)
/// A suggestion looks at every entity, so a scene with many bad references gets only this many.
#define MOST_SUGGESTIONS 20
#define MOST_PARTS_TO_SUGGEST 10000

bool rk_scene_read_label(rk_scene_plan *plan, const rk_node *node, const char *expected, rk_scene_label *label) {
    *label = (rk_scene_label){0};
    if (json_is_string(node->value)) {
        label->text = rk_arena_string(&plan->arena, json_string_value(node->value));
        return true;
    }
    return rk_json_whole_number(node->value, &label->number) || rk_node_refuse(node, expected);
}

static rk_phrase describe(rk_scene_label label) {
    rk_phrase phrase;
    if (label.text) {
        snprintf(phrase.text, sizeof phrase.text, "'%.300s'", label.text);
    } else {
        snprintf(phrase.text, sizeof phrase.text, "%" PRId64, label.number);
    }
    return phrase;
}

/// Returns the key under which `index` has `text`, or would have it. Texts with one hash take the keys that follow.
static uint64_t key_of_text(const rk_scene_plan *plan, const rk_map *index, const char *text) {
    uint64_t key = rk_hash_name(text);
    for (uint64_t position = 0; rk_map_get(index, key, &position); key++) {
        const rk_planned_entity *entity = &plan->entities.items[position & ~SHARED_NAME];
        if (strcmp(index == &plan->by_text_id ? entity->text_id : entity->name, text) == 0) {
            break;
        }
    }
    return key;
}

static uint64_t key_of_step(uint32_t from, bool is_id, const char *step, size_t length) {
    return rk_hash_combine(rk_hash_bytes(step, length), (uint64_t)from << 1 | is_id);
}

static void put_name(rk_map *index, uint64_t key, uint64_t position) {
    uint64_t first = position;
    rk_map_get(index, key, &first);
    rk_map_put(index, key, first == position ? position : first | SHARED_NAME);
}

void rk_scene_add_steps(rk_scene_plan *plan, uint32_t position) {
    const rk_planned_entity *entity = &plan->entities.items[position];
    if (entity->name) {
        put_name(&plan->by_step, key_of_step(entity->parent, false, entity->name, strlen(entity->name)), position);
    }
    if (entity->text_id && entity->id_owner != RK_NO_POSITION) {
        const uint64_t key = key_of_step(entity->id_owner, true, entity->text_id, strlen(entity->text_id));
        rk_map_put(&plan->by_step, key, position);
    }
}

rk_step_result rk_scene_take_step(const rk_scene_plan *plan, uint32_t *position, const char *step, size_t length) {
    uint64_t found = 0;
    if (!rk_map_get(&plan->by_step, key_of_step(*position, true, step, length), &found) &&
        !rk_map_get(&plan->by_step, key_of_step(*position, false, step, length), &found)) {
        return RK_STEP_MISSING;
    }
    if (found & SHARED_NAME) {
        return RK_STEP_AMBIGUOUS;
    }
    *position = (uint32_t)found;
    return RK_STEP_FOUND;
}

bool rk_scene_add_id(rk_scene_plan *plan, uint32_t position, rk_scene_label id, const rk_node *node) {
    rk_map *index = id.text ? &plan->by_text_id : &plan->by_number_id;
    const uint64_t key = id.text ? key_of_text(plan, index, id.text) : (uint64_t)id.number;
    uint64_t other = 0;
    bool is_taken = rk_map_get(index, key, &other);
    // A prefab's ids become steps from its root, and in a variant they stand beside those of its base.
    if (plan->kind == RK_PLAN_PREFAB && !is_taken) {
        id.text = id.text ? id.text : rk_arena_format(&plan->arena, "%" PRId64, id.number);
        const uint64_t step = key_of_step(0, true, id.text, strlen(id.text));
        is_taken = rk_map_get(&plan->by_step, step, &other);
        rk_map_put(&plan->by_step, step, is_taken ? other : position);
    }
    if (is_taken) {
        const rk_planned_entity *owner = &plan->entities.items[other];
        return node && rk_report_error(plan->report, RK_CODE_SCENE_REPEATED_ID, rk_node_place(node),
                                       "%s on line %u already has the id %s; give this one another",
                                       owner->id_owner != RK_NO_POSITION ? "a part of the instance" : "the entity",
                                       owner->line, describe(id).text);
    }
    plan->entities.items[position].text_id = id.text;
    rk_map_put(index, key, position);
    return true;
}

/// What a field holds until it is resolved. No entity has generation 0.
static rk_entity mark_of(size_t reference) {
    return (rk_entity){.index = (uint32_t)reference + 1};
}

void rk_scene_add_reference(rk_scene_plan *plan, const rk_node *node, rk_planned_reference reference) {
    if (rk_scene_read_label(plan, node, "an entity's id or name, or null", &reference.target)) {
        const rk_entity mark = mark_of(plan->references.count);
        memcpy(reference.field, &mark, sizeof mark);
        reference.place = rk_node_place(node);
        rk_array_push(&plan->references, reference);
    }
}

/// The names of an instance's parts are left out: only paths lead to them.
rk_map rk_scene_index_names(const rk_scene_plan *plan) {
    rk_map names = {0};
    for (size_t i = 0; i < plan->entities.count; i++) {
        const rk_planned_entity *entity = &plan->entities.items[i];
        if (entity->name && entity->id_owner == RK_NO_POSITION) {
            put_name(&names, key_of_text(plan, &names, entity->name), i);
        }
    }
    return names;
}

static bool find_text(const rk_scene_plan *plan, const rk_map *names, const char *text, uint64_t *position) {
    return rk_map_get(&plan->by_text_id, key_of_text(plan, &plan->by_text_id, text), position) ||
           rk_map_get(names, key_of_text(plan, names, text), position);
}

static rk_step_result follow_path(const rk_scene_plan *plan, const char *path, uint32_t *position) {
    for (;;) {
        const size_t length = strcspn(path, "/");
        const rk_step_result result = rk_scene_take_step(plan, position, path, length);
        if (result != RK_STEP_FOUND || path[length] == '\0') {
            return result;
        }
        path += length + 1;
    }
}

rk_step_result rk_scene_find_target(rk_scene_plan *plan, const rk_map *names, rk_scene_label label,
                                    uint32_t *position) {
    uint64_t found = 0;
    bool is_found = label.text ? find_text(plan, names, label.text, &found)
                               : rk_map_get(&plan->by_number_id, (uint64_t)label.number, &found);
    const char *slash = label.text && !is_found ? strchr(label.text, '/') : NULL;
    if (slash) {
        const char *first = rk_arena_format(&plan->arena, "%.*s", (int)(slash - label.text), label.text);
        int64_t number = 0;
        is_found = (rk_parse_int(first, &number) && rk_map_get(&plan->by_number_id, (uint64_t)number, &found)) ||
                   find_text(plan, names, first, &found);
    }
    *position = (uint32_t)found;
    if (!is_found) {
        // A variant reaches the parts of its base from the root that they share.
        return plan->kind == RK_PLAN_PREFAB && label.text ? follow_path(plan, label.text, position) : RK_STEP_MISSING;
    }
    if (found & SHARED_NAME) {
        return RK_STEP_AMBIGUOUS;
    }
    return slash ? follow_path(plan, slash + 1, position) : RK_STEP_FOUND;
}

/// The id or name of an entity, after those that lead to it if it is a part. NULL if there is no way to name it.
static const char *label_of(rk_scene_plan *plan, uint32_t position, bool prefers_name) {
    const char *rest = NULL;
    for (uint32_t depth = 0; depth <= RK_MAX_HIERARCHY_DEPTH; depth++) {
        const rk_planned_entity *entity = &plan->entities.items[position];
        const bool uses_id = entity->text_id && !(prefers_name && entity->name);
        const char *step = uses_id ? entity->text_id : entity->name;
        if (!step) {
            return plan->kind == RK_PLAN_PREFAB && position == 0 ? rest : NULL;
        }
        rest = rest ? rk_arena_format(&plan->arena, "%s/%s", step, rest) : step;
        if (entity->id_owner == RK_NO_POSITION) {
            return rest;
        }
        position = uses_id ? entity->id_owner : entity->parent;
    }
    return NULL;
}

static void report_unknown(rk_scene_plan *plan, const rk_planned_reference *reference, bool suggests) {
    rk_nearest nearest = {.wanted = reference->target.text};
    // Spelling out a part's path takes memory, so in a large scene only the first are looked at.
    size_t parts_left = MOST_PARTS_TO_SUGGEST;
    for (uint32_t i = 0; suggests && nearest.wanted && i < plan->entities.count; i++) {
        const bool is_part = plan->entities.items[i].id_owner != RK_NO_POSITION;
        if (is_part && parts_left == 0) {
            continue;
        }
        parts_left -= is_part;
        const char *const labels[] = {label_of(plan, i, false), label_of(plan, i, true)};
        for (size_t which = 0; which < RK_COUNT(labels) && labels[which]; which++) {
            rk_nearest_offer(&nearest, labels[which]);
        }
    }
    rk_report_error(plan->report, RK_CODE_SCENE_UNKNOWN_ENTITY, reference->place, "no entity has the %s %s; %s",
                    nearest.wanted ? "id or name" : "id", describe(reference->target).text,
                    rk_suggest(nearest.best, "give it to one, or write null").text);
}

bool rk_scene_reference_waits(const rk_scene_plan *plan, size_t reference) {
    const rk_entity mark = mark_of(reference);
    return memcmp(plan->references.items[reference].field, &mark, sizeof mark) == 0;
}

/// Returns false, and says nothing, if there is no such entity.
static bool resolve(rk_scene_plan *plan, const rk_map *names, const rk_planned_reference *reference) {
    uint32_t position = 0;
    const rk_step_result result = rk_scene_find_target(plan, names, reference->target, &position);
    if (result == RK_STEP_MISSING) {
        return false;
    }
    rk_entity target = {0};
    if (result == RK_STEP_AMBIGUOUS) {
        rk_report_error(plan->report, RK_CODE_SCENE_AMBIGUOUS_NAME, reference->place,
                        "several entities are named %s; give the right one an \"id\" and refer to that",
                        describe(reference->target).text);
    } else if (reference->is_simulated && rk_entity_is_local(plan->entities.items[position].entity)) {
        rk_report_error(plan->report, RK_CODE_SCENE_REFERS_TO_LOCAL, reference->place,
                        "simulated data refers to the local entity %s, which other machines do not have; make "
                        "that entity simulated, or let it hold the reference",
                        describe(reference->target).text);
    } else {
        target = plan->entities.items[position].entity;
        if (reference->child != RK_NO_POSITION) {
            plan->entities.items[reference->child].parent = position;
            rk_scene_add_steps(plan, reference->child);
        }
    }
    memcpy(reference->field, &target, sizeof target);
    return true;
}

/// Parents come first, since paths lead through them. A parent's own path may lead through another, so those that
/// are left get another turn.
static void resolve_parents(rk_scene_plan *plan, const rk_map *names) {
    bool goes_on = true;
    for (uint32_t turn = 0; goes_on && turn <= RK_MAX_HIERARCHY_DEPTH; turn++) {
        goes_on = false;
        for (size_t i = 0; i < plan->references.count; i++) {
            const rk_planned_reference *reference = &plan->references.items[i];
            goes_on |= reference->child != RK_NO_POSITION && rk_scene_reference_waits(plan, i) &&
                       resolve(plan, names, reference);
        }
    }
}

static void check_depths(const rk_scene_plan *plan, const char *file) {
    for (size_t i = 0; i < plan->entities.count; i++) {
        uint32_t ancestor = plan->entities.items[i].parent;
        for (uint32_t depth = 0; ancestor != RK_NO_POSITION && depth < RK_MAX_HIERARCHY_DEPTH; depth++) {
            ancestor = plan->entities.items[ancestor].parent;
        }
        if (ancestor != RK_NO_POSITION) {
            rk_report_error(plan->report, RK_CODE_SCENE_TOO_DEEP, (rk_place){file, plan->entities.items[i].line},
                            "this entity's parents run in a circle, or more than %d deep; give one of them another "
                            "parent, or none",
                            RK_MAX_HIERARCHY_DEPTH);
            return;
        }
    }
}

void rk_scene_resolve_references(rk_scene_plan *plan, const char *file) {
    if (plan->is_too_large) {
        return;
    }
    rk_map names = plan->references.count > 0 ? rk_scene_index_names(plan) : (rk_map){0};
    resolve_parents(plan, &names);
    check_depths(plan, file);
    size_t unknown_count = 0;
    for (size_t i = 0; i < plan->references.count; i++) {
        if (rk_scene_reference_waits(plan, i) && !resolve(plan, &names, &plan->references.items[i])) {
            report_unknown(plan, &plan->references.items[i], unknown_count++ < MOST_SUGGESTIONS);
        }
    }
    rk_map_free(&names);
}
