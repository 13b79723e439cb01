#pragma once
#include "support.h"

#include "prefab/roost.h"
#include "rk_core_module.h"
#include "roost_module.h"
#include <retick/game.h>
#include <retick/sim.h>

/// A game with the roost's scripts, whose assets a test writes.
typedef struct project {
    test_space *space;
    test_report problems;
    const rk_module *more_scripts; ///< May be NULL.
    rk_game *game;
    rk_sim *sim;
    rk_world *world;
} project;

int project_create(void **state);
int project_destroy(void **state);
#define TEST_IN_PROJECT(test) cmocka_unit_test_setup_teardown(test, project_create, project_destroy)

/// Writes a file under assets/. Single quotes become double ones, here and below.
void project_write(project *self, const char *path, const char *text);
void project_write_prefab(project *self, const char *path, const char *root);
/// Starts the game afresh on a scene of `entities`. Returns false if it does not load.
bool project_try(project *self, const char *entities);
/// The same, but it must load without a word.
void project_open(project *self, const char *entities);
/// Dumps the world, starts the game on that, and checks that it dumps the same.
void project_reopen_dump(project *self);
const char *project_problems(const project *self);
void project_tick(project *self, uint32_t count);

/// Fails if there is no such entity.
rk_entity project_find(project *self, const char *path);
/// Fails if the entity lacks the component.
void *project_get(project *self, rk_entity entity, const rk_type *type, void *out);
#define GET(self, entity, type) (*(type *)project_get((self), (entity), RK_TYPE(type), &(type){0}))
#define AT(self, path, type) GET(self, project_find((self), (path)), type)
#define HAS(self, path, type) rk_world_has((self)->world, project_find((self), (path)), RK_TYPE(type))

rk_prefab_ref prefab_at(const char *path);
void assert_placed(project *self, const char *path, float x, float y);
#define assert_same_entity(a, b) assert_true(rk_entity_equal((a), (b)))

/// A root and its "gun", which has a "tip". They refer to each other.
#define BAT_ROOT                                                                                                       \
    "{'id': 'body', 'name': 'bat', 'components': {'Health': {'max': 5, 'left': 2, 'pal': 'gun'}}, 'children': ["       \
    "{'id': 'gun', 'name': 'gun', 'components': {'rk_transform': {'position': [4, 0]},"                                \
    " 'Weapon': {'slots': [{'owner': 'body'}, {}, {'count': 7}]}, 'Sparkle': {'phase': 2}},"                           \
    " 'children': [{'name': 'tip', 'components': {'rk_transform': {'position': [0, 1]}, 'Age': {}}}]}]}"
