if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_test(test_lan SOURCES test_lan.c USES rk_lan)
