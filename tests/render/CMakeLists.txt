if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_library(test_pictures SOURCES pictures.c USES rk_test_support rk_render)
rk_test(test_images SOURCES test_images.c USES test_pictures PkgConfig::MAP_CODECS)
rk_test(test_frames SOURCES test_frames.c USES test_pictures)

pkg_check_modules(X11 REQUIRED IMPORTED_TARGET x11)
add_executable(test_window test_window.c)
target_link_libraries(test_window PRIVATE test_pictures rk_stage PkgConfig::X11)
# One folder below the build's, like `retick`, so that it finds the backend in the same way.
set_target_properties(test_window PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_test(NAME test_window COMMAND xvfb-run -a -s "-screen 0 1400x900x24 -noreset" $<TARGET_FILE:test_window>)
set_tests_properties(test_window PROPERTIES TIMEOUT 120)
