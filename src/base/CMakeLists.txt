rk_library(rk_base
    SOURCES array.c bytes.c check.c easing.c error.c exchange.c hash.c jobs.c map.c memory.c nearest.c number.c pack.c text.c
            unicode.c os/cpu.c os/file.c os/folder.c os/open_file.c os/path.c os/udp.c
    USES m)
if(WIN32)
    set(system windows)
    set(parts clock library maths native places process sockets thread tools wide)
    set(fault_parts fault sampling shared_file this_process)
    target_link_libraries(rk_base PUBLIC bcrypt ole32 uuid winmm ws2_32)
else()
    set(system posix)
    set(parts child clock cores entries library local_socket locale lock native overlay places private_folder process random
        sockets thread timed_process watch)
    set(fault_parts fault interrupt shared_file this_process)
    target_link_libraries(rk_base PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
endif()
list(TRANSFORM parts REPLACE .+ os/${system}/\\0.c)
list(TRANSFORM fault_parts REPLACE .+ os/${system}/\\0.c)
target_sources(rk_base PRIVATE ${parts})
target_compile_definitions(rk_base PRIVATE _GNU_SOURCE)

# xxhash.h is the same for every processor, so a cross build takes the build machine's. A copy keeps the rest of
# that machine's headers out of the include path.
find_file(RETICK_XXHASH_HEADER xxhash.h PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
configure_file(${RETICK_XXHASH_HEADER} xxhash/xxhash.h COPYONLY)
target_include_directories(rk_base SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/xxhash)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_sources(rk_base PRIVATE hash_avx2.c)
    set_source_files_properties(hash_avx2.c PROPERTIES COMPILE_OPTIONS -mavx2)
endif()

if(RETICK_SIMULATION_ONLY)
    return()
endif()

pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET GLOBAL libzstd)
target_link_libraries(rk_base PUBLIC PkgConfig::ZSTD)
target_compile_definitions(rk_base PRIVATE RETICK_HAS_ZSTD)

# Apart, since it has signal handlers, which the library must not.
rk_library(rk_fault SOURCES os/fault_map.c ${fault_parts} USES rk_base)
target_compile_definitions(rk_fault PRIVATE _GNU_SOURCE)

pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)
rk_library(rk_json SOURCES json.c json_places.c json_stream.c json_syntax.c json_writing.c
    USES rk_base PkgConfig::JANSSON)
