if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_test(test_lan SOURCES test_lan.c USES rk_lan)
rk_test(test_lan_broadcast SOURCES test_lan_broadcast.c USES rk_lan)

add_executable(udp_proxy udp_proxy.c)
target_link_libraries(udp_proxy PRIVATE rk_base)
target_compile_definitions(udp_proxy PRIVATE _GNU_SOURCE)
set_target_properties(udp_proxy PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

rk_test(test_udp_proxy SOURCES test_udp_proxy.c)
target_compile_definitions(test_udp_proxy PRIVATE UDP_PROXY_PROGRAM="$<TARGET_FILE:udp_proxy>")
add_dependencies(test_udp_proxy udp_proxy)

rk_library(relay_rig SOURCES relay_rig.c USES test_rig rk_relay)
foreach(topic play limits)
    rk_test(test_relay_${topic} SOURCES test_${topic}.c USES relay_rig)
endforeach()
rk_test(test_relay_mutations SOURCES mischief.c test_mutations.c USES rk_link rk_relay)
rk_fuzzer(fuzz_relay SOURCES fuzz_relay.c mischief.c USES rk_link rk_relay)

rk_test(test_relay_command SOURCES test_command.c USES relay_rig cli_support)
target_compile_definitions(test_relay_command PRIVATE
    RETICK_PROGRAM="$<TARGET_FILE:retick>" UDP_PROXY_PROGRAM="$<TARGET_FILE:udp_proxy>")
add_dependencies(test_relay_command udp_proxy)
