if(RETICK_SIMULATION_ONLY)
    return()
endif()

pkg_check_modules(ENET REQUIRED IMPORTED_TARGET GLOBAL libenet>=1.3.17)
add_library(rk_backend_enet MODULE address.c peer.c transport.c vetting.c)
target_link_libraries(rk_backend_enet PRIVATE rk_link_problems PkgConfig::ENET)
target_compile_definitions(rk_backend_enet PRIVATE _GNU_SOURCE)
# It exports only its table. It is never unloaded, because the look-up of a name may outlast its transport.
target_link_options(rk_backend_enet PRIVATE LINKER:--exclude-libs,ALL LINKER:-z,nodelete)
