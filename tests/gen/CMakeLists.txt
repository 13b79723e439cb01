if(RETICK_SIMULATION_ONLY)
    return()
endif()
rk_library(gen_fixture USES rk_base)
rk_generate(gen_fixture MODULE fixture_module
    SOURCES fixtures/horde.c fixtures/helpers.c fixtures/thinkers.c ${PROJECT_SOURCE_DIR}/include/retick/transform.h
    ACTIONS button:jump axis:move_x ASSETS image:sprites/hero.png)
