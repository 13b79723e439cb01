if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_test(test_traced_systems SOURCES test_traced_systems.c witness.c USES churn_game LABELS threads)
rk_test(test_traced_hooks SOURCES test_traced_hooks.c witness.c USES hooks_stage)
rk_test(test_traced_physics SOURCES test_traced_physics.c witness.c USES yard_scripts)
rk_test(test_sync_reports SOURCES test_sync_reports.c USES cli_support)
target_include_directories(test_sync_reports PRIVATE ../cli)

rk_test(test_diff SOURCES test_diff.c ../toolchain/loaded.c USES rk_toolchain rk_sim)
target_include_directories(test_diff PRIVATE ../toolchain)
set_target_properties(test_diff PROPERTIES ENABLE_EXPORTS ON)

if(NOT RETICK_SIMULATION_ONLY)
    rk_test(test_inquiry_commands SOURCES test_inquiry_commands.c USES cli_support rk_sim)
    target_include_directories(test_inquiry_commands PRIVATE ../cli)
    rk_test(test_inquiry_live SOURCES test_inquiry_live.c USES timeline_quarry)
endif()
