if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_library(players_couch SOURCES couch.c USES rk_host rk_test_support)

rk_library(players_party USES players_couch)
rk_generate(players_party MODULE party_module SOURCES party.c ACTIONS button:fire)
foreach(topic commands joining scenes recording)
    rk_test(test_players_${topic} SOURCES test_${topic}.c USES players_party)
endforeach()

rk_library(players_din USES players_couch)
rk_generate(players_din MODULE din_module SOURCES din.c ACTIONS button:fire)
foreach(topic effects effect_hooks)
    rk_test(test_players_${topic} SOURCES test_${topic}.c USES players_din LABELS threads)
endforeach()

rk_test(test_players_drawing SOURCES test_drawing.c USES players_couch test_pictures)
rk_generate(test_players_drawing MODULE sketch_module SOURCES sketch.c ACTIONS button:fire)

rk_test(test_players_keys SOURCES test_keys.c USES players_couch)
rk_test(test_players_command SOURCES test_command.c USES cli_support)
if(NOT RETICK_SANITIZE)
    rk_test(test_players_steady SOURCES test_steady.c USES players_party players_din heap_watch)
endif()
