// The public calls that move the game, which must wait while frame-side code is looking at its world.
#include "runtime/timeline/inside.h"

#include "runtime/tasks.h"

static bool seek(rk_game *game, uint64_t position) {
    rk_timeline_catch_up(game);
    return rk_timeline_segment(game)->keyframes.count > 0 &&
           rk_timeline_seek(game, rk_tape_find(game->timeline.tape, position));
}

static void start_loop(rk_game *game, rk_time_loop loop) {
    rk_timeline_state *timeline = &game->timeline;
    loop.first = rk_tape_find(timeline->tape, loop.first).position;
    loop.end = rk_tape_find(timeline->tape, loop.end).position;
    timeline->loop = (rk_time_loop){0};
    if (loop.first < loop.end && seek(game, loop.first)) {
        timeline->loop = loop;
        rk_timeline_mark(game);
    }
}

static void carry_out(rk_game *game, rk_time_order order) {
    switch (order.kind) {
    case RK_ORDER_SEEK:
        seek(game, order.first);
        break;
    case RK_ORDER_TAKE_CONTROL:
        rk_timeline_take_control(game);
        break;
    case RK_ORDER_LOOP:
    case RK_ORDER_RERUN:
        start_loop(game, (rk_time_loop){true, order.kind == RK_ORDER_RERUN, order.first, order.end});
        break;
    case RK_ORDER_REWIND:
        // In playback, the tape has it already.
        if (!game->timeline.is_playing_back) {
            rk_timeline_rewind(game, order.first, 0);
            rk_scene_changes_follow_ticks(game);
        }
        break;
    case RK_ORDER_ARRIVE:
        rk_timeline_arrive(game);
        break;
    }
}

static void carry_out_orders(rk_game *game) {
    rk_timeline_state *timeline = &game->timeline;
    // Starting a scene runs frame-side code, which may give more. Those wait, or they might never end.
    const size_t count = timeline->orders.count;
    for (size_t i = 0; i < count && rk_timeline_is_free(game); i++) {
        carry_out(game, timeline->orders.items[i]);
    }
    rk_array_remove(&timeline->orders, 0, count);
}

static void follow_loop(rk_game *game) {
    rk_time_loop *loop = &game->timeline.loop;
    if (loop->is_on && game->timeline.at.position >= loop->end && (loop->is_once || !seek(game, loop->first))) {
        *loop = (rk_time_loop){0};
    }
}

static void go_live_at_end(rk_game *game) {
    const rk_timeline_state *timeline = &game->timeline;
    if (timeline->is_playing_back && !timeline->is_replay && !timeline->loop.is_on && rk_timeline_is_at_end(timeline)) {
        rk_timeline_go_live(game);
    }
}

void rk_timeline_settle(rk_game *game) {
    const rk_timeline_state *timeline = &game->timeline;
    if (timeline->orders.count > 0) {
        carry_out_orders(game);
    }
    if (timeline->is_playing_back && game->scene != NULL) {
        // A rerun passes the segments at its end too, so that they do not put back the state that it replaces.
        if (!timeline->loop.is_once) {
            follow_loop(game);
        }
        rk_timeline_play_on(game);
        follow_loop(game);
        go_live_at_end(game);
    }
}

void rk_timeline_order(rk_game *game, rk_time_order order) {
    RK_CHECK_GAME_THREAD(game->tasks);
    rk_array_push(&game->timeline.orders, order);
    if (!game->is_in_frame && !game->is_guarded) {
        carry_out_orders(game);
        go_live_at_end(game);
    }
}

void rk_game_seek(rk_game *game, uint64_t position) {
    rk_timeline_order(game, (rk_time_order){RK_ORDER_SEEK, position});
}

void rk_game_take_control(rk_game *game) {
    rk_timeline_order(game, (rk_time_order){RK_ORDER_TAKE_CONTROL});
}

void rk_game_loop(rk_game *game, uint64_t first, uint64_t end) {
    rk_timeline_order(game, (rk_time_order){RK_ORDER_LOOP, first, end});
}

void rk_game_rerun(rk_game *game, uint64_t first) {
    rk_timeline_order(game, (rk_time_order){RK_ORDER_RERUN, first, UINT64_MAX});
}

void rk_game_rewind(rk_game *game, uint32_t ticks) {
    rk_timeline_order(game, (rk_time_order){RK_ORDER_REWIND, ticks});
}

rk_timeline rk_game_timeline(const rk_game *game) {
    RK_CHECK_GAME_THREAD(game->tasks);
    const rk_timeline_state *timeline = &game->timeline;
    const uint64_t position = timeline->at.position;
    const bool can_move = rk_timeline_is_free(game) && rk_timeline_segment(game)->keyframes.count > 0;
    return (rk_timeline){.first = can_move ? rk_tape_start(timeline->tape).position : position,
                         .end = can_move ? rk_tape_end(timeline->tape).position : position,
                         .position = position,
                         .is_playing_back = timeline->is_playing_back,
                         .loop_first = timeline->loop.first,
                         .loop_end = timeline->loop.end,
                         .bytes = rk_tape_bytes(timeline->tape)};
}
