if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_library(rk_toolchain
    SOURCES code.c loading.c scripts.c inputs.c engine.c cache.c compiler.c compile.c objects.c messages.c editor.c
    USES rk_gen_shared rk_runtime)

set(generator ${RETICK_GENERATOR})
if(NOT RETICK_GENERATOR)
    set(generator $<TARGET_FILE:retick-gen>)
    add_dependencies(rk_toolchain retick-gen)
endif()
# Where to look when the running program has neither beside it.
target_compile_definitions(rk_toolchain PRIVATE
    RETICK_INCLUDE_FOLDER="${PROJECT_SOURCE_DIR}/include" RETICK_GENERATOR_PATH="${generator}")

rk_library(rk_workshop SOURCES checking.c templates.c workshop.c USES rk_toolchain rk_host)
set_source_files_properties(templates.c
    PROPERTIES COMPILE_DEFINITIONS RETICK_TEMPLATE_FOLDER="${PROJECT_SOURCE_DIR}/templates")
add_subdirectory(export)

rk_library(rk_testing
    SOURCES testing/bots.c testing/hashes.c testing/jobs.c testing/junit.c testing/testing.c testing/worker.c
            testing/worker_bots.c testing/worker_tests.c
    USES rk_crash rk_workshop)
