#include "host/screen.h"

#include "host/draw.h"
#include "runtime/game.h"
#include "sim/sim.h"

void rk_shared_stage_release(rk_shared_stage *shared) {
    if (shared != NULL && --shared->references == 0) {
        rk_stage_destroy(shared->stage);
        free(shared);
    }
}

void rk_shared_stage_check_capture(rk_shared_stage *shared, uint64_t now) {
    // As after a rewind, or when a frame comes sooner than was expected.
    if (shared->captured_at + 1 != now) {
        rk_stage_forget_capture(shared->stage);
    }
}

void rk_screen_free(rk_screen *screen) {
    for (size_t slot = 0; slot < RK_EXCHANGE_SLOTS; slot++) {
        rk_render_frame_free(&screen->frames[slot]);
        rk_shared_stage_release(screen->stages[slot]);
    }
}

/// Transparent unless an option gives one.
static rk_color background_of(const rk_game *game) {
    const uint32_t color = game->settings.window.background;
    const bool is_given = rk_options_origin(game->options, "window.background").layer != RK_OPTION_FROM_DEFAULT;
    return (rk_color){(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, is_given ? 255 : 0};
}

rk_framing rk_screen_framing(const rk_screen *screen) {
    return rk_framing_of(screen->framing, atomic_load(&screen->width), atomic_load(&screen->height));
}

const rk_render_frame *rk_screen_draw(rk_screen *screen, rk_game *game, float blend) {
    const uint32_t slot = rk_exchange_filling(&screen->exchange);
    rk_shared_stage *shared = RK_SERVICE(game->frame.services, rk_shared_stage, NULL);
    shared->references++;
    rk_shared_stage_release(screen->stages[slot]);
    screen->stages[slot] = shared;

    screen->framing.display_scale = rk_game_display_scale(game);
    const uint64_t now = rk_sim_now(rk_game_sim(game));
    rk_shared_stage_check_capture(shared, now);
    const rk_draw *draw = RK_SERVICE(game->frame.services, rk_draw, NULL);
    const rk_stage_shot shot = {.width = atomic_load(&screen->width),
                                .height = atomic_load(&screen->height),
                                .blend = blend,
                                .shapes = draw->shapes.items,
                                .shape_count = draw->shapes.count,
                                .debug_shapes = &rk_game_sim(game)->debug_shapes,
                                .painters = RK_SERVICE(game->frame.services, rk_painters, NULL),
                                .dt = game->frame.unscaled_dt,
                                .framing = screen->framing,
                                .light_quality = screen->light_quality,
                                .free_gaze = screen->free_gaze,
                                .background = background_of(game),
                                .fade = rk_game_fade(game),
                                .seconds = game->frame.mode == RK_MODE_PLAY ? (double)now / game->settings.tick_rate
                                                                            : game->frame.time};
    rk_render_frame *frame = &screen->frames[slot];
    rk_stage_build_frame(shared->stage, game->frame.world, &shot, frame);
    return frame;
}
