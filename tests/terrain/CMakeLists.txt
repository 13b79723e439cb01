if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_library(test_ground SOURCES ground.c USES roost)
rk_generate(test_ground MODULE miners_module SOURCES miners.c)
rk_test(test_terrain_edges SOURCES test_edges.c USES test_ground)
rk_test(test_terrain_changes SOURCES test_changes.c USES test_ground LABELS threads)
rk_test(test_terrain_objects SOURCES test_objects.c USES test_ground)
