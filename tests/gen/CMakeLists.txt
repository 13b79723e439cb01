if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_library(gen_fixture SOURCES outbox.c USES rk_base)
rk_generate(gen_fixture MODULE fixture_module
    SOURCES fixtures/horde.c fixtures/helpers.c fixtures/thinkers.c ${PROJECT_SOURCE_DIR}/include/retick/transform.h
    ACTIONS button:jump axis:move_x ASSETS image:sprites/hero.png)
rk_test(test_gen_tables SOURCES test_tables.c USES gen_fixture)
rk_test(test_gen_loops SOURCES test_loops.c USES gen_fixture)

rk_test(test_gen_sides SOURCES test_sides.c)
rk_generate(test_gen_sides MODULE sides_module SOURCES fixtures/sides.c ASSETS data:Weapon:bow.data)

rk_test(test_gen_diagnostics SOURCES test_diagnostics.c)
if(RETICK_GENERATOR)
    target_compile_definitions(test_gen_diagnostics PRIVATE TEST_GENERATOR="${RETICK_GENERATOR}")
else()
    target_compile_definitions(test_gen_diagnostics PRIVATE TEST_GENERATOR="$<TARGET_FILE:retick-gen>")
    add_dependencies(test_gen_diagnostics retick-gen)
endif()
