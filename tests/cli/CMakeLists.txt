if(RETICK_SIMULATION_ONLY)
    return()
endif()

add_library(cli_support STATIC cli.c)
target_link_libraries(cli_support PUBLIC rk_test_support rk_assets)
target_compile_definitions(cli_support PUBLIC RETICK_PROGRAM="$<TARGET_FILE:retick>")
add_dependencies(cli_support retick)

foreach(topic assets run recordings mistakes physics_scenes templates)
    rk_test(test_${topic} SOURCES test_${topic}.c USES cli_support)
endforeach()

add_test(NAME keys_in_a_window
    COMMAND xvfb-run -a -s "-screen 0 1400x900x24 -noreset"
            bash ${CMAKE_CURRENT_SOURCE_DIR}/keys_in_a_window.sh $<TARGET_FILE:retick>)
add_test(NAME watching_assets COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/watching_assets.sh $<TARGET_FILE:retick>)
