if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_test(input_keyboard_test SOURCES keyboard_test.c USES rk_input)
