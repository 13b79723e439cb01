if(RETICK_SIMULATION_ONLY)
    return()
endif()

pkg_check_modules(LIBEVENT REQUIRED IMPORTED_TARGET GLOBAL libevent_extra libevent_core)
add_library(rk_backend_libevent MODULE page.c)
target_link_libraries(rk_backend_libevent PRIVATE rk_base PkgConfig::LIBEVENT)
target_compile_definitions(rk_backend_libevent PRIVATE _GNU_SOURCE)
# It exports only its table, and is never unloaded, so that the table needs no handle.
target_link_options(rk_backend_libevent PRIVATE LINKER:--exclude-libs,ALL LINKER:-z,nodelete)
