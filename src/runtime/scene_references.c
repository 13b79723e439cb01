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

void rk_scene_add_id(rk_scene_plan *plan, const rk_node *node, rk_scene_label id) {
    rk_map *index = id.text ? &plan->by_text_id : &plan->by_number_id;
    const uint64_t key = id.text ? key_of_text(plan, index, id.text) : (uint64_t)id.number;
    uint64_t other = 0;
    if (rk_map_get(index, key, &other)) {
        rk_report_error(plan->report, RK_CODE_SCENE_REPEATED_ID, rk_node_place(node),
                        "the entity on line %u already has the id %s; give this one another",
                        plan->entities.items[other].line, describe(id).text);
        return;
    }
    plan->entities.items[plan->entities.count - 1].text_id = id.text;
    rk_map_put(index, key, plan->entities.count - 1);
}

static rk_map index_names(const rk_scene_plan *plan) {
    rk_map names = {0};
    for (size_t i = 0; i < plan->entities.count; i++) {
        if (plan->entities.items[i].name) {
            const uint64_t key = key_of_text(plan, &names, plan->entities.items[i].name);
            uint64_t first = 0;
            const bool taken = rk_map_get(&names, key, &first);
            rk_map_put(&names, key, taken ? first | SHARED_NAME : i);
        }
    }
    return names;
}

static bool find_target(const rk_scene_plan *plan, const rk_map *names, rk_scene_label label, uint64_t *position) {
    if (!label.text) {
        return rk_map_get(&plan->by_number_id, (uint64_t)label.number, position);
    }
    return rk_map_get(&plan->by_text_id, key_of_text(plan, &plan->by_text_id, label.text), position) ||
           rk_map_get(names, key_of_text(plan, names, label.text), position);
}

static void report_unknown(const rk_scene_plan *plan, const rk_planned_reference *reference, bool suggests) {
    rk_nearest nearest = {.wanted = reference->target.text};
    for (size_t i = 0; suggests && nearest.wanted && i < plan->entities.count; i++) {
        const rk_planned_entity *entity = &plan->entities.items[i];
        if (entity->text_id) {
            rk_nearest_offer(&nearest, entity->text_id);
        }
        if (entity->name) {
            rk_nearest_offer(&nearest, entity->name);
        }
    }
    rk_report_error(plan->report, RK_CODE_SCENE_UNKNOWN_ENTITY, reference->place, "no entity has the %s %s; %s",
                    nearest.wanted ? "id or name" : "id", describe(reference->target).text,
                    rk_suggest(nearest.best, "give it to one, or write null").text);
}

void rk_scene_resolve_references(rk_scene_plan *plan) {
    rk_map names = plan->references.count > 0 ? index_names(plan) : (rk_map){0};
    size_t unknown_count = 0;
    for (size_t i = 0; i < plan->references.count; i++) {
        const rk_planned_reference *reference = &plan->references.items[i];
        uint64_t position = 0;
        if (!find_target(plan, &names, reference->target, &position)) {
            report_unknown(plan, reference, unknown_count++ < MOST_SUGGESTIONS);
        } else if (position & SHARED_NAME) {
            rk_report_error(plan->report, RK_CODE_SCENE_AMBIGUOUS_NAME, reference->place,
                            "several entities are named %s; give the right one an \"id\" and refer to that",
                            describe(reference->target).text);
        } else if (reference->is_simulated && rk_entity_is_local(plan->entities.items[position].entity)) {
            rk_report_error(plan->report, RK_CODE_SCENE_REFERS_TO_LOCAL, reference->place,
                            "simulated data refers to the local entity %s, which other machines do not have; make "
                            "that entity simulated, or let it hold the reference",
                            describe(reference->target).text);
        } else {
            memcpy(reference->field, &plan->entities.items[position].entity, sizeof(rk_entity));
        }
    }
    rk_map_free(&names);
}
