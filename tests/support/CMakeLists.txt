if(RETICK_SIMULATION_ONLY)
    return()
endif()

pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET GLOBAL cmocka)
rk_library(rk_test_support SOURCES background.c support.c USES rk_base PkgConfig::CMOCKA)
target_include_directories(rk_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_options(rk_test_support PUBLIC "SHELL:-iquote \"${PROJECT_SOURCE_DIR}/tests\"")
target_compile_definitions(rk_test_support PUBLIC
    _GNU_SOURCE TEST_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TEST_BUILD_DIR="${PROJECT_BINARY_DIR}")
