if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_library(test_booth SOURCES booth.c USES rk_host test_pictures)
rk_test(test_text SOURCES test_text.c USES test_booth)
target_compile_definitions(test_text PRIVATE RETICK_DEFAULT_BOLD_FONT="${RETICK_DEFAULT_BOLD_FONT}")
