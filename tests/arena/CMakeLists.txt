if(RETICK_SIMULATION_ONLY)
    return()
endif()

set(arena ${PROJECT_SOURCE_DIR}/examples/arena/scripts)
rk_library(arena_scripts USES rk_host)
target_include_directories(arena_scripts PUBLIC ${arena})
rk_generate(arena_scripts MODULE arena_game_module
    SOURCES ${arena}/bots.c ${arena}/lobby.c ${arena}/penguin.c ${arena}/referee.c ${arena}/rink.c ${arena}/screens.c
            ${arena}/show.c
    ACTIONS button:brace button:dash axis:move_x axis:move_y
    ASSETS image:penguins.png image:props.png data:rk_particle_style:spray.data
           prefab:buoy.prefab prefab:crate.prefab prefab:penguin.prefab prefab:sweeper.prefab
           sound:sounds/beep.wav sound:sounds/boing.wav sound:sounds/crack.wav sound:sounds/dash.wav
           sound:sounds/fanfare.wav sound:sounds/splash.wav sound:sounds/thud.wav sound:sounds/whack.wav)
rk_test(test_arena_game SOURCES test_arena.c USES arena_scripts test_booth)
