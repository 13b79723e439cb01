// Rewinding as a part of the game.
#include "runtime/timeline/inside.h"

uint64_t rk_timeline_rewind_limit(const rk_game *game) {
    const rk_segment *segment = rk_timeline_segment(game);
    const rk_history_settings *history = &game->settings.history;
    const uint64_t reach = history->enabled ? rk_history_rewind_ticks(history, game->settings.tick_rate) : 0;
    // Not by what history happens to hold, or a game that has been loaded would rewind less far.
    return rk_later(segment->start_tick,
                    rk_since(rk_segment_highest_tick_at(segment, game->timeline.at.position), reach));
}

void rk_timeline_rewind(rk_game *game, uint64_t ticks, uint32_t duration) {
    rk_timeline_catch_up(game);
    const uint64_t now = game->scene->sim->now;
    const uint64_t wanted = rk_later(rk_since(now, ticks), rk_timeline_rewind_limit(game));
    const bool was_guarded = rk_game_guard_world(game, false);
    const uint64_t tick = wanted < now ? rk_timeline_reach_back(game, wanted) : now;
    if (tick < now) {
        rk_segment_add_rewind(rk_timeline_segment(game), tick, duration);
        rk_sim_turn_back(game->scene->sim, tick);
        rk_timeline_keep_up(game, game->timeline.at.position++);
    }
    rk_game_guard_world(game, was_guarded);
}

void rk_timeline_follow_rewind_request(rk_game *game) {
    const rk_sim *sim = game->scene->sim;
    const rk_scene_row *row = rk_sim_scene_row(sim);
    if (row->rewind_asked_at == sim->now) {
        rk_timeline_rewind(game, row->rewind_ticks, 0);
    }
}
