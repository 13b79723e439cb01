if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_test(test_input_keyboard SOURCES test_keyboard.c USES rk_input)

rk_library(input_desk SOURCES desk.c USES rk_host rk_test_support)
foreach(topic devices rebinding)
    rk_test(test_input_${topic} SOURCES test_${topic}.c USES input_desk)
endforeach()

add_executable(test_input_window test_window.c)
target_link_libraries(test_input_window PRIVATE input_desk rk_sdl)
set_target_properties(test_input_window PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
add_test(NAME test_input_window COMMAND xvfb-run -a -s "-screen 0 320x240x24 -noreset" $<TARGET_FILE:test_input_window>)

add_test(NAME aiming_in_a_window
    COMMAND xvfb-run -a -s "-screen 0 640x480x24 -noreset"
            bash ${CMAKE_CURRENT_SOURCE_DIR}/aiming_in_a_window.sh $<TARGET_FILE:retick>)
