if(RETICK_SIMULATION_ONLY)
    return()
endif()

add_library(crash_support STATIC wreck.c)
target_include_directories(crash_support PUBLIC ../cli)
target_link_libraries(crash_support PUBLIC cli_support rk_crash)
string(LENGTH "${RETICK_SANITIZE}" sanitizers)
target_compile_definitions(crash_support PUBLIC CATCHES_FAULTS=$<NOT:$<BOOL:${sanitizers}>> _GNU_SOURCE)

foreach(topic culprits black_box watchdog cut_off)
    rk_test(test_${topic} SOURCES test_${topic}.c USES crash_support)
endforeach()

if(NOT RETICK_SANITIZE)
    add_test(NAME crashes_in_a_window
        COMMAND xvfb-run -a -s "-screen 0 1400x900x24 -noreset"
                bash ${CMAKE_CURRENT_SOURCE_DIR}/crashes_in_a_window.sh $<TARGET_FILE:retick>)
endif()
