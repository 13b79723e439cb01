cmake_minimum_required(VERSION 3.25)
project(retick VERSION 0.1.0 LANGUAGES C)

option(RETICK_WERROR "Treat compiler warnings as errors" OFF)
option(RETICK_SIMULATION_ONLY "Build only what needs no library but libc: for another processor, say" OFF)
option(RETICK_FUZZ "Build the fuzzers; needs clang and RETICK_SANITIZE" OFF)
set(RETICK_SANITIZE "" CACHE STRING "Value for -fsanitize=, such as address,undefined or thread")

include(cmake/Flags.cmake)
include(cmake/Targets.cmake)
include(cmake/Generate.cmake)

# Each folder links only to those before it.
foreach(folder base gen ecs sim net assets render audio input runtime
        modules/tilemap modules/grid modules/physics/geometry modules/physics modules/terrain
        modules/sprite modules/camera modules/sound modules/particles modules/lighting
        modules/text modules/ui modules/physics/view
        backends/sdl backends/openal backends/sndfile backends/vulkan backends/enet backends/curl backends/libevent
        host toolchain editor)
    add_subdirectory(src/${folder})
endforeach()
add_subdirectory(apps/retick)
add_subdirectory(apps/player)
add_subdirectory(apps/editor)

if(PROJECT_IS_TOP_LEVEL)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(examples/embed)
    add_subdirectory(bench)
endif()
