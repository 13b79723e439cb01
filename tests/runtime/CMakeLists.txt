if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_test(runtime_project_test SOURCES project_test.c USES rk_runtime)
rk_test(runtime_scene_test SOURCES scene_test.c USES rk_runtime)
rk_generate(runtime_scene_test MODULE scene_module SOURCES scene_types.h)
