if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_library(test_maps SOURCES maps.c USES test_pictures rk_stage)
foreach(topic corpus formats problems rendering scrolling solid)
    rk_test(test_map_${topic} SOURCES test_${topic}.c USES test_maps)
endforeach()
target_link_libraries(test_map_corpus PRIVATE test_card)
