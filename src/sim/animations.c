// Most ticks only take time off one column. The rest of an animation is touched when its frame changes.
#include "sim/animations.h"

#include "sim/sheet.h"
#include "sim/sim.h"
#include "sim/spot.h"

/// How many rows are counted down at a time.
enum { BLOCK = 32 };

typedef struct player {
    rk_sim *sim;
    const rk_table *table;
    rk_strip *frames, *steps, *lefts, *are_done;
    uint32_t row;
    rk_sheet_ref warned_sheet; ///< With `warned_clip`, the last that was found missing.
    rk_sheet_name warned_clip;
} player;

void rk_animations_start(rk_sim *sim) {
    const rk_registry *registry = &sim->world->registry;
    sim->time.animations = (rk_animations){rk_registry_find_component(registry, RK_TYPE(rk_animation)),
                                           rk_registry_find_component(registry, RK_TYPE(rk_clip_event)),
                                           rk_registry_find_component(registry, RK_TYPE(rk_clip_ended))};
}

static rk_strip *column_at(const rk_sim *sim, const rk_table *table, uint32_t offset) {
    const rk_layout *layout = sim->time.animations.layout;
    return &rk_table_strips_of(table, layout)[rk_spot_of(layout, offset).column];
}

static void send(const player *playing, const rk_layout *layout, const void *event) {
    const rk_letter letter = {.layout = layout, .target = rk_table_entity(playing->table, playing->row)};
    rk_error err;
    if (!rk_tick_events_post(playing->sim, &letter, event, &err)) {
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
RK_INLINE void store(const player *playing, rk_strip *column, const void *value, size_t size) {
    if (memcmp(rk_strip_read(column, playing->row), value, size) != 0) {
        memcpy(rk_strip_write(column, playing->row), value, size);
    }
}

/// A horde that lacks one clip gets one warning. It has no place, since no line of the maker's is running.
static void warn_of_missing_clip(player *playing, const rk_sheet *sheet, const rk_animation *animation) {
    if (animation->sheet.id == playing->warned_sheet.id && rk_name_is(&animation->clip, playing->warned_clip.text)) {
        return;
    }
    playing->warned_sheet = animation->sheet;
    playing->warned_clip = animation->clip;
    rk_error err;
    rk_sheet_fail_for_clip(sheet, &animation->clip, &err);
    const rk_message message = {.kind = RK_MESSAGE_WARNING,
                                .entity = rk_table_entity(playing->table, playing->row),
                                .place = {""},
                                .text = err.message};
    rk_sim_say(playing->sim, &(rk_system){.name = RK_TYPE(rk_animation)->name}, message);
}

static void move_on(player *playing, float seconds) {
    rk_sim *sim = playing->sim;
    rk_animation animation;
    rk_table_get(playing->table, playing->row, sim->time.animations.layout, (uint8_t *)&animation);
    const rk_sheet *sheet = rk_resident_sheet(sim->world->resident, animation.sheet);
    if (!rk_animation_move_on(&animation, sheet, seconds, tell_of_step, playing)) {
        warn_of_missing_clip(playing, sheet, &animation);
    }
    store(playing, playing->frames, &animation.frame, sizeof animation.frame);
    store(playing, playing->steps, &animation.step, sizeof animation.step);
    store(playing, playing->lefts, &animation.left, sizeof animation.left);
    store(playing, playing->are_done, &animation.is_done, sizeof animation.is_done);
}

RK_INLINE float seconds_for(float dt, const float *restrict speeds, const float *restrict paces, size_t row) {
    const float seconds = dt * speeds[row] * (paces != NULL ? paces[row] : 1);
    return ((seconds > 0) & (seconds < RK_FOREVER)) ? seconds : 0;
}

/// Returns a bit for each row that is due to move on.
RK_INLINE uint32_t count_down(float *restrict left, const float *restrict speeds, const float *restrict paces,
                              uint32_t count, float dt) {
    // From a table, since SSE2 cannot shift each lane by its own amount.
    static const uint32_t bits[BLOCK] = {0x1,        0x2,        0x4,        0x8,       0x10,      0x20,      0x40,
                                         0x80,       0x100,      0x200,      0x400,     0x800,     0x1000,    0x2000,
                                         0x4000,     0x8000,     0x10000,    0x20000,   0x40000,   0x80000,   0x100000,
                                         0x200000,   0x400000,   0x800000,   0x1000000, 0x2000000, 0x4000000, 0x8000000,
                                         0x10000000, 0x20000000, 0x40000000, 0x80000000};
    uint32_t due = 0;
    for (size_t row = 0; row < count; row++) {
        const float seconds = seconds_for(dt, speeds, paces, row);
        left[row] -= seconds;
        due |= bits[row] & -(uint32_t)(left[row] < seconds / 2);
    }
    return due;
}

static bool any_plays(const float *left, size_t count) {
    size_t row = 0;
    while (row < count && !(left[row] < RK_FOREVER)) {
        row++;
    }
    return row < count;
}

static void advance_table(rk_sim *sim, const rk_table *table, float dt) {
    rk_strip *lefts = column_at(sim, table, offsetof(rk_animation, left));
    player playing = {sim,
                      table,
                      column_at(sim, table, offsetof(rk_animation, frame)),
                      column_at(sim, table, offsetof(rk_animation, step)),
                      lefts,
                      column_at(sim, table, offsetof(rk_animation, is_done))};
    const rk_strip *all_speeds = column_at(sim, table, offsetof(rk_animation, speed));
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
        for (uint32_t at = 0; at < count; at += BLOCK) {
            const uint32_t size = count - at < BLOCK ? count - at : BLOCK;
            uint32_t due = paces != NULL ? count_down(left + at, speeds + at, paces + at, size, dt)
                                         : count_down(left + at, speeds + at, NULL, size, dt);
            for (; due != 0; due &= due - 1) {
                const uint32_t row = at + (uint32_t)__builtin_ctz(due);
                playing.row = first + row;
                move_on(&playing, seconds_for(dt, speeds, paces, row));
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
