if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_library(rk_assets SOURCES catalog.c USES rk_base rk_json)
