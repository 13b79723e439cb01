if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_library(game_rig SOURCES rig.c USES rk_host rk_test_support)
target_include_directories(game_rig PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
rk_generate(game_rig MODULE toy_module SOURCES toy.c ACTIONS button:jump ASSETS scene:main.scene)

foreach(topic frame time builder map_scene mouse)
    rk_test(test_game_${topic} SOURCES test_${topic}.c USES game_rig)
endforeach()
foreach(topic scenes requests recording threads window replacements live_assets)
    rk_test(test_game_${topic} SOURCES test_${topic}.c USES game_rig LABELS threads)
endforeach()
rk_generate(test_game_frame MODULE show_module SOURCES show.c)

rk_test(test_game_command SOURCES test_command.c USES cli_support)

rk_test(test_game_leaks SOURCES test_leaks.c USES game_rig)
if(NOT RETICK_SANITIZE)
    target_link_libraries(test_game_leaks PRIVATE heap_watch)
    target_compile_definitions(test_game_leaks PRIVATE WATCHES_HEAP)
    set_tests_properties(test_game_leaks PROPERTIES ENVIRONMENT GLIBC_TUNABLES=glibc.malloc.tcache_count=0)
endif()

foreach(name scenes_in_a_window mouse_in_a_window)
    add_test(NAME ${name}
        COMMAND xvfb-run -a -s "-screen 0 900x600x24 -noreset"
                bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh $<TARGET_FILE:retick>)
endforeach()
