#pragma once
#include "support.h"

#include "actors.h"
#include <actors_module.h>
#include <retick/sim.h>

/// A sim of the actors, and what its ticks have logged.
typedef struct stage {
    rk_sim *sim;
    rk_world *world;
    rk_text said, heard;
} stage;

void stage_start(stage *on, rk_sim_desc desc);
void stage_stop(stage *on);
/// cmocka set-up and tear-down, at 64 ticks a second. `*state` is a `stage`.
int stage_create(void **state);
int stage_destroy(void **state);
#define TEST_ON_STAGE(test) cmocka_unit_test_setup_teardown(test, stage_create, stage_destroy)

/// Runs some ticks, and returns their log lines, each followed by a semicolon.
const char *stage_run(stage *on, uint32_t ticks);
/// Has a new Doer do one deed in the next tick, and returns that tick's log. `made` may be NULL.
const char *stage_do(stage *on, Doer deed, rk_entity *made);
/// Fails unless the entity has the component.
void *stage_read(const stage *on, rk_entity entity, const rk_type *type, void *out);
Tally stage_tally(const stage *on);

#define SPAWN(on, ...)                                                                                                 \
    rk_world_spawn((on)->world, (const rk_value[]){__VA_ARGS__},                                                       \
                   sizeof((const rk_value[]){__VA_ARGS__}) / sizeof(rk_value), NULL)
#define READ(on, entity, name)                                                                                         \
    (*(name *)stage_read((on), (entity), RK_TYPE(name), (uint64_t[sizeof(name) / sizeof(uint64_t) + 1]){0}))
