if(RETICK_SIMULATION_ONLY)
    return()
endif()

# Each folder is a feature. Its model goes into this library, which knows nothing of GTK.
rk_library(rk_editor_model SOURCES features.c USES rk_host rk_workshop)

file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
