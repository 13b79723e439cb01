if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_library(rk_backend_library SOURCES backend_library.c USES rk_base)
target_compile_definitions(rk_backend_library PRIVATE RETICK_BACKEND_FOLDER="${CMAKE_LIBRARY_OUTPUT_DIRECTORY}")

rk_library(rk_udp_network SOURCES network.c USES rk_backend_library)
rk_loads_backends(rk_udp_network enet)

rk_library(rk_stage SOURCES backend.c card.c pane/pane.c picture.c render_map.c stage.c view_map.c
    USES rk_backend_library rk_runtime rk_tilemap rk_sprite rk_camera)
target_link_libraries(rk_stage PUBLIC rk_lighting rk_terrain)
rk_loads_backends(rk_stage sdl vulkan)

rk_library(rk_host
    SOURCES arguments.c draw.c map_colliders.c map_events.c map_objects.c map_overrides.c map_scene.c
            headless.c play.c results.c run_options.c screen.c standard.c threads.c view_services.c
    USES rk_stage rk_game)
target_sources(rk_host PRIVATE devices.c sound.c sound_notices.c)
target_link_libraries(rk_host PUBLIC rk_sound)
rk_loads_backends(rk_host openal sndfile)
target_sources(rk_host PRIVATE particle_service.c)
target_link_libraries(rk_host PUBLIC rk_particles)
target_sources(rk_host PRIVATE text_services.c)
target_link_libraries(rk_host PUBLIC rk_text rk_ui)
target_link_libraries(rk_host PUBLIC rk_physics_view rk_physics)
target_link_libraries(rk_host PUBLIC rk_grid)
target_link_libraries(rk_host PUBLIC rk_udp_network)
target_sources(rk_host PRIVATE
    reload/edition.c reload/handover.c reload/lookout.c reload/notices.c reload/reloader.c)
target_sources(rk_host PRIVATE
    inspect/inquiry_requests.c inspect/inspector.c inspect/reload_requests.c inspect/request.c inspect/time_requests.c
    inspect/panel_requests.c inspect/world_requests.c)
target_sources(rk_host PRIVATE run_help.c server/agones.c server/json_log.c server/metrics.c server/server.c)
rk_loads_backends(rk_host curl libevent)
add_library(retick::engine ALIAS rk_host)
add_subdirectory(crash)

# A project's shader is compiled when it is imported, after the text of these.
set(preamble "")
foreach(part constants sampling project)
    set(file ${PROJECT_SOURCE_DIR}/src/backends/vulkan/shaders/${part}.glsl)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} bytes HEX)
    string(APPEND preamble ${bytes})
endforeach()
string(REGEX REPLACE "(..)" "0x\\1," preamble ${preamble})
file(CONFIGURE OUTPUT shader_preamble.inc CONTENT "${preamble}")
target_sources(rk_stage PRIVATE shader_importer.c)
target_include_directories(rk_stage PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
