# A project that knows Retick only as a package. check.sh gives it the sources of examples/embed.
cmake_minimum_required(VERSION 3.25)
project(outside C)

find_package(retick 0.1 REQUIRED)
add_executable(outside main.c)
target_link_libraries(outside PRIVATE retick::engine)
target_compile_definitions(outside PRIVATE PROJECT_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
rk_generate(outside MODULE hopper_module SOURCES hopper.c ACTIONS button:jump)
