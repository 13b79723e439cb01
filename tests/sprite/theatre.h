#pragma once
#include "tilemap/maps.h"

#include "host/stage.h"
#include "rk_core_module.h"
#include "rk_physics_module.h"
#include "runtime/resident.h"
#include "sprite/walkers.h"
#include "walkers_module.h"
#include <retick/sim.h>

/// A simulation and a stage whose assets are the files of a test's space, which starts with sheet.png.
typedef struct theatre {
    test_space *space;
    rk_sim *sim;
    rk_world *world;
    rk_catalog catalog;
    rk_assets *assets;
    rk_resident_set resident;
    test_report problems;
    rk_smoothing_desc smoothing; ///< For the next stage.
    rk_stage *stage;
    rk_render_frame frame;
} theatre;

int theatre_create(void **state);
int theatre_destroy(void **state);
#define TEST_IN_THEATRE(test) cmocka_unit_test_setup_teardown(test, theatre_create, theatre_destroy)

#define THEATRE_VALUES(...) (const rk_value[]){__VA_ARGS__}, sizeof((const rk_value[]){__VA_ARGS__}) / sizeof(rk_value)
#define SPAWN(theatre, ...) rk_world_spawn((theatre)->world, THEATRE_VALUES(__VA_ARGS__), NULL)
#define SPAWN_LOCAL(theatre, ...) rk_world_spawn_local((theatre)->world, THEATRE_VALUES(__VA_ARGS__), NULL)
#define AT(x, y) RK_VALUE(rk_transform, .position = {x, y})

/// Makes an empty simulation, without destroying the last.
void theatre_start_sim(theatre *self);
/// Creates the stage for what has been spawned and written, and lends its tiles to the systems. False if that fails.
bool theatre_open(theatre *self, bool without_images);
/// Destroys the simulation, the stage and their assets.
void theatre_close(theatre *self);
/// Builds a frame of 64 by 64 pixels.
const rk_render_frame *theatre_frame(theatre *self, float blend);
rk_image theatre_picture(theatre *self);
const char *theatre_problems(const theatre *self);
