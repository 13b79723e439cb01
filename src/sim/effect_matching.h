#pragma once
#include "base/map.h"
#include "sim/effect_list.h"
#include <retick/world.h>

typedef struct rk_match_candidate {
    rk_effect_entry *entry;
    uint32_t next; ///< In its group, counted from 1. 0 ends the group.
} rk_match_candidate;

/// Candidates that have one key, each side in the order of its ticks.
typedef struct rk_match_group {
    uint32_t first_lost, first_fresh;
} rk_match_group;

/// Memory that matching keeps between uses. A zeroed one is ready.
typedef struct rk_effect_matcher {
    RK_ARRAY(rk_effect_entry *) lost, fresh, passed;
    RK_ARRAY(rk_match_candidate) candidates;
    RK_ARRAY(rk_match_group) groups;
    RK_ARRAY(uint64_t) keys;
    rk_map group_by_key;
    RK_ARRAY(uint8_t) canonical;
} rk_effect_matcher;

typedef struct rk_effect_match_desc {
    rk_effect_list *lost;     ///< Delivered, and then taken away by a correction.
    rk_effect_list *timeline; ///< In the order of its ticks.
    const rk_world *world;
    uint64_t tolerance; ///< In ticks.
} rk_effect_match_desc;

/// Finds the lost effects again among the timeline's undelivered ones. Each that it finds hands its id over and is
/// left with 0.
void rk_effects_match(rk_effect_matcher *matcher, const rk_effect_match_desc *desc);
void rk_effect_matcher_free(rk_effect_matcher *matcher);
