if(RETICK_SIMULATION_ONLY)
    return()
endif()

pkg_check_modules(ENET REQUIRED IMPORTED_TARGET GLOBAL libenet>=1.3.17)
rk_backend(enet SOURCES address.c peer.c transport.c vetting.c USES rk_link_problems PkgConfig::ENET)
