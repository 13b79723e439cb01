// Most ticks only take time off one column. The rest of an animation is touched when its frame changes.
#include "sim/animations.h"

#include "sim/sheet.h"
#include "sim/sim.h"
#include "sim/spot.h"

typedef struct player {
    rk_sim *sim;
    const rk_table *table;
    rk_strip *strips;
    uint32_t row;
} player;

void rk_animations_start(rk_sim *sim) {
    const rk_registry *registry = &sim->world->registry;
    sim->time.animations = (rk_animations){rk_registry_find_component(registry, RK_TYPE(rk_animation)),
                                           rk_registry_find_component(registry, RK_TYPE(rk_clip_event)),
                                           rk_registry_find_component(registry, RK_TYPE(rk_clip_ended))};
}

static rk_strip *column_at(const player *playing, uint32_t offset) {
    return &playing->strips[rk_spot_of(playing->sim->time.animations.layout, offset).column];
}

static void send(const player *playing, const rk_layout *layout, const void *event) {
    const rk_letter letter = {.layout = layout, .target = rk_table_entity(playing->table, playing->row)};
    rk_error err;
    if (!rk_tick_events_post(playing->sim, letter, event, &err)) {
        rk_sim_say_of_step(playing->sim, RK_TYPE(rk_animation), RK_MESSAGE_FAILED_COMMAND, err.message);
    }
}

static void tell_of_step(void *user, const rk_clip *clip, const rk_clip_step *step) {
    const player *playing = user;
    const rk_animations *animations = &playing->sim->time.animations;
    if (step == NULL) {
        send(playing, animations->clip_ended, &(rk_clip_ended){clip->name});
    }
    for (uint32_t i = 0; step != NULL && i < step->event_count; i++) {
        send(playing, animations->clip_event, &(rk_clip_event){clip->name, step->events[i]});
    }
}

/// A write copies its page for the history, so one that would change nothing is left out.
static void store(const player *playing, const rk_animation *animation, uint32_t offset, size_t size) {
    rk_strip *column = column_at(playing, offset);
    if (memcmp(rk_strip_read(column, playing->row), (const uint8_t *)animation + offset, size) != 0) {
        memcpy(rk_strip_write(column, playing->row), (const uint8_t *)animation + offset, size);
    }
}

static void move_on(player *playing, float seconds) {
    rk_sim *sim = playing->sim;
    rk_animation animation;
    rk_table_get(playing->table, playing->row, sim->time.animations.layout, (uint8_t *)&animation);
    const rk_sheet *sheet = rk_resident_sheet(sim->world->resident, animation.sheet);
    if (!rk_animation_move_on(&animation, sheet, seconds, tell_of_step, playing)) {
        rk_error err;
        rk_sheet_fail_for_clip(sheet, &animation.clip, &err);
        rk_sim_say_of_step(sim, RK_TYPE(rk_animation), RK_MESSAGE_WARNING, err.message);
    }
    store(playing, &animation, offsetof(rk_animation, frame), sizeof animation.frame);
    store(playing, &animation, offsetof(rk_animation, step), sizeof animation.step);
    store(playing, &animation, offsetof(rk_animation, left), sizeof animation.left);
    store(playing, &animation, offsetof(rk_animation, is_done), sizeof animation.is_done);
}

RK_INLINE float seconds_for(float dt, const float *restrict speeds, const float *restrict paces, size_t row) {
    const float seconds = dt * speeds[row] * (paces != NULL ? paces[row] : 1);
    return (seconds > 0) & (seconds < RK_FOREVER) ? seconds : 0;
}

/// Returns whether any is due to move on.
RK_INLINE bool count_down(float *restrict left, const float *restrict speeds, const float *restrict paces, size_t count,
                          float dt) {
    uint32_t is_due = 0;
    for (size_t row = 0; row < count; row++) {
        const float seconds = seconds_for(dt, speeds, paces, row);
        left[row] -= seconds;
        is_due |= left[row] < seconds / 2;
    }
    return is_due != 0;
}

static bool any_plays(const float *left, size_t count) {
    size_t row = 0;
    while (row < count && !(left[row] < RK_FOREVER)) {
        row++;
    }
    return row < count;
}

static void advance_table(rk_sim *sim, const rk_table *table, float dt) {
    player playing = {sim, table, rk_table_strips_of(table, sim->time.animations.layout)};
    rk_strip *lefts = column_at(&playing, offsetof(rk_animation, left));
    const rk_strip *all_speeds = column_at(&playing, offsetof(rk_animation, speed));
    const rk_strip *own_paces = rk_own_paces_of(sim->world, table);
    for (uint32_t leaf = 0; leaf < rk_strip_leaf_count(lefts); leaf++) {
        const uint32_t first = leaf << lefts->shift;
        const uint32_t count = rk_strip_rows_in_leaf(lefts, leaf);
        if (!any_plays((const float *)rk_strip_read(lefts, first), count)) {
            continue;
        }
        float *left = (float *)rk_strip_write(lefts, first);
        const float *speeds = (const float *)rk_strip_read(all_speeds, first);
        const float *paces = own_paces != NULL ? (const float *)rk_strip_read(own_paces, first) : NULL;
        const bool is_due =
            paces != NULL ? count_down(left, speeds, paces, count, dt) : count_down(left, speeds, NULL, count, dt);
        for (uint32_t row = 0; is_due && row < count; row++) {
            const float seconds = seconds_for(dt, speeds, paces, row);
            if (left[row] < seconds / 2) {
                playing.row = first + row;
                move_on(&playing, seconds);
            }
        }
    }
}

void rk_animations_advance(rk_sim *sim) {
    rk_animations *animations = &sim->time.animations;
    const rk_tables *tables = rk_world_carriers(sim->world, &animations->tables, animations->layout);
    for (size_t i = 0; i < tables->count; i++) {
        const rk_table *table = tables->items[i];
        if (rk_table_count(table) > 0 && rk_table_is_active(sim->world, table) &&
            rk_table_has_enabled(table, animations->layout)) {
            advance_table(sim, table, rk_pace_of_table(sim->world, table) / (float)sim->desc.tick_rate);
        }
    }
}
