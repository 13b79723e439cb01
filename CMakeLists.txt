cmake_minimum_required(VERSION 3.25)
project(retick VERSION 0.1.0 LANGUAGES C)

option(RETICK_WERROR "Treat compiler warnings as errors" OFF)
option(RETICK_SIMULATION_ONLY "Build only what needs no library but libc: for another processor, say" OFF)
set(RETICK_SANITIZE "" CACHE STRING "Value for -fsanitize=, such as address,undefined or thread")

include(cmake/Flags.cmake)
include(cmake/Targets.cmake)
include(cmake/Generate.cmake)
enable_testing()

# Each folder links only to those before it.
foreach(folder
        src/base src/gen src/ecs src/sim src/assets src/render src/input src/runtime
        src/modules/tilemap src/modules/sprite src/modules/camera src/backends/sdl src/host src/toolchain
        apps/retick
        tests/support tests/base tests/math tests/gen tests/ecs tests/sim tests/assets tests/render tests/input
        tests/runtime tests/tilemap tests/sprite tests/toolchain tests/cli tests/determinism bench)
    if(EXISTS ${PROJECT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        add_subdirectory(${folder})
    endif()
endforeach()
