if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_library(test_maps SOURCES maps.c USES test_pictures rk_stage)
foreach(topic corpus formats problems rendering scrolling solid)
    rk_test(test_map_${topic} SOURCES test_${topic}.c USES test_maps)
endforeach()
target_sources(test_map_corpus PRIVATE borders.c)
target_link_libraries(test_map_corpus PRIVATE test_card)
target_link_libraries(test_map_scrolling PRIVATE test_card)

rk_test(test_map_writing SOURCES test_writing.c USES test_maps rk_tiled_tree cli_support)

rk_library(test_quarry SOURCES quarry.c USES test_theatre)
rk_generate(test_quarry MODULE diggers_module SOURCES diggers.c)
rk_test(test_map_changes SOURCES test_changes.c USES test_quarry)
rk_test(test_map_ldtk SOURCES test_ldtk.c USES test_quarry test_card cli_support)
