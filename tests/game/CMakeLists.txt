if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_library(game_rig SOURCES rig.c USES rk_host rk_test_support)
target_include_directories(game_rig PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
rk_generate(game_rig MODULE toy_module SOURCES toy.c ACTIONS button:jump ASSETS scene:main.scene)

foreach(topic frame time builder map_scene)
    rk_test(game_${topic}_test SOURCES ${topic}_test.c USES game_rig)
endforeach()
foreach(topic scenes requests recording threads window)
    rk_test(game_${topic}_test SOURCES ${topic}_test.c USES game_rig LABELS threads)
endforeach()
rk_generate(game_frame_test MODULE show_module SOURCES show.c)

rk_test(game_command_test SOURCES command_test.c USES cli_support)

rk_test(game_leaks_test SOURCES leaks_test.c USES game_rig)
if(NOT RETICK_SANITIZE)
    target_link_libraries(game_leaks_test PRIVATE heap_watch)
    target_compile_definitions(game_leaks_test PRIVATE WATCHES_HEAP)
    set_tests_properties(game_leaks_test PROPERTIES ENVIRONMENT GLIBC_TUNABLES=glibc.malloc.tcache_count=0)
endif()

add_test(NAME scenes_in_a_window
    COMMAND xvfb-run -a -s "-screen 0 900x600x24 -noreset"
            bash ${CMAKE_CURRENT_SOURCE_DIR}/scenes_in_a_window.sh $<TARGET_FILE:retick>)
