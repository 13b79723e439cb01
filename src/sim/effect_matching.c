#include "sim/effect_matching.h"

#include "ecs/canonical.h"
#include "ecs/store.h"

/// What two effects must share, beside their type and the assets that they name.
typedef struct likeness {
    bool emitter; ///< Without it, the lost one's emitter must be one whose id may have changed.
    bool system;
    bool tick_and_value;
} likeness;

/// From the most telling to the least. The second comes before the third because a correction hands ids out again, so
/// an id alone may have passed to another entity.
static const likeness likenesses[] = {
    {.emitter = true, .system = true, .tick_and_value = true},
    {.system = true, .tick_and_value = true},
    {.emitter = true},
    {.system = true},
};

static uint64_t hash_value(rk_effect_matcher *matcher, const rk_layout *layout, const uint8_t *value) {
    rk_array_reserve(&matcher->canonical, (size_t)layout->type->size + 1);
    uint8_t *end = matcher->canonical.items;
    for (const rk_leaf *leaf = layout->leaves; leaf < layout->leaves + layout->leaf_count; leaf++) {
        end = rk_leaf_copy_canonical(end, value + leaf->offset, leaf);
    }
    return rk_hash_bytes(matcher->canonical.items, (size_t)(end - matcher->canonical.items));
}

/// One sound is never the correction of another, which would then go unheard.
static uint64_t hash_assets(const rk_layout *layout, const uint8_t *value) {
    uint64_t hash = 0;
    for (const rk_leaf *leaf = layout->leaves; leaf < layout->leaves + layout->leaf_count; leaf++) {
        if (leaf->type->kind == RK_KIND_ASSET) {
            hash = rk_hash_combine(hash, rk_hash_bytes(value + leaf->offset, (size_t)leaf->count * leaf->type->size));
        }
    }
    return hash;
}

static uint64_t key_of(rk_effect_matcher *matcher, likeness like, const rk_effect_list *list,
                       const rk_effect_entry *entry) {
    uint64_t key = rk_hash_combine(entry->layout->index, like.system ? (uintptr_t)entry->system : 0);
    key = rk_hash_combine(key, like.emitter ? rk_entity_bits(entry->effect.emitter) : 0);
    key = rk_hash_combine(key, hash_assets(entry->layout, rk_effect_list_value(list, entry)));
    if (like.tick_and_value) {
        key = rk_hash_combine(key, entry->effect.tick);
        key = rk_hash_combine(key, hash_value(matcher, entry->layout, rk_effect_list_value(list, entry)));
    }
    return key;
}

/// An emitter that both timelines have under one id is itself in both, so another emitter's effect is another effect.
static bool may_have_another_id(const rk_effect_entry *lost, const rk_world *world) {
    const bool is_still_itself =
        lost->emitter_stamp != 0 && rk_world_stamp(world, lost->effect.emitter) == lost->emitter_stamp;
    return !lost->emitter_is_older && !is_still_itself;
}

static void put_first(rk_effect_matcher *matcher, uint32_t *first, rk_effect_entry *entry) {
    rk_array_push(&matcher->candidates, (rk_match_candidate){entry, *first});
    *first = (uint32_t)matcher->candidates.count;
}

// Backwards, since each goes to the front of its group.
static void make_groups(rk_effect_matcher *matcher, likeness like, const rk_effect_match_desc *desc) {
    matcher->candidates.count = 0;
    matcher->groups.count = 0;
    for (size_t i = matcher->lost.count; i-- > 0;) {
        rk_effect_entry *lost = matcher->lost.items[i];
        if (lost->effect.id == 0 || (!like.emitter && !may_have_another_id(lost, desc->world))) {
            continue;
        }
        const uint64_t key = key_of(matcher, like, desc->lost, lost);
        uint64_t group = matcher->groups.count;
        if (!rk_map_get(&matcher->group_by_key, key, &group)) {
            rk_map_put(&matcher->group_by_key, key, group);
            rk_array_push(&matcher->keys, key);
            rk_array_push(&matcher->groups, (rk_match_group){0});
        }
        put_first(matcher, &matcher->groups.items[group].first_lost, lost);
    }
    for (size_t i = matcher->fresh.count; matcher->groups.count > 0 && i-- > 0;) {
        rk_effect_entry *fresh = matcher->fresh.items[i];
        uint64_t group = 0;
        if (fresh->effect.id == 0 &&
            rk_map_get(&matcher->group_by_key, key_of(matcher, like, desc->timeline, fresh), &group)) {
            put_first(matcher, &matcher->groups.items[group].first_fresh, fresh);
        }
    }
    // One by one: clearing would cost as much as the largest burst ever seen.
    while (matcher->keys.count > 0) {
        rk_map_remove(&matcher->group_by_key, matcher->keys.items[--matcher->keys.count]);
    }
}

/// Walks both sides of a group in step. Returns whether each side still has an effect without a match.
static bool match_within(rk_effect_matcher *matcher, rk_match_group group, uint64_t reach) {
    const rk_match_candidate *candidates = matcher->candidates.items;
    bool has_unmatched_fresh = false;
    uint32_t ahead = group.first_lost;
    matcher->passed.count = 0;
    for (uint32_t at = group.first_fresh; at != 0; at = candidates[at - 1].next) {
        rk_effect *fresh = &candidates[at - 1].entry->effect;
        if (fresh->id != 0) {
            continue;
        }
        for (; ahead != 0; ahead = candidates[ahead - 1].next) {
            rk_effect_entry *lost = candidates[ahead - 1].entry;
            if (lost->effect.id != 0 && lost->effect.tick >= fresh->tick) {
                break;
            }
            if (lost->effect.id != 0) {
                rk_array_push(&matcher->passed, lost);
            }
        }
        rk_effect *before =
            matcher->passed.count > 0 ? &matcher->passed.items[matcher->passed.count - 1]->effect : NULL;
        rk_effect *after = ahead != 0 ? &candidates[ahead - 1].entry->effect : NULL;
        const uint64_t back = before != NULL ? fresh->tick - before->tick : UINT64_MAX;
        const uint64_t forth = after != NULL ? after->tick - fresh->tick : UINT64_MAX;
        rk_effect *nearest = back <= forth ? before : after;
        if (nearest == NULL || (back <= forth ? back : forth) > reach) {
            has_unmatched_fresh = true;
            continue;
        }
        fresh->id = nearest->id;
        nearest->id = 0;
        matcher->passed.count -= nearest == before;
    }
    return has_unmatched_fresh && (ahead != 0 || matcher->passed.count > 0);
}

// The reach doubles from pass to pass, so that a far effect does not take the match of a near one that comes after it.
static void match_group(rk_effect_matcher *matcher, rk_match_group group, uint64_t tolerance) {
    uint64_t reach = 0;
    while (match_within(matcher, group, reach) && reach < tolerance) {
        reach = reach * 2 + 1 < tolerance ? reach * 2 + 1 : tolerance;
    }
}

static int compare_ticks(const void *a, const void *b) {
    const rk_effect *first = &(*(rk_effect_entry *const *)a)->effect;
    const rk_effect *second = &(*(rk_effect_entry *const *)b)->effect;
    if (first->tick != second->tick) {
        return first->tick < second->tick ? -1 : 1;
    }
    return (first->id > second->id) - (first->id < second->id);
}

static void list_candidates(rk_effect_matcher *matcher, const rk_effect_match_desc *desc) {
    matcher->lost.count = 0;
    matcher->fresh.count = 0;
    bool is_sorted = true;
    for (size_t i = 0; i < desc->lost->entries.count; i++) {
        rk_effect_entry *lost = &desc->lost->entries.items[i];
        if (!lost->is_doomed) {
            const size_t count = matcher->lost.count;
            is_sorted = is_sorted && (count == 0 || matcher->lost.items[count - 1]->effect.tick <= lost->effect.tick);
            rk_array_push(&matcher->lost, lost);
        }
    }
    if (!is_sorted) {
        qsort(matcher->lost.items, matcher->lost.count, sizeof *matcher->lost.items, compare_ticks);
    }
    for (size_t i = 0; i < desc->timeline->entries.count; i++) {
        if (desc->timeline->entries.items[i].effect.id == 0) {
            rk_array_push(&matcher->fresh, &desc->timeline->entries.items[i]);
        }
    }
}

void rk_effects_match(rk_effect_matcher *matcher, const rk_effect_match_desc *desc) {
    list_candidates(matcher, desc);
    for (size_t like = 0; like < RK_COUNT(likenesses) && matcher->fresh.count > 0; like++) {
        make_groups(matcher, likenesses[like], desc);
        for (size_t i = 0; i < matcher->groups.count; i++) {
            match_group(matcher, matcher->groups.items[i], desc->tolerance);
        }
    }
}

void rk_effect_matcher_free(rk_effect_matcher *matcher) {
    rk_array_free(&matcher->lost);
    rk_array_free(&matcher->fresh);
    rk_array_free(&matcher->passed);
    rk_array_free(&matcher->candidates);
    rk_array_free(&matcher->groups);
    rk_array_free(&matcher->keys);
    rk_map_free(&matcher->group_by_key);
    rk_array_free(&matcher->canonical);
}
