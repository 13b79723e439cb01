if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_library(rk_stage SOURCES backend.c backend_library.c card.c picture.c render_map.c stage.c view_map.c
    USES rk_runtime rk_tilemap rk_sprite rk_camera)
# Loaded at run time rather than linked.
add_dependencies(rk_stage rk_backend_sdl rk_backend_vulkan)
target_compile_definitions(rk_stage PRIVATE RETICK_BACKEND_FOLDER="$<TARGET_FILE_DIR:rk_backend_sdl>")

rk_library(rk_host
    SOURCES arguments.c draw.c map_events.c map_objects.c map_overrides.c map_scene.c
            play.c results.c run_options.c screen.c standard.c threads.c view_services.c
    USES rk_stage rk_game)
add_library(retick::engine ALIAS rk_host)
