if(RETICK_SIMULATION_ONLY)
    return()
endif()

add_executable(retick assets.c check.c convert.c dependencies.c export.c main.c new.c relay.c render.c run.c)
target_link_libraries(retick PRIVATE rk_crash rk_export rk_host rk_relay rk_testing rk_tiled_tree rk_workshop)
target_sources(retick PRIVATE edit.c inquiry.c inspect.c test.c)
rk_export_engine(retick)
add_dependencies(retick retick-player)
