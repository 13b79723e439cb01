if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_test(test_testing SOURCES test_testing.c USES cli_support)
target_include_directories(test_testing PRIVATE ../cli)
