if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_library(editor_desk SOURCES desk.c USES rk_editor_model rk_test_support)
target_include_directories(editor_desk PUBLIC .)

pkg_check_modules(GTK_X11 REQUIRED IMPORTED_TARGET gtk4-x11 x11)
rk_library(editor_screen SOURCES screen.c USES editor_desk rk_editor_views PkgConfig::GTK_X11)

# rk_view_test(NAME SOURCES ... [USES ...]): a test that works the real window through screen.h, and can load scripts.
function(rk_view_test name)
    rk_test(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE editor_screen)
    rk_export_engine(${name} rk_editor_model rk_editor_views)
endfunction()

# A folder for each feature.
file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
