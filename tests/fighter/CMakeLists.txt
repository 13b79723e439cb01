if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_test(test_fighter SOURCES test_fighter.c USES rk_sim rk_sprite_types)
rk_generate(test_fighter MODULE ring_module SOURCES ring/scripts/fighter.c ring/scripts/match.c
    ACTIONS button:block axis:move button:punch)
