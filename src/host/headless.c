#include "host/headless.h"

#include "base/os/clock.h"
#include "host/reload/reloader.h"
#include "runtime/game.h"

enum { FRAMES_PER_SECOND = 60, LONGEST_PAUSE_SECONDS = 10 };
#define SECOND_NS UINT64_C(1000000000)

static uint64_t time_of_frame(uint64_t frame) {
    return frame / FRAMES_PER_SECOND * SECOND_NS + frame % FRAMES_PER_SECOND * SECOND_NS / FRAMES_PER_SECOND;
}

/// Nobody is there to press the key that a paused game may be waiting for, and it would never reach its last tick.
static void step_through_long_pause(rk_game *game, uint64_t *frames_standing) {
    const uint64_t most_frames = (uint64_t)LONGEST_PAUSE_SECONDS * FRAMES_PER_SECOND;
    const uint64_t too_late = game->clock.counted_to + LONGEST_PAUSE_SECONDS * SECOND_NS;
    *frames_standing = rk_game_next_tick_at(game) > too_late ? *frames_standing + 1 : 0;
    if (*frames_standing == most_frames) {
        RK_LOG(game->logger, RK_LOG_WARNING, "frame",
               "the game has stood still for %d seconds with nobody to resume it, so its ticks are run all the same",
               LONGEST_PAUSE_SECONDS);
    }
    if (*frames_standing >= most_frames) {
        rk_game_set_mode(game, RK_MODE_PLAY);
        game->clock.steps_owed += game->settings.max_catch_up_ticks;
    }
}

/// Runs ticks as they come due until the frame after `frame`, and returns the one that is due by then. `lead` is how
/// far the real clock is ahead of the game's.
static uint64_t keep_to_real_time(rk_game *game, uint64_t frame, uint64_t lead) {
    const uint64_t due = time_of_frame(frame + 1);
    uint64_t now = rk_clock_ns() - lead;
    for (; now < due; now = rk_clock_ns() - lead) {
        rk_game_run_ticks(game, now, due);
        const uint64_t next = rk_game_next_tick_at(game) < due ? rk_game_next_tick_at(game) : due;
        rk_sleep_ns(next > now ? next - now : 0);
    }
    return frame + 1 + (now - due) * FRAMES_PER_SECOND / SECOND_NS;
}

rk_game *rk_run_headless(rk_game *game, bool in_real_time, rk_inspector *inspector, rk_server *server,
                         const volatile sig_atomic_t *interrupted) {
    uint64_t frame = 0;
    uint64_t frames_standing = 0;
    uint64_t lead = rk_clock_ns();
    do {
        rk_game_frame(game, time_of_frame(frame));
        if (game->reloader != NULL && rk_reloader_poll(game->reloader)) {
            game = rk_reloader_hand_over(game->reloader);
        }
        rk_inspector_serve(inspector, game);
        if (in_real_time || game->online != NULL) {
            frame = keep_to_real_time(game, frame, lead);
        } else {
            frame++;
            lead = rk_clock_ns() - time_of_frame(frame);
            step_through_long_pause(game, &frames_standing);
        }
    } while (!rk_game_is_over(game) && (server != NULL ? rk_server_step(server, game, *interrupted) : !*interrupted));
    return game;
}
