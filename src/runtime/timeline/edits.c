#include "runtime/timeline/inside.h"

#include "runtime/codes.h"
#include "runtime/live_edit.h"

bool rk_timeline_edit(rk_game *game, const char *edit, rk_report *report) {
    if (!rk_timeline_is_free(game)) {
        return rk_report_error(report, RK_CODE_NOT_OFFLINE, (rk_place){0},
                               "only a running offline game can be edited; leave the match first");
    }
    rk_world *world = game->frame.world;
    rk_live_edit read;
    const bool is_read = rk_live_edit_read(&read, world, rk_assets_catalog(game->assets), edit, report);
    bool ok = is_read;
    if (is_read) {
        rk_timeline_take_control(game);
        rk_timeline_catch_up(game);
        const bool was_guarded = rk_game_guard_world(game, false);
        // Even one that fails halfway, since it will do the same again.
        rk_segment_add_edit(rk_timeline_segment(game), edit);
        ok = rk_live_edit_make(&read, world, report);
        rk_sim_accept_state(game->scene->sim);
        rk_timeline_keep_up(game, game->timeline.at.position++);
        rk_game_guard_world(game, was_guarded);
    }
    rk_live_edit_free(&read);
    return ok;
}
