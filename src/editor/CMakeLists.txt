if(RETICK_SIMULATION_ONLY)
    return()
endif()

# Each folder is a feature. Its model goes into this library, which knows nothing of GTK.
rk_library(rk_editor_model SOURCES features.c USES rk_host rk_workshop)

# Its views go into this one.
pkg_check_modules(GTK REQUIRED IMPORTED_TARGET GLOBAL gtk4>=4.8 libadwaita-1>=1.2)
rk_library(rk_editor_views SOURCES views.c USES rk_editor_model PkgConfig::GTK)
# So that a later GTK does not warn of what it has deprecated.
target_compile_definitions(rk_editor_views PUBLIC GDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8)

# Each FEATURE/NAME.css or .ui is the resource /retick/FEATURE/NAME, and each FEATURE/NAME-symbolic.svg is an icon.
file(GLOB resources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.css */*.ui */*.svg)
list(TRANSFORM resources REPLACE "^(.*/([^/]*svg))$" "<file alias='icons/scalable/actions/\\2'>\\1</file>" OUTPUT_VARIABLE files)
list(TRANSFORM files REPLACE "^([^<].*)$" "<file>\\1</file>")
list(JOIN files "" files)
set(made ${CMAKE_CURRENT_BINARY_DIR}/generated/rk_editor_resources)
file(CONFIGURE OUTPUT ${made}.xml CONTENT "<gresources><gresource prefix='/retick'>${files}</gresource></gresources>")
find_program(GLIB_COMPILE_RESOURCES glib-compile-resources REQUIRED)
foreach(ending c h)
    add_custom_command(OUTPUT ${made}.${ending}
        COMMAND ${GLIB_COMPILE_RESOURCES} --generate --manual-register --internal --c-name rk_editor
                --sourcedir ${CMAKE_CURRENT_SOURCE_DIR} --target ${made}.${ending} ${made}.xml
        DEPENDS ${made}.xml ${resources} VERBATIM)
endforeach()
target_sources(rk_editor_views PRIVATE ${made}.c ${made}.h)
target_include_directories(rk_editor_views SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
set_source_files_properties(${made}.c PROPERTIES COMPILE_OPTIONS -w)

file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
