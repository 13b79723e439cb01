# What an install holds. Its parts find each other from where they lie, so the folders under the prefix are fixed.
include(CMakePackageConfigHelpers)

# The engine for programs that embed it.
file(GLOB headers CONFIGURE_DEPENDS ${RETICK_INCLUDE_DIR}/retick/*.h)
set(symbols ${CMAKE_CURRENT_BINARY_DIR}/symbols.map)
add_custom_command(OUTPUT ${symbols}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${RETICK_INCLUDE_DIR}/retick -DOUTPUT=${symbols} -P ${CMAKE_CURRENT_SOURCE_DIR}/Symbols.cmake
    DEPENDS Symbols.cmake ${headers} VERBATIM)
file(CONFIGURE OUTPUT library.c CONTENT "typedef int all_its_code_is_in_the_archives;\n")
add_library(retick-library SHARED ${CMAKE_CURRENT_BINARY_DIR}/library.c ${symbols})
target_link_options(retick-library PRIVATE "LINKER:--version-script=${symbols}")
target_link_libraries(retick-library PRIVATE rk_host)
rk_export_engine(retick-library rk_host)
set_target_properties(retick-library PROPERTIES OUTPUT_NAME retick LINK_DEPENDS ${symbols} VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
if(NOT RETICK_SANITIZE)
    target_link_options(retick-library PRIVATE LINKER:--no-undefined)
endif()

set(programs retick retick-gen)
set(private_files retick-player)
if(RETICK_EDITOR)
    list(APPEND programs retick-editor)
    install(FILES retick.desktop DESTINATION share/applications)
    install(FILES retick.svg DESTINATION share/icons/hicolor/scalable/apps)
endif()
foreach(backend IN LISTS backends)
    string(REPLACE backends/ rk_backend_ backend ${backend})
    list(APPEND private_files ${backend})
endforeach()
add_custom_target(product)
add_dependencies(product retick-library ${programs} ${private_files})

set_target_properties(retick-library ${programs} ${private_files} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS ${programs} DESTINATION bin)
install(TARGETS retick-library DESTINATION lib)
install(TARGETS ${private_files} DESTINATION lib/retick)
install(DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/licences DESTINATION lib/retick)
install(DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/windows DESTINATION lib/retick OPTIONAL)
install(DIRECTORY ../include/retick DESTINATION include)
install(DIRECTORY ../templates DESTINATION share/retick PATTERN ".*" EXCLUDE)
install(DIRECTORY ../docs DESTINATION share/doc/retick)
install(FILES ../README.md DESTINATION share/doc/retick)
install(FILES ../LICENSE DESTINATION share/doc/retick RENAME copyright)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME retick)

list(JOIN RETICK_TICK_FLAGS " " tick_flags)
configure_file(retick.pc.in retick.pc @ONLY)
configure_file(retickConfig.cmake.in retickConfig.cmake @ONLY)
write_basic_package_version_file(retickConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/retick.pc DESTINATION lib/pkgconfig)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/retickConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/retickConfigVersion.cmake
    ../cmake/Generate.cmake ../cmake/SameBits.cmake DESTINATION lib/cmake/retick)

# When installing, so that no build has to run what it has built.
install(CODE "
    set(PROGRAM \"$<TARGET_FILE:retick>\")
    set(PROJECT_VERSION ${PROJECT_VERSION})
    set(TEMPLATE \"${CMAKE_CURRENT_SOURCE_DIR}/retick.1.in\")
    set(OUTPUT \"${CMAKE_CURRENT_BINARY_DIR}/retick.1\")
    include(\"${CMAKE_CURRENT_SOURCE_DIR}/Manual.cmake\")")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/retick.1 DESTINATION share/man/man1)

include(Packages.cmake)
