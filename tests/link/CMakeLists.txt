if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_library(test_rig SOURCES rig.c USES rk_test_support rk_link rk_udp_network)
foreach(topic contract)
    rk_test(test_link_${topic} SOURCES test_${topic}.c USES test_rig)
endforeach()
