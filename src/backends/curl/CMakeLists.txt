if(RETICK_SIMULATION_ONLY)
    return()
endif()

pkg_check_modules(CURL REQUIRED IMPORTED_TARGET GLOBAL libcurl)
add_library(rk_backend_curl MODULE client.c)
target_link_libraries(rk_backend_curl PRIVATE rk_base PkgConfig::CURL)
# It exports only its table. It is never unloaded, because the libraries below libcurl leave handlers and memory behind.
target_link_options(rk_backend_curl PRIVATE LINKER:--exclude-libs,ALL LINKER:-z,nodelete)
