set(RETICK_GENERATOR "" CACHE FILEPATH "A retick-gen built for this machine, for cross and sanitizer builds")

# rk_generate(TARGET MODULE name SOURCES ... [ACTIONS button:jump axis:move_x ...] [ASSETS image:hero.png ...])
#
# Compiles SOURCES (C files or headers with RK_ marks) into TARGET, with their type tables and loops. Do not also list
# them among the target's own sources. "name.h" declares `const rk_module name` and lets RK_VALUE find the defaults.
# ACTIONS, in game.json's order, and ASSETS become the ACTION_ and ASSET_ constants of <retick_project.h>.
# STEPPER names the `const rk_stepper` of one of the engine's own modules.
# Call it in the folder that defines TARGET.
function(rk_generate target)
    cmake_parse_arguments(ARG "" "MODULE;STEPPER" "SOURCES;ACTIONS;ASSETS" ${ARGN})
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated/${target}/${ARG_MODULE})
    set(generator retick-gen)
    if(RETICK_GENERATOR)
        set(generator ${RETICK_GENERATOR})
    elseif(RETICK_SIMULATION_ONLY)
        message(FATAL_ERROR "This build has no generator of its own; name one with -DRETICK_GENERATOR=PATH")
    endif()

    set(sources "")
    set(compiled ${folder}/${ARG_MODULE}.c)
    foreach(source IN LISTS ARG_SOURCES)
        list(LENGTH sources number)
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        list(APPEND sources ${source})
        list(APPEND compiled ${folder}/${ARG_MODULE}_${number}.c)
    endforeach()
    list(TRANSFORM ARG_ACTIONS PREPEND "--action;")
    list(TRANSFORM ARG_STEPPER PREPEND "--stepper;")
    list(TRANSFORM ARG_ASSETS PREPEND "--asset;")

    set(includes "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
    set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
    add_custom_command(
        OUTPUT ${folder}/${ARG_MODULE}.h ${compiled}
        COMMAND ${generator} --module ${ARG_MODULE} --engine ${RETICK_INCLUDE_DIR} --out ${folder} --strict
                --depfile ${folder}/${ARG_MODULE}.d ${ARG_STEPPER} ${ARG_ACTIONS} ${ARG_ASSETS} ${sources}
                -- -iquote ${RETICK_QUOTED_DIR} -isystem ${folder} "-I$<JOIN:${includes},;-I>"
                "$<$<BOOL:${definitions}>:-D$<JOIN:${definitions},;-D>>"
        DEPENDS ${generator} ${sources}
        DEPFILE ${folder}/${ARG_MODULE}.d
        COMMENT "Generating ${ARG_MODULE}"
        COMMAND_EXPAND_LISTS VERBATIM)
    target_sources(${target} PRIVATE ${folder}/${ARG_MODULE}.h ${compiled})
    target_include_directories(${target} PUBLIC ${folder} ${RETICK_INCLUDE_DIR})
    set_source_files_properties(${compiled} PROPERTIES COMPILE_OPTIONS "${RETICK_TICK_FLAGS}")

    # Never built. It puts the sources in compile_commands.json, so that clang-tidy and clangd can read them.
    list(FILTER sources INCLUDE REGEX "\\.c$")
    if(sources)
        set(reader ${target}_${ARG_MODULE}_sources)
        add_library(${reader} OBJECT EXCLUDE_FROM_ALL ${sources})
        target_include_directories(${reader} PRIVATE ${includes})
        target_compile_definitions(${reader} PRIVATE RK_GENERATOR ${definitions})
        target_compile_options(${reader} PRIVATE
            "SHELL:-iquote \"${RETICK_QUOTED_DIR}\"" -Wno-missing-prototypes -Wno-unused-parameter -Wno-error)
    endif()
endfunction()
