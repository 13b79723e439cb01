if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_library(test_things USES rk_sim)
rk_generate(test_things MODULE things_module SOURCES things.h)

foreach(topic world query tiers)
    rk_test(test_${topic} SOURCES test_${topic}.c USES test_things)
endforeach()
