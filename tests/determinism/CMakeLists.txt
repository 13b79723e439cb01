set(swarm ${PROJECT_SOURCE_DIR}/examples/swarm/scripts)
# All but show.c and screens.c, which need the frame side.
rk_library(swarm_scripts USES rk_sim rk_tilemap_types rk_sprite_types rk_camera_types rk_sound_types
    rk_lighting_types rk_particle_types rk_grid rk_physics)
rk_generate(swarm_scripts MODULE swarm_module
    SOURCES ${swarm}/creatures.c ${swarm}/gate.c ${swarm}/hero.c ${swarm}/horde.c ${swarm}/level_up.c ${swarm}/menu.c
            ${swarm}/motion.c
    ACTIONS button:call axis:move_x axis:move_y
    ASSETS prefab:hero.prefab scene:menu.scene
           sound:sounds/hurt.wav sound:sounds/level_up.wav sound:sounds/pop.wav sound:sounds/pulse.wav)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
add_executable(hash_runner hash_runner.c)
target_link_libraries(hash_runner PRIVATE churn_game swarm_scripts yard_scripts)
if(RETICK_SIMULATION_ONLY)
    return()
endif()

add_executable(write_start write_start.c)
target_link_libraries(write_start PRIVATE rk_host swarm_scripts)

# .ci/run calls the script again with every build, sanitized and aarch64 ones included.
if(NOT RETICK_SANITIZE)
    add_test(NAME one_hash COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/compare.sh ${PROJECT_BINARY_DIR})
endif()
