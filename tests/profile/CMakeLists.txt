if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_test(test_profile SOURCES test_profile.c USES game_rig cli_support)
target_include_directories(test_profile PRIVATE . ../cli)
rk_generate(test_profile MODULE career_module SOURCES career.c ACTIONS button:jump)
