if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_library(editor_desk SOURCES desk.c USES rk_editor_model rk_test_support)
target_include_directories(editor_desk PUBLIC .)

# A folder for each feature.
file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
