rk_library(churn_game SOURCES churn_game.c USES rk_sim)
target_include_directories(churn_game PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
rk_generate(churn_game MODULE churn_module SOURCES churn.c ACTIONS button:fire axis:steer)
if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_test(test_property SOURCES test_property.c model.c reference.c USES churn_game LABELS threads)

if(NOT RETICK_SANITIZE)
    add_library(heap_watch STATIC heap_watch.c)
    target_include_directories(heap_watch PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
endif()
