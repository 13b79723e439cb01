if(RETICK_SIMULATION_ONLY)
    return()
endif()

add_executable(embed main.c)
target_link_libraries(embed PRIVATE retick::engine)
target_compile_definitions(embed PRIVATE PROJECT_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
rk_generate(embed MODULE hopper_module SOURCES hopper.c ACTIONS button:jump)

add_test(NAME embed COMMAND embed --headless --ticks 2000 --bots 1 --sync-test 3)
set_tests_properties(embed PROPERTIES PASS_REGULAR_EXPRESSION "^jumps: [1-9]\n$")
