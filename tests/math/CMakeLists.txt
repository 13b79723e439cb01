rk_library(math_loops SOURCES loops.c)
add_executable(math_digest math_digest.c)
target_link_libraries(math_digest PRIVATE math_loops rk_base)
set_target_properties(math_digest PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    rk_library(math_loops_avx2 SOURCES loops.c)
    target_compile_options(math_loops_avx2 PRIVATE -mavx2)
    target_link_libraries(math_digest PRIVATE math_loops_avx2)
endif()

if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_test(test_math_accuracy SOURCES test_accuracy.c)
rk_test(test_math_scalar SOURCES test_scalar.c)
rk_test(test_math_geometry SOURCES test_geometry.c)

# Saved games and replays depend on these bits. Changing them is a new revision of the simulation.
add_test(NAME math_digest COMMAND math_digest)
set_tests_properties(math_digest PROPERTIES PASS_REGULAR_EXPRESSION "^maths 42c4d48923a275aa\n$")

if(TARGET math_loops_avx2 AND CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT RETICK_SANITIZE)
    add_test(NAME math_vectorises
             COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/vectorises.sh ${CMAKE_OBJDUMP} $<TARGET_FILE:math_loops_avx2>)
endif()
