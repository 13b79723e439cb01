if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_library(test_theatre SOURCES aseprite_writer.c theatre.c USES test_maps)
rk_generate(test_theatre MODULE walkers_module SOURCES walkers.c ACTIONS button:fire)
rk_test(test_stage SOURCES test_stage.c USES test_theatre)
rk_test(test_interpolation SOURCES test_interpolation.c USES test_theatre)
rk_test(test_glides SOURCES test_glides.c USES test_theatre)
rk_test(test_body_glides SOURCES test_body_glides.c USES test_theatre)
rk_test(test_smoothing SOURCES test_smoothing.c USES test_theatre)
rk_test(test_cameras SOURCES test_cameras.c USES test_theatre)
rk_test(test_animation SOURCES test_animation.c USES test_theatre)
rk_test(test_aseprite SOURCES test_aseprite.c USES test_theatre)
if(TARGET heap_watch)
    rk_test(test_steady_frame SOURCES test_steady_frame.c USES test_theatre heap_watch)
endif()

# Only the reader of solid tiles divides, so a 256-bit division shows that a loop which calls it is vectorised.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64"
   AND CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT RETICK_SANITIZE)
    add_test(NAME test_tiles_vectorise COMMAND ${CMAKE_OBJDUMP} -d $<TARGET_FILE:test_theatre>)
    set_tests_properties(test_tiles_vectorise PROPERTIES PASS_REGULAR_EXPRESSION "vdivps[^\n]*ymm")
endif()
