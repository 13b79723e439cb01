if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_test(assets_manager_test SOURCES manager_test.c shelf.c USES rk_assets LABELS threads)
rk_test(assets_reload_test SOURCES reload_test.c shelf.c USES rk_assets LABELS threads)
rk_test(assets_database_test SOURCES database_test.c USES rk_tilemap)
rk_test(assets_data_test SOURCES data_test.c USES rk_runtime)
rk_generate(assets_data_test MODULE data_module SOURCES data_types.h)
