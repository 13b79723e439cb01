#include "runtime/timers.h"

#include "base/array.h"
#include "base/memory.h"
#include <math.h>
#include <stdatomic.h>

/// Thirty steps of a float 60th must make half a second, though their sum may fall a little short.
#define SLACK 1e-6

typedef enum timer_kind { TIMER_ENDED, TIMER_DELAY, TIMER_FLOAT, TIMER_VEC2, TIMER_COLOR } timer_kind;

typedef struct timer_entry {
    uint64_t id;
    timer_kind kind;
    double elapsed;
    rk_tween_desc desc; ///< A delay has its callback in `done`.
    float from[4], to[4];
    void *target;
    union {
        void (*number)(void *user, float value);
        void (*vec2)(void *user, rk_vec2 value);
        void (*color)(void *user, rk_color value);
    } apply;
} timer_entry;

struct rk_timers {
    atomic_bool is_attached;
    const rk_tasks *tasks; ///< NULL outside a game, where threads are not checked.
    uint64_t first_games_id;
    RK_ARRAY(timer_entry) entries; ///< In the order of their ids. Ended ones leave at the end of an advance.
    uint64_t last_id;
    bool frame_has_begun;
    size_t count_before_frame;
};

rk_timers *rk_timers_create(void) {
    return RK_NEW(rk_timers, 1);
}

bool rk_timers_attach(rk_timers *timers, const rk_tasks *tasks) {
    if (atomic_exchange(&timers->is_attached, true)) {
        return false;
    }
    timers->tasks = tasks;
    timers->first_games_id = timers->last_id + 1;
    return true;
}

void rk_timers_detach(rk_timers *timers) {
    timers->tasks = NULL;
    while (timers->entries.count > 0 && timers->entries.items[timers->entries.count - 1].id >= timers->first_games_id) {
        timers->entries.count--;
    }
    atomic_store(&timers->is_attached, false);
}

void rk_timers_destroy(rk_timers *timers) {
    if (timers) {
        rk_array_free(&timers->entries);
        free(timers);
    }
}

/// NaN becomes 0 too.
static float not_negative(float seconds) {
    return seconds > 0 ? seconds : 0;
}

static rk_timer add(rk_timers *timers, timer_entry entry) {
    entry.id = ++timers->last_id;
    entry.desc.seconds = not_negative(entry.desc.seconds);
    entry.desc.delay = not_negative(entry.desc.delay);
    if (entry.desc.loops == 0) {
        entry.desc.loops = entry.desc.ping_pong ? 2 : 1;
    }
    rk_array_push(&timers->entries, entry);
    return (rk_timer){entry.id};
}

rk_timer rk_timers_start(rk_timers *timers, const rk_timer_desc *desc) {
    RK_CHECK_GAME_THREAD(timers->tasks);
    const rk_tween_desc timing = {.seconds = desc->seconds,
                                  .loops = desc->repeats ? RK_LOOP_FOREVER : 1,
                                  .unscaled = desc->unscaled,
                                  .done = desc->run,
                                  .user = desc->user,
                                  .owner = desc->owner};
    return add(timers, (timer_entry){.kind = TIMER_DELAY, .desc = timing});
}

rk_timer rk_timers_next_frame(rk_timers *timers, void (*run)(void *user), void *user, const void *owner) {
    return rk_timers_start(timers, &(rk_timer_desc){.run = run, .user = user, .owner = owner});
}

rk_timer rk_timers_tween_float(rk_timers *timers, float from, float to, float *target,
                               void (*apply)(void *user, float value), const rk_tween_desc *desc) {
    RK_CHECK_GAME_THREAD(timers->tasks);
    return add(
        timers,
        (timer_entry){
            .kind = TIMER_FLOAT, .desc = *desc, .from = {from}, .to = {to}, .target = target, .apply.number = apply});
}

rk_timer rk_timers_tween_vec2(rk_timers *timers, rk_vec2 from, rk_vec2 to, rk_vec2 *target,
                              void (*apply)(void *user, rk_vec2 value), const rk_tween_desc *desc) {
    RK_CHECK_GAME_THREAD(timers->tasks);
    return add(timers, (timer_entry){.kind = TIMER_VEC2,
                                     .desc = *desc,
                                     .from = {from.x, from.y},
                                     .to = {to.x, to.y},
                                     .target = target,
                                     .apply.vec2 = apply});
}

rk_timer rk_timers_tween_color(rk_timers *timers, rk_color from, rk_color to, rk_color *target,
                               void (*apply)(void *user, rk_color value), const rk_tween_desc *desc) {
    RK_CHECK_GAME_THREAD(timers->tasks);
    return add(timers, (timer_entry){.kind = TIMER_COLOR,
                                     .desc = *desc,
                                     .from = {from.r, from.g, from.b, from.a},
                                     .to = {to.r, to.g, to.b, to.a},
                                     .target = target,
                                     .apply.color = apply});
}

static int compare_id(const void *id, const void *entry) {
    const uint64_t wanted = *(const uint64_t *)id;
    const uint64_t there = ((const timer_entry *)entry)->id;
    return (wanted > there) - (wanted < there);
}

static timer_entry *find_running(const rk_timers *timers, rk_timer timer) {
    if (timers->entries.count == 0) {
        return NULL;
    }
    timer_entry *entry = bsearch(&timer.id, timers->entries.items, timers->entries.count, sizeof *entry, compare_id);
    return entry && entry->kind != TIMER_ENDED ? entry : NULL;
}

bool rk_timers_is_running(const rk_timers *timers, rk_timer timer) {
    RK_CHECK_GAME_THREAD(timers->tasks);
    return find_running(timers, timer) != NULL;
}

void rk_timers_cancel(rk_timers *timers, rk_timer timer) {
    RK_CHECK_GAME_THREAD(timers->tasks);
    timer_entry *entry = find_running(timers, timer);
    if (entry) {
        entry->kind = TIMER_ENDED;
    }
}

void rk_timers_drop_owner(rk_timers *timers, const void *owner) {
    RK_CHECK_GAME_THREAD(timers->tasks);
    for (size_t i = 0; owner && i < timers->entries.count; i++) {
        if (timers->entries.items[i].desc.owner == owner) {
            timers->entries.items[i].kind = TIMER_ENDED;
        }
    }
}

static void advance_delay(timer_entry *entry) {
    const double seconds = entry->desc.seconds;
    const double reached = entry->elapsed + seconds * SLACK;
    if (!(reached >= seconds)) {
        return;
    }
    if (entry->desc.loops != RK_LOOP_FOREVER) {
        entry->kind = TIMER_ENDED;
    } else if (seconds > 0) {
        entry->elapsed -= floor(reached / seconds) * seconds;
    }
    if (entry->desc.done) {
        entry->desc.done(entry->desc.user);
    }
}

static uint8_t to_channel(float value) {
    return (uint8_t)(fminf(fmaxf(value, 0), UINT8_MAX) + 0.5f);
}

static void write_value(const timer_entry *entry, float progress) {
    const float share = rk_ease(entry->desc.easing, progress);
    float parts[4];
    for (size_t i = 0; i < RK_COUNT(parts); i++) {
        parts[i] = share == 1 ? entry->to[i] : entry->from[i] + (entry->to[i] - entry->from[i]) * share;
    }
    const rk_color color = {to_channel(parts[0]), to_channel(parts[1]), to_channel(parts[2]), to_channel(parts[3])};
    if (entry->target && entry->kind == TIMER_COLOR) {
        memcpy(entry->target, &color, sizeof color);
    } else if (entry->target) {
        memcpy(entry->target, parts, entry->kind == TIMER_VEC2 ? sizeof(rk_vec2) : sizeof(float));
    }
    if (entry->kind == TIMER_FLOAT && entry->apply.number) {
        entry->apply.number(entry->desc.user, parts[0]);
    } else if (entry->kind == TIMER_VEC2 && entry->apply.vec2) {
        entry->apply.vec2(entry->desc.user, (rk_vec2){parts[0], parts[1]});
    } else if (entry->kind == TIMER_COLOR && entry->apply.color) {
        entry->apply.color(entry->desc.user, color);
    }
}

static void advance_tween(rk_timers *timers, size_t position) {
    const timer_entry *entry = &timers->entries.items[position];
    const rk_tween_desc desc = entry->desc;
    const double active = entry->elapsed - desc.delay;
    if (active < 0) {
        return;
    }
    const double passes = desc.seconds > 0 ? active / desc.seconds : desc.loops;
    const bool is_over = desc.loops != RK_LOOP_FOREVER && passes * (1 + SLACK) >= desc.loops;
    const double pass = is_over ? desc.loops - 1 : floor(passes);
    const double progress = is_over ? 1 : passes - pass;
    const bool runs_backwards = desc.ping_pong && fmod(pass, 2) == 1;
    write_value(entry, (float)(runs_backwards ? 1 - progress : progress));

    // The callback may have moved the entries, or cancelled this one.
    if (is_over && timers->entries.items[position].kind != TIMER_ENDED) {
        timers->entries.items[position].kind = TIMER_ENDED;
        if (desc.done) {
            desc.done(desc.user);
        }
    }
}

void rk_timers_begin_frame(rk_timers *timers) {
    timers->frame_has_begun = true;
    timers->count_before_frame = timers->entries.count;
}

void rk_timers_advance(rk_timers *timers, float dt, float unscaled_dt) {
    RK_CHECK_GAME_THREAD(timers->tasks);
    const size_t count = timers->frame_has_begun ? timers->count_before_frame : timers->entries.count;
    timers->frame_has_begun = false;
    for (size_t i = 0; i < count; i++) {
        timer_entry *entry = &timers->entries.items[i];
        entry->elapsed += not_negative(entry->desc.unscaled ? unscaled_dt : dt);
        if (entry->kind == TIMER_DELAY) {
            advance_delay(entry);
        } else if (entry->kind != TIMER_ENDED) {
            advance_tween(timers, i);
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < timers->entries.count; i++) {
        if (timers->entries.items[i].kind != TIMER_ENDED) {
            timers->entries.items[kept++] = timers->entries.items[i];
        }
    }
    timers->entries.count = kept;
}
