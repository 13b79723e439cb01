if(RETICK_SIMULATION_ONLY)
    return()
endif()

# The renderer is linked in, rather than loaded, so that a test can put a failing function in the place of Vulkan's.
rk_library(test_card SOURCES card.c USES test_pictures rk_vulkan)
rk_test(test_vulkan_likeness SOURCES test_likeness.c USES test_card)
rk_test(test_vulkan_caches SOURCES test_caches.c USES test_card)
# Counts the engine's allocations, and not the driver's.
target_link_options(test_vulkan_caches PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)
rk_test(test_vulkan_commands SOURCES test_commands.c USES cli_support test_pictures)

pkg_check_modules(X11 REQUIRED IMPORTED_TARGET x11)
add_executable(test_vulkan_window test_window.c)
target_link_libraries(test_vulkan_window PRIVATE test_card rk_stage PkgConfig::X11)
set_target_properties(test_vulkan_window PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
add_test(NAME test_vulkan_window
    COMMAND xvfb-run -a -s "-screen 0 640x480x24 -noreset" $<TARGET_FILE:test_vulkan_window>)
add_test(NAME renderers_in_a_window
    COMMAND xvfb-run -a -s "-screen 0 900x600x24 -noreset"
            bash ${CMAKE_CURRENT_SOURCE_DIR}/renderers_in_a_window.sh $<TARGET_FILE:retick>)
set_tests_properties(test_vulkan_window renderers_in_a_window PROPERTIES TIMEOUT 180)
