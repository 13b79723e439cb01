if(RETICK_SIMULATION_ONLY)
    return()
endif()

add_executable(retick assets.c check.c dependencies.c interrupt.c main.c new.c relay.c render.c run.c)
target_link_libraries(retick PRIVATE rk_crash rk_host rk_relay rk_testing rk_workshop)
target_sources(retick PRIVATE inquiry.c inspect.c test.c)
# A script library finds the engine's functions and types in the program that loads it. So these are linked whole,
# whether or not the program itself uses them, and exported.
set_target_properties(retick PROPERTIES
    ENABLE_EXPORTS ON
    LINK_LIBRARY_OVERRIDE "WHOLE_ARCHIVE,rk_base,rk_assets,rk_runtime,rk_game,rk_ecs,rk_sim,rk_tilemap_types,rk_tilemap,rk_grid,rk_physics,rk_sprite_types,rk_text,rk_ui,rk_camera_types,rk_camera,rk_lighting_types,rk_particle_types,rk_particles")
