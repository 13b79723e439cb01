#include "host/results.h"

#include "assets/manager.h"
#include "host/screen.h"
#include "runtime/game.h"
#include "runtime/scene.h"
#include <stdio.h>

static bool save_screenshot(rk_game *game, rk_drawing *drawing, const char *path, rk_error *err) {
    return rk_drawing_save_png(drawing, rk_screen_draw(RK_SERVICE(game->services, rk_screen, NULL), game, 1), path,
                               err);
}

static bool save_profile(const rk_game *game, const char *path, rk_error *err) {
    const rk_profile_format format = rk_ends_with_ignoring_case(path, ".json") ? RK_PROFILE_JSON : RK_PROFILE_TEXT;
    return rk_profiler_save(game->profiler, format, path, err);
}

static bool save_game(rk_game *game, const char *path, rk_error *err) {
    // A recording keeps all that was played, and not only up to here.
    rk_timeline_stop_recording(game);
    rk_timeline_take_control(game);
    return rk_timeline_save(game, path, err);
}

static void tell_of_stop(void *user, rk_game *game, const rk_watch_stop *stop) {
    const rk_run_options *run = user;
    rk_text line = {0};
    rk_watch_stop_describe(&line, stop);
    printf("%s\n", line.items);
    (void)fflush(stdout);
    rk_array_free(&line);
    if (run->headless) {
        rk_game_quit(game, RK_STATUS_OK);
    } else {
        // The game's own menus cannot end this pause.
        game->timeline.shows_bar = true;
    }
}

void rk_watch_until(rk_game *game, rk_run_options *run) {
    rk_error err;
    if (!rk_game_watch(game, &(rk_watch_desc){run->until, tell_of_stop, run}, &err)) {
        rk_game_fail(game, RK_STATUS_BAD_USAGE, &err);
    }
}

bool rk_write_results(rk_game *game, const rk_run_options *run, rk_drawing *drawing) {
    if (run->prints_hash) {
        rk_sim *sim = rk_game_sim(game);
        printf("tick %llu hash %016llx\n", (unsigned long long)rk_sim_now(sim), (unsigned long long)rk_sim_hash(sim));
        (void)fflush(stdout);
    }
    bool ok = true;
    rk_error err;
    if (run->dump != NULL && !rk_scene_save(game->frame.world, rk_assets_catalog(game->assets), run->dump, &err)) {
        ok = rk_game_fail(game, RK_STATUS_BAD_INPUT, &err);
    }
    if (run->save != NULL && !save_game(game, run->save, &err)) {
        ok = rk_game_fail(game, RK_STATUS_BAD_INPUT, &err);
    }
    if (run->screenshot != NULL && !save_screenshot(game, drawing, run->screenshot, &err)) {
        ok = rk_game_fail(game, RK_STATUS_BAD_INPUT, &err);
    }
    if (run->profile != NULL && !save_profile(game, run->profile, &err)) {
        ok = rk_game_fail(game, RK_STATUS_BAD_INPUT, &err);
    }
    if (run->trace != NULL && !rk_profiler_save(game->profiler, RK_PROFILE_TRACE, run->trace, &err)) {
        ok = rk_game_fail(game, RK_STATUS_BAD_INPUT, &err);
    }
    return ok;
}
