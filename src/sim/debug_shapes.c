#include "sim/debug_shapes.h"

#include "sim/sim.h"

/// Past this, the oldest checkpoints do without theirs.
enum { MOST_SAVED_SHAPES = 4 * RK_MAX_SHAPES };

/// `until` comes in as a number of ticks from now.
static bool show(rk_world *world, const rk_errand *errand, rk_error *err) {
    (void)err;
    rk_debug_shapes *shapes = &world->sim->debug_shapes;
    rk_debug_shape drawn = *(const rk_debug_shape *)errand->body;
    drawn.until += world->sim->now;
    if (shapes->shown.count < RK_MAX_SHAPES) {
        rk_array_push(&shapes->shown, drawn);
    }
    return true;
}

void rk_outbox_debug_(rk_outbox *outbox, uint32_t span, rk_shape_kind_ kind, rk_vec2 a, rk_vec2 b, rk_color color) {
    const float thinnest = 1e-6f;
    const rk_debug_shape drawn = {{kind, a, b, {.color = color, .layer = INT32_MAX, .width = thinnest}}, span, 0};
    rk_outbox_errand(outbox, show, &(rk_errand){.body = &drawn}, sizeof drawn);
}

static size_t count_saved_before(const rk_debug_shapes *shapes, uint64_t tick) {
    size_t count = shapes->saved.count;
    while (count > 0 && shapes->saved.items[count - 1].saved_at >= tick) {
        count--;
    }
    return count;
}

static void make_room(rk_debug_shapes *shapes, uint64_t oldest_tick) {
    const size_t half = shapes->saved.count / 2;
    const bool is_full = shapes->saved.count + shapes->shown.count > MOST_SAVED_SHAPES;
    // Half at a time, so that the cost of moving the rest is spread out.
    if (half > 0 && (is_full || shapes->saved.items[half].saved_at < oldest_tick)) {
        rk_array_remove(&shapes->saved, 0, half);
    }
}

static void save(rk_debug_shapes *shapes, uint64_t tick, uint64_t oldest_tick) {
    shapes->saved.count = count_saved_before(shapes, tick);
    make_room(shapes, oldest_tick);
    for (size_t i = 0; i < shapes->shown.count; i++) {
        shapes->shown.items[i].saved_at = tick;
        rk_array_push(&shapes->saved, shapes->shown.items[i]);
    }
}

void rk_debug_shapes_begin_tick(rk_debug_shapes *shapes, const rk_history *history, uint64_t tick) {
    if (history->moments.count > 0 && history->moments.items[history->moments.count - 1].tick == tick) {
        save(shapes, tick, rk_history_oldest(history, tick));
    }
    size_t kept = 0;
    for (size_t i = 0; i < shapes->shown.count; i++) {
        if (shapes->shown.items[i].until > tick) {
            shapes->shown.items[kept++] = shapes->shown.items[i];
        }
    }
    shapes->shown.count = kept;
}

void rk_debug_shapes_restore(rk_debug_shapes *shapes, uint64_t tick) {
    shapes->saved.count = count_saved_before(shapes, tick + 1);
    shapes->shown.count = 0;
    for (size_t i = count_saved_before(shapes, tick); i < shapes->saved.count; i++) {
        rk_array_push(&shapes->shown, shapes->saved.items[i]);
    }
}

void rk_debug_shapes_free(rk_debug_shapes *shapes) {
    rk_array_free(&shapes->shown);
    rk_array_free(&shapes->saved);
}
