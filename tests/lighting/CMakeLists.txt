if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_test(test_lighting SOURCES test_lighting.c USES test_theatre test_card)
