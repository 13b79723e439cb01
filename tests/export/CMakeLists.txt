if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_test(test_pack SOURCES test_pack.c USES rk_export)
rk_test(test_export SOURCES test_export.c USES crash_support)
rk_test(test_export_folders SOURCES test_folders.c USES cli_support)
rk_test(test_servers SOURCES test_servers.c sidecar.c USES cli_support PkgConfig::CURL PkgConfig::LIBEVENT)
target_compile_definitions(test_servers PRIVATE _GNU_SOURCE)

add_test(NAME export_in_a_window
    COMMAND xvfb-run -a -s "-screen 0 640x480x24 -noreset"
            bash ${CMAKE_CURRENT_SOURCE_DIR}/export_in_a_window.sh $<TARGET_FILE:retick>)
