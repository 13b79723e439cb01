if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_test(test_assets_manager SOURCES test_manager.c shelf.c USES rk_assets LABELS threads)
rk_test(test_assets_reload SOURCES test_reload.c shelf.c USES rk_assets LABELS threads)
rk_test(test_assets_database SOURCES test_database.c USES rk_tilemap)
rk_test(test_assets_data SOURCES test_data.c USES rk_runtime)
rk_generate(test_assets_data MODULE data_module SOURCES data_types.h)
