// Writes a small world of the churn game to the file named, for test_migration to load into a later version.
#include "base/os/file.h"
#include "churn_game.h"

#include <stdlib.h>

int main(int argument_count, char **arguments) {
    rk_sim *sim = churn_create((rk_sim_desc){0});
    rk_world *world = rk_sim_world(sim);
    const rk_value elder[] = {RK_VALUE(Age, .left = 1000, .mood = MOOD_WILD), RK_VALUE(Drift, .position = {1, 2})};
    const rk_entity parent = rk_world_spawn(world, elder, RK_COUNT(elder), NULL);
    const rk_value marked[] = {RK_VALUE(Age, .left = -7), RK_VALUE(Drift), RK_VALUE(Marked)};
    rk_world_spawn(world, marked, RK_COUNT(marked), NULL);
    rk_world_spawn(world, &RK_VALUE(Heritage, .line = 200, .weights = {1, -2, 3}, .parent = parent), 1, NULL);
    rk_world_set_name(world, parent, "elder");
    rk_world_set_resource(world, RK_VALUE(Census, .count = 12), NULL);

    size_t size = 0;
    uint8_t *bytes = rk_sim_save(sim, &size);
    const bool is_written = argument_count == 2 && rk_write_file(arguments[1], bytes, size, NULL);
    free(bytes);
    rk_sim_destroy(sim);
    return is_written ? 0 : 1;
}
