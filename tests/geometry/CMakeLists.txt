if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_library(test_shapes SOURCES shapes.c USES rk_test_support rk_geometry m)
foreach(topic casts contacts shapes)
    rk_test(test_geometry_${topic} SOURCES test_${topic}.c USES test_shapes)
endforeach()
