if(RETICK_SIMULATION_ONLY)
    return()
endif()

add_library(timed STATIC timed_game.c)
target_link_libraries(timed PUBLIC rk_test_support rk_sim)
rk_generate(timed MODULE timed_module SOURCES timed.c ACTIONS button:punch)

foreach(topic clocks machines sequences presses paces tweens)
    rk_test(test_time_${topic} SOURCES test_${topic}.c USES timed)
endforeach()
