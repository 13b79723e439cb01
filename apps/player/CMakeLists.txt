if(RETICK_SIMULATION_ONLY)
    return()
endif()

if(WIN32)
    add_subdirectory(windows)
else()
    # The program of every exported game. It lies with the backends, since nobody starts it by this name.
    add_executable(retick-player main.c player.c)
    target_link_libraries(retick-player PRIVATE rk_crash rk_host)
    rk_export_engine(retick-player)
    set_target_properties(retick-player PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}
        BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN/game-data/lib" INSTALL_RPATH_USE_LINK_PATH ON)
    # An RPATH, unlike a RUNPATH, also serves what the carried libraries need.
    target_link_options(retick-player PRIVATE LINKER:--disable-new-dtags)
endif()

# The licences of what is compiled into the player and its backends, which every export carries.
set(licences ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/licences)
configure_file(${PROJECT_SOURCE_DIR}/LICENSE ${licences}/retick.txt COPYONLY)
function(carry_licence name debian_package)
    find_file(RETICK_LICENCE_OF_${name} NAMES copyright LICENSE LICENSE.md NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
        PATHS /usr/share/doc/${debian_package} /usr/share/licenses/${name})
    if(RETICK_LICENCE_OF_${name})
        configure_file(${RETICK_LICENCE_OF_${name}} ${licences}/${name}.txt COPYONLY)
    else()
        message(WARNING "Exports will lack the licence of ${name}; name its file in RETICK_LICENCE_OF_${name}")
    endif()
endfunction()
carry_licence(xxhash libxxhash-dev)
carry_licence(volk libvulkan-volk-dev)
