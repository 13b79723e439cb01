# The peer is written for AVX2, and a sanitizer's timings and heap would mean nothing.
if(RETICK_SIMULATION_ONLY OR RETICK_SANITIZE OR NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    return()
endif()

add_executable(retick-bench by_hand.c main.c median.c population.c)
target_link_libraries(retick-bench PRIVATE rk_sim heap_watch)
rk_generate(retick-bench MODULE bench_module SOURCES bounce.c)

add_executable(retick-bench-editor editor/assets.c editor/main.c editor/maps.c editor/model.c editor/panels.c
               editor/project.c editor/viewport.c median.c)
target_link_libraries(retick-bench-editor PRIVATE rk_editor_views)
target_compile_definitions(retick-bench-editor PRIVATE BENCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/editor-project")

add_executable(retick-bench-frames frames.c)
target_link_libraries(retick-bench-frames PRIVATE rk_stage rk_sdl)
target_compile_definitions(retick-bench-frames PRIVATE BENCH_ASSETS="${PROJECT_SOURCE_DIR}/examples/swarm/assets")

add_executable(retick-bench-grid grid.c median.c textbook.c)
target_link_libraries(retick-bench-grid PRIVATE rk_grid rk_tilemap)
target_compile_definitions(retick-bench-grid PRIVATE BENCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
rk_generate(retick-bench-grid MODULE horde_module SOURCES horde.c)

add_executable(retick-bench-maps maps.c median.c)
target_link_libraries(retick-bench-maps PRIVATE rk_tilemap)
target_compile_definitions(retick-bench-maps PRIVATE BENCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")

add_executable(retick-bench-markers markers.c)
target_link_libraries(retick-bench-markers PRIVATE rk_runtime heap_watch)

add_executable(retick-bench-net median.c net.c net_bandwidth.c net_joining.c net_server.c)
target_link_libraries(retick-bench-net PRIVATE rk_host)
target_compile_definitions(retick-bench-net PRIVATE _GNU_SOURCE BENCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/net")
rk_generate(retick-bench-net MODULE pilots_module SOURCES pilots.c roamers.c
            ACTIONS axis:move_x axis:move_y axis:aim_x axis:aim_y)

add_executable(retick-bench-profiled median.c profiled.c)
target_link_libraries(retick-bench-profiled PRIVATE rk_host swarm_scripts)
target_compile_definitions(retick-bench-profiled PRIVATE BENCH_PROJECT="${PROJECT_SOURCE_DIR}/examples/swarm")

add_executable(retick-bench-seeking median.c seeking.c)
target_link_libraries(retick-bench-seeking PRIVATE arena_scripts)
target_compile_definitions(retick-bench-seeking PRIVATE BENCH_PROJECT="${PROJECT_SOURCE_DIR}/examples/arena")

add_executable(retick-bench-prefabs median.c prefabs.c)
target_link_libraries(retick-bench-prefabs PRIVATE rk_sim)

add_executable(retick-bench-hooks hooks.c median.c)
target_link_libraries(retick-bench-hooks PRIVATE rk_sim)
rk_generate(retick-bench-hooks MODULE thinkers_module SOURCES thinkers.c)

add_executable(retick-bench-time median.c time.c)
target_link_libraries(retick-bench-time PRIVATE rk_sim)
rk_generate(retick-bench-time MODULE movers_module SOURCES movers.c)

add_executable(retick-bench-vulkan median.c vulkan.c)
target_link_libraries(retick-bench-vulkan PRIVATE rk_vulkan)
rk_shaders(retick-bench-vulkan shaders/bare.vert shaders/bare.frag)

add_executable(retick-bench-scale median.c scale.c)
target_link_libraries(retick-bench-scale PRIVATE rk_host)
target_compile_definitions(retick-bench-scale PRIVATE BENCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/scale")
rk_generate(retick-bench-scale MODULE roamers_module SOURCES roamers.c)

# `make bench` installs these two, which nothing else needs.
find_library(BOX2D_LIBRARY box2d)
find_program(CXX_PROGRAM c++)
if(BOX2D_LIBRARY AND CXX_PROGRAM)
    enable_language(CXX)
    add_library(box2d_peer STATIC box2d_peer.cpp)
    set_target_properties(box2d_peer PROPERTIES COMPILE_OPTIONS "-Wall;-Wextra")
    target_link_libraries(box2d_peer PUBLIC ${BOX2D_LIBRARY})
    add_executable(retick-bench-physics median.c physics.c)
    target_link_libraries(retick-bench-physics PRIVATE rk_physics box2d_peer)
endif()

add_executable(retick-bench-bare-window bare_window.c)
target_link_libraries(retick-bench-bare-window PRIVATE rk_sdl)
