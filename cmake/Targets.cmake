find_package(Threads REQUIRED)
if(NOT RETICK_SIMULATION_ONLY)
    find_package(PkgConfig REQUIRED)
endif()

# rk_library(NAME SOURCES ... [USES ...]): one folder of the engine.
function(rk_library name)
    cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
    add_library(${name} STATIC ${ARG_SOURCES})
    # -iquote keeps private headers from hiding the system's.
    target_compile_options(${name} PUBLIC "SHELL:-iquote \"${PROJECT_SOURCE_DIR}/src\"")
    target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/include)
    target_link_libraries(${name} PUBLIC ${ARG_USES})
endfunction()

# rk_backend(NAME SOURCES ... USES ...): a library that is loaded when it is needed, and exports only its table. None is
# ever unloaded: their libraries leave threads, handlers and memory behind, and what they have made points to them.
function(rk_backend name)
    cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
    add_library(rk_backend_${name} MODULE ${ARG_SOURCES})
    target_link_libraries(rk_backend_${name} PRIVATE ${ARG_USES})
    target_link_options(rk_backend_${name} PRIVATE LINKER:--exclude-libs,ALL)
    if(WIN32)
        target_link_options(rk_backend_${name} PRIVATE LINKER:--export-all-symbols)
        install(TARGETS rk_backend_${name} DESTINATION .)
    else()
        target_link_options(rk_backend_${name} PRIVATE LINKER:-z,nodelete)
        # A library from outside the system's folders gives the backend a RUNPATH, which overrules the player's RPATH.
        # So that path must start where an export keeps its copy.
        set_target_properties(rk_backend_${name} PROPERTIES
            BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN" INSTALL_RPATH_USE_LINK_PATH ON)
    endif()
endfunction()

# rk_loads_backends(TARGET NAME...): they are loaded at run time rather than linked, and a build may leave any out.
function(rk_loads_backends target)
    foreach(name IN LISTS ARGN)
        if(TARGET rk_backend_${name})
            add_dependencies(${target} rk_backend_${name})
        endif()
    endforeach()
endfunction()

# What the TSan build needs.
add_custom_target(threaded_tests)

# rk_test(NAME SOURCES ... USES ... [LABELS ...]): a cmocka program. The label "threads" also runs it under TSan.
function(rk_test name)
    cmake_parse_arguments(ARG "" "" "SOURCES;USES;LABELS" ${ARGN})
    add_executable(${name} ${ARG_SOURCES})
    target_link_libraries(${name} PRIVATE rk_test_support ${ARG_USES})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES LABELS "${ARG_LABELS}" TIMEOUT 600)
    if("threads" IN_LIST ARG_LABELS)
        add_dependencies(threaded_tests ${name})
    endif()
endfunction()

add_custom_target(fuzz)
set(RETICK_FUZZ_SECONDS 60 CACHE STRING "How long `make fuzz` runs each fuzzer")

# rk_fuzzer(NAME SOURCES ... USES ...): a libFuzzer program, which the targets run_NAME and fuzz run. Without
# RETICK_FUZZ it is only compiled, so that it keeps up with the code.
function(rk_fuzzer name)
    cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
    if(NOT RETICK_FUZZ)
        add_library(${name} OBJECT ${ARG_SOURCES})
        target_link_libraries(${name} PRIVATE ${ARG_USES})
        return()
    endif()
    add_executable(${name} ${ARG_SOURCES})
    target_link_libraries(${name} PRIVATE ${ARG_USES})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    set(folder ${PROJECT_BINARY_DIR}/fuzz/${name})
    add_custom_target(run_${name}
        COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
        COMMAND ${name} -max_total_time=${RETICK_FUZZ_SECONDS} -artifact_prefix=${folder}- ${folder}
        USES_TERMINAL VERBATIM)
    add_dependencies(fuzz run_${name})
endfunction()

# rk_export_engine(PROGRAM [LIBRARY ...]): a script library finds the engine's functions and types in the program that
# loads it. So these, and any that are named, are linked whole, whether or not the program uses them, and exported.
function(rk_export_engine program)
    set(whole rk_base rk_assets rk_runtime rk_game rk_ecs rk_sim rk_tilemap_types rk_tilemap rk_grid
        rk_physics rk_sprite_types rk_text rk_ui rk_camera_types rk_camera rk_lighting_types
        rk_particle_types rk_particles rk_link ${ARGN})
    list(JOIN whole "," whole)
    set_target_properties(${program} PROPERTIES ENABLE_EXPORTS ON LINK_LIBRARY_OVERRIDE "WHOLE_ARCHIVE,${whole}")
endfunction()
