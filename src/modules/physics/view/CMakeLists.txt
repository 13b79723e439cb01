if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_library(rk_physics_view SOURCES overlay.c sketch.c USES rk_physics rk_ui)
