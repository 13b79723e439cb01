#include "host/play.h"

#include "base/os/clock.h"
#include "base/os/path.h"
#include "host/window_loop.h"
#include <stdio.h>

enum { DEMONSTRATION_SECONDS = 5 };

/// In the project's cache, since `run` writes nothing else there. Returns NULL if there is nowhere to write.
static const char *screenshot_path(rk_arena *arena, const rk_project *project) {
    const char *folder = rk_path_join(arena, project->folder, ".retick");
    if (!rk_make_folder(folder, NULL) || !rk_folder_is_writable(folder)) {
        folder = rk_path_of_user_cache(arena);
    }
    return folder != NULL && rk_make_folder(folder, NULL) ? rk_path_join(arena, folder, "screenshot.png") : NULL;
}

static void plan_demonstration(rk_arena *arena, rk_game_desc *desc) {
    rk_run_options *options = &desc->options;
    options->has_ticks = true;
    options->ticks = (uint64_t)desc->content.settings.tick_rate * DEMONSTRATION_SECONDS;
    options->bots = options->bots > 0 ? options->bots : 1;
    if (options->screenshot == NULL) {
        options->screenshot = screenshot_path(arena, desc->content.project);
    }
    (void)fprintf(stderr, "A bot plays %d seconds instead.\n", DEMONSTRATION_SECONDS);
}

static void run_headless(rk_game *game, const volatile sig_atomic_t *interrupted) {
    while (!rk_game_is_over(game) && !*interrupted) {
        rk_game_tick(game);
    }
}

static void run_demonstration(rk_game *game, const volatile sig_atomic_t *interrupted) {
    const uint64_t start = rk_clock_ns();
    run_headless(game, interrupted);
    const uint64_t duration = rk_clock_ns() - start + 1;
    const unsigned long long ticks = rk_sim_now(game->sim);
    printf("%llu ticks of %u entities at %llu ticks per second; the game needs %u\n", ticks,
           rk_world_count(rk_sim_world(game->sim)), ticks * 1000000000 / duration, game->tick_rate);
}

/// Returns false, having said why, if there is to be no window after all.
static bool open_window(rk_display *display, const rk_game_desc *desc) {
    const rk_window_settings *window = &desc->content.settings.window;
    const rk_window_desc window_desc = {
        .title = window->title, .width = window->width, .height = window->height, .resizable = true, .vsync = true};
    rk_error err;
    if (rk_display_open(display, &window_desc, &err)) {
        return true;
    }
    err.severity = RK_SEVERITY_WARNING;
    return rk_report_add(desc->report, &err);
}

rk_status rk_play(rk_game_desc desc, const volatile sig_atomic_t *interrupted) {
    rk_arena arena = {0};
    rk_display display = {0};
    const bool lacks_window = !desc.options.headless && !open_window(&display, &desc);
    const bool is_demonstration = lacks_window && !desc.options.has_ticks && desc.replay == NULL;
    desc.options.headless |= lacks_window;
    if (is_demonstration) {
        plan_demonstration(&arena, &desc);
    }

    rk_game game;
    if (rk_game_start(&game, &desc)) {
        if (is_demonstration) {
            run_demonstration(&game, interrupted);
        } else if (desc.options.headless) {
            run_headless(&game, interrupted);
        } else {
            rk_run_in_window(&game, &display, interrupted);
        }
    }
    // First: the backend may hold on to the game's textures.
    rk_display_close(&display);
    const rk_status status = rk_game_finish(&game);
    if (is_demonstration && status == RK_STATUS_OK && desc.options.screenshot != NULL) {
        printf("screenshot: %s\n", desc.options.screenshot);
    }
    rk_arena_free(&arena);
    return status;
}
