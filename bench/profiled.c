// What the profiler adds to real frames of the swarm, drawing included. docs/profiler.md gives the method.
#include "base/os/clock.h"
#include "host/screen.h"
#include "median.h"
#include "runtime/game.h"
#include <retick/host.h>
#include <retick/profiler.h>
#include <stdio.h>

extern const rk_module swarm_module;

// Each turn covers whole cycles of the ticks in a frame and of the systems that skip ticks.
enum { FRAMES_PER_TURN = 15, ROUNDS = 201 };

static uint64_t time_frames(rk_game *game, uint64_t *frame) {
    const uint64_t start = rk_clock_ns();
    for (int i = 0; i < FRAMES_PER_TURN; i++) {
        rk_game_frame(game, ++*frame * 1000000000 / 60);
    }
    return rk_clock_ns() - start;
}

int main(void) {
    rk_builder *builder = rk_builder_create(&(rk_builder_desc){.project = BENCH_PROJECT});
    if (builder == NULL) {
        return 1;
    }
    rk_builder_add_standard(builder);
    rk_builder_add_module(builder, &swarm_module);
    const rk_game_desc desc = {.scene = {"scene", RK_STRINGS("path=meadow.scene")},
                               .settings = RK_STRINGS("threads=1", "history.rewind_seconds=0"),
                               .ignores_user = true};
    rk_game *game = rk_builder_assemble(builder, &desc, &(rk_session_desc){0});
    if (game == NULL) {
        return 1;
    }
    rk_screen *screen = RK_SERVICE(rk_game_services(game), rk_screen, NULL);
    screen->loads_images = true;
    screen->is_watched = true;
    if (!rk_game_start(game, &desc.scene)) {
        return rk_game_destroy(game);
    }
    rk_profiler *profiler = RK_SERVICE(rk_game_services(game), rk_profiler, NULL);

    double ratios[ROUNDS];
    uint64_t frame = 0;
    uint64_t total_off = 0;
    for (int round = 0; round < ROUNDS; round++) {
        uint64_t times[2];
        for (int turn = 0; turn < 2; turn++) {
            const int is_on = (turn + round) % 2;
            rk_profiler_set_enabled(profiler, is_on);
            times[is_on] = time_frames(game, &frame);
        }
        ratios[round] = (double)times[1] / (double)times[0];
        total_off += times[0];
    }
    printf("A frame of the swarm takes %.0f us of the game thread. With the profiler on it takes %.3f times as long.\n",
           (double)total_off / 1000 / ROUNDS / FRAMES_PER_TURN, median(ratios, ROUNDS));
    return rk_game_destroy(game);
}
