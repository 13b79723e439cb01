cmake_minimum_required(VERSION 3.25)
project(retick VERSION 0.1.0 LANGUAGES C)

option(RETICK_WERROR "Treat compiler warnings as errors" OFF)
option(RETICK_SIMULATION_ONLY "Build only what needs no library but libc: for another processor, say" OFF)
option(RETICK_FUZZ "Build the fuzzers; needs clang and RETICK_SANITIZE" OFF)
set(RETICK_SANITIZE "" CACHE STRING "Value for -fsanitize=, such as address,undefined or thread")
if(WIN32)
    # A build for Windows has only what goes into an exported game.
    foreach(part EDITOR TESTS BACKEND_CURL BACKEND_LIBEVENT)
        set(RETICK_${part} OFF)
    endforeach()
endif()
option(RETICK_EDITOR "Build the editor, which needs GTK" ON)
option(RETICK_TESTS "Build the tests and the benchmarks, which need every part" ${PROJECT_IS_TOP_LEVEL})

set(backends "")
set(is_whole ${RETICK_EDITOR})
foreach(backend sdl openal sndfile vulkan enet curl libevent)
    string(TOUPPER RETICK_BACKEND_${backend} switch)
    option(${switch} "Build the backend that uses ${backend}" ON)
    if(${switch})
        list(APPEND backends backends/${backend})
    else()
        set(is_whole OFF)
    endif()
endforeach()

include(cmake/Flags.cmake)
include(cmake/Targets.cmake)
# For rk_generate: the public headers, and the folder that an #include "..." also looks in.
set(RETICK_INCLUDE_DIR ${PROJECT_SOURCE_DIR}/include CACHE INTERNAL "")
set(RETICK_QUOTED_DIR ${PROJECT_SOURCE_DIR}/src CACHE INTERNAL "")
include(cmake/Generate.cmake)

# Each folder links only to those before it.
foreach(folder base gen ecs sim net assets render audio input runtime
        modules/tilemap modules/grid modules/physics/geometry modules/physics modules/terrain
        modules/sprite modules/camera modules/sound modules/particles modules/lighting
        modules/text modules/ui modules/physics/view
        ${backends} host)
    add_subdirectory(src/${folder})
endforeach()
add_subdirectory(apps/player)
if(WIN32)
    return()
endif()

add_subdirectory(src/toolchain)
add_subdirectory(apps/retick)
if(RETICK_EDITOR)
    add_subdirectory(src/editor)
    add_subdirectory(apps/editor)
endif()
if(PROJECT_IS_TOP_LEVEL AND NOT RETICK_SIMULATION_ONLY)
    add_subdirectory(packaging)
endif()

if(RETICK_TESTS AND is_whole)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(examples/embed)
    add_subdirectory(bench)
endif()
