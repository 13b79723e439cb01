if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_test(test_input_keyboard SOURCES test_keyboard.c USES rk_input)
