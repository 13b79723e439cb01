#pragma once
#include "bounce.h"
#include <retick/sim.h>

// Every entity has rk_transform and Drift. They come in four equal groups, so that every system has work.

typedef enum group { GROUP_PLAIN, GROUP_GHOST, GROUP_RESTLESS, GROUP_FUSE, GROUP_COUNT } group;

/// So long that the population stays the same size.
#define FUSE_TICKS 1000000000

rk_vec2 first_position(uint32_t index);
rk_vec2 first_drift(uint32_t index);

/// `count` is a multiple of GROUP_COUNT. `desc` gives all but the modules.
rk_sim *population_create(rk_sim_desc desc, uint32_t count);
size_t population_field_bytes(uint32_t count);
/// The size of the pages that hold a field which ticks change.
size_t population_changing_page_bytes(uint32_t count);
