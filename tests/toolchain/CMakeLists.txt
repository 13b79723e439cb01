if(RETICK_SIMULATION_ONLY)
    return()
endif()

foreach(topic build cache vectors)
    rk_test(test_scripts_${topic} SOURCES test_${topic}.c project.c USES rk_toolchain)
endforeach()
