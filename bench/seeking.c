// Seeking in an hour of the arena, and what keeping the tape costs. docs/performance.md gives the method.
#include "base/hash.h"
#include "base/os/clock.h"
#include "median.h"
#include "runtime/game.h"
#include <retick/host.h>
#include <stdio.h>

extern const rk_module arena_game_module;

enum { SECONDS = 3600, SECONDS_PER_TURN = 10, FRAMES_PER_SECOND = 60, SEEKS = 300, PLAYERS = 8 };

static rk_game *start_game(const char *memory_setting) {
    rk_builder *builder = rk_builder_create(&(rk_builder_desc){.project = BENCH_PROJECT});
    if (builder == NULL) {
        return NULL;
    }
    rk_builder_add_standard(builder);
    rk_builder_add_module(builder, &arena_game_module);
    const rk_game_desc desc = {.player_count = PLAYERS,
                               .settings = RK_STRINGS("threads=1", "assets.watch=false", memory_setting),
                               .ignores_user = true,
                               .waits_for_scenes = true};
    rk_game *game = rk_builder_assemble(builder, &desc, &(rk_session_desc){.has_bots = true});
    if (game != NULL && !rk_game_start(game, &builder->project.play_scene)) {
        rk_game_destroy(game);
        return NULL;
    }
    return game;
}

static uint64_t time_turn(rk_game *game, uint64_t turn) {
    const uint64_t frames = (uint64_t)SECONDS_PER_TURN * FRAMES_PER_SECOND;
    const uint64_t start = rk_clock_ns();
    for (uint64_t frame = turn * frames; frame < (turn + 1) * frames; frame++) {
        rk_game_frame(game, frame * 1000000000 / FRAMES_PER_SECOND);
    }
    return rk_clock_ns() - start;
}

static double time_seek(rk_game *game, uint64_t position) {
    const uint64_t start = rk_clock_ns();
    rk_game_seek(game, position);
    return (double)(rk_clock_ns() - start) / 1e6;
}

int main(void) {
    rk_game *taped = start_game(NULL);
    rk_game *bare = start_game("history.memory_mb=0");
    if (taped == NULL || bare == NULL) {
        return 1;
    }
    uint64_t taped_ns = 0;
    uint64_t bare_ns = 0;
    for (uint64_t turn = 0; turn < SECONDS / SECONDS_PER_TURN; turn++) {
        taped_ns += time_turn(taped, turn);
        bare_ns += time_turn(bare, turn);
    }
    const rk_timeline line = rk_game_timeline(taped);
    printf("An hour of the arena with %d players takes %.1f s, which is %.3f times as long as with no tape.\n", PLAYERS,
           (double)taped_ns / 1e9, (double)taped_ns / (double)bare_ns);
    printf("The tape has positions %llu to %llu, in %.1f MiB.\n", (unsigned long long)line.first,
           (unsigned long long)line.end, (double)line.bytes / (1 << 20));

    double seeks[SEEKS];
    double steps[SEEKS];
    for (uint64_t i = 0; i < SEEKS; i++) {
        const uint64_t position = line.first + 1 + rk_hash_combine(1, i) % (line.end - line.first);
        seeks[i] = time_seek(taped, position);
        steps[i] = time_seek(taped, position - 1);
    }
    const double usual = median(seeks, SEEKS);
    printf("A seek takes %.1f ms, and %.1f at worst. Running there from the start takes %.0f times as long.\n", usual,
           seeks[SEEKS - 1], (double)bare_ns / 2e6 / usual);
    printf("A step back from there takes %.3f ms.\n", median(steps, SEEKS));

    rk_game_seek(taped, line.end);
    const bool agrees = rk_sim_hash(rk_game_sim(taped)) == rk_sim_hash(rk_game_sim(bare));
    return rk_game_destroy(taped) | rk_game_destroy(bare) | !agrees;
}
