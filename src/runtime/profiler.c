#include "runtime/profiler_state.h"

#include "base/hash.h"
#include "base/os/clock.h"

#define DEFAULT_FRAMES 1024
#define DEFAULT_SPANS 131072
#define MOST_FRAMES (1u << 20)
#define MOST_SPANS (1u << 24)

static uint32_t capacity_for(uint32_t wanted, uint32_t usual, uint32_t most) {
    const uint32_t capacity = wanted > 0 ? wanted : usual;
    return capacity < most ? capacity : most;
}

rk_profiler *rk_profiler_create(const rk_profiler_desc *desc) {
    rk_profiler *profiler = RK_NEW(rk_profiler, 1);
    atomic_init(&profiler->is_enabled, desc->enabled);
    profiler->frame_capacity = capacity_for(desc->frames, DEFAULT_FRAMES, MOST_FRAMES);
    profiler->span_capacity = 1;
    while (profiler->span_capacity < capacity_for(desc->spans, DEFAULT_SPANS, MOST_SPANS)) {
        profiler->span_capacity *= 2;
    }
    profiler->spans = RK_NEW(rk_span_slot, profiler->span_capacity);
    profiler->origin_ns = rk_clock_ns();
    profiler->mutex = rk_mutex_create();
    return profiler;
}

void rk_profiler_destroy(rk_profiler *profiler) {
    if (!profiler) {
        return;
    }
    for (uint32_t id = 1; id <= profiler->marker_count; id++) {
        free(profiler->markers[id].history);
    }
    rk_map_free(&profiler->by_name);
    rk_arena_free(&profiler->names);
    rk_mutex_destroy(profiler->mutex);
    free(profiler->spans);
    free(profiler);
}

bool rk_profiler_is_enabled(const rk_profiler *profiler) {
    return profiler && atomic_load_explicit(&profiler->is_enabled, memory_order_relaxed);
}

void rk_profiler_set_enabled(rk_profiler *profiler, bool enabled) {
    if (!profiler || atomic_exchange(&profiler->is_enabled, enabled) == enabled || enabled) {
        return;
    }
    // The open frame is never closed, and must not count towards a later one.
    for (uint32_t id = 1; id <= profiler->marker_count; id++) {
        atomic_store(&profiler->markers[id].frame_ns, 0);
        atomic_store(&profiler->markers[id].added_ns, 0);
    }
}

rk_marker rk_profiler_marker(rk_profiler *profiler, const char *name) {
    if (!profiler) {
        return (rk_marker){0};
    }
    const uint64_t key = rk_hash_name(name);
    uint64_t id = 0;
    rk_mutex_lock(profiler->mutex);
    if (!rk_map_get(&profiler->by_name, key, &id) && profiler->marker_count < RK_MAX_MARKERS) {
        id = profiler->marker_count + 1;
        profiler->markers[id].name = rk_arena_string(&profiler->names, name);
        rk_map_put(&profiler->by_name, key, id);
        atomic_store(&profiler->marker_count, (uint32_t)id);
    }
    rk_mutex_unlock(profiler->mutex);
    return (rk_marker){(uint32_t)id};
}

static bool records(const rk_profiler *profiler, rk_marker marker) {
    return rk_profiler_is_enabled(profiler) && marker.id > 0 && marker.id <= profiler->marker_count;
}

static void name_lane(rk_profiler_lane *lane, const char *name) {
    const size_t length = strlen(name);
    for (size_t i = 0; i < RK_THREAD_NAME_SIZE - 1; i++) {
        atomic_store(&lane->name[i], i < length ? name[i] : '\0');
    }
}

static uint32_t own_lane(rk_profiler *profiler) {
    const uint64_t self = rk_thread_id();
    for (uint32_t i = 0; i < RK_PROFILER_LANES; i++) {
        rk_profiler_lane *lane = &profiler->lanes[i];
        uint64_t thread = atomic_load_explicit(&lane->thread, memory_order_relaxed);
        if (thread == self) {
            return i;
        }
        if (thread == 0 && atomic_compare_exchange_strong(&lane->thread, &thread, self)) {
            char name[RK_THREAD_NAME_SIZE];
            rk_thread_name(name);
            name_lane(lane, name);
            return i;
        }
    }
    return RK_PROFILER_LANES - 1;
}

void rk_profiler_name_thread(rk_profiler *profiler, const char *name) {
    if (profiler) {
        name_lane(&profiler->lanes[own_lane(profiler)], name);
    }
}

static void write_span(rk_profiler *profiler, rk_traced_span span) {
    const uint64_t number = atomic_fetch_add_explicit(&profiler->span_count, 1, memory_order_relaxed);
    rk_span_slot *slot = &profiler->spans[number & (profiler->span_capacity - 1)];
    atomic_store_explicit(&slot->stamp, 0, memory_order_relaxed);
    atomic_store_explicit(&slot->start_ns, span.start_ns, memory_order_release);
    atomic_store_explicit(&slot->duration_ns, span.duration_ns, memory_order_release);
    atomic_store_explicit(&slot->marker, span.marker, memory_order_release);
    atomic_store_explicit(&slot->lane, span.lane, memory_order_release);
    atomic_store_explicit(&slot->stamp, number + 1, memory_order_release);
}

bool rk_profiler_read_span(const rk_profiler *profiler, uint64_t number, rk_traced_span *span) {
    const rk_span_slot *slot = &profiler->spans[number & (profiler->span_capacity - 1)];
    const bool was_there = atomic_load(&slot->stamp) == number + 1;
    *span = (rk_traced_span){slot->start_ns, slot->duration_ns, slot->marker, slot->lane};
    return was_there && atomic_load(&slot->stamp) == number + 1;
}

/// A sum of 0 stands for a marker that did not run.
static uint64_t at_least_one(uint64_t duration_ns) {
    return duration_ns > 0 ? duration_ns : 1;
}

void rk_profiler_record(rk_profiler *profiler, rk_marker marker, uint64_t start_ns, uint64_t end_ns) {
    if (records(profiler, marker)) {
        const uint64_t duration = end_ns > start_ns ? end_ns - start_ns : 0;
        atomic_fetch_add_explicit(&profiler->markers[marker.id].frame_ns, at_least_one(duration), memory_order_relaxed);
        write_span(profiler, (rk_traced_span){start_ns, duration, marker.id, own_lane(profiler)});
    }
}

void rk_profiler_add(rk_profiler *profiler, rk_marker marker, uint64_t duration_ns) {
    if (records(profiler, marker)) {
        atomic_fetch_add_explicit(&profiler->markers[marker.id].added_ns, at_least_one(duration_ns),
                                  memory_order_relaxed);
    }
}

rk_marker_span rk_profiler_begin(const rk_profiler *profiler, rk_marker marker) {
    return rk_profiler_is_enabled(profiler) ? (rk_marker_span){marker, rk_clock_ns()} : (rk_marker_span){0};
}

void rk_profiler_end(rk_profiler *profiler, rk_marker_span span) {
    if (span.marker.id != 0) {
        rk_profiler_record(profiler, span.marker, span.start_ns, rk_clock_ns());
    }
}

static uint64_t take_sum(_Atomic uint64_t *sum) {
    return atomic_load_explicit(sum, memory_order_relaxed) > 0 ? atomic_exchange(sum, 0) : 0;
}

void rk_profiler_end_frame(rk_profiler *profiler) {
    if (!rk_profiler_is_enabled(profiler)) {
        return;
    }
    const uint64_t now = rk_clock_ns();
    rk_mutex_lock(profiler->mutex);
    const uint64_t frame = profiler->frame_count++ % profiler->frame_capacity;
    const uint32_t marker_count = profiler->marker_count;
    for (uint32_t id = 1; id <= marker_count; id++) {
        rk_marker_state *marker = &profiler->markers[id];
        const uint64_t added = take_sum(&marker->added_ns);
        const uint64_t total = take_sum(&marker->frame_ns) + added;
        if (added > 0) {
            write_span(profiler, (rk_traced_span){now, added, id, RK_PROFILER_NO_LANE});
        }
        if (total > 0 && !marker->history) {
            marker->history = RK_NEW(uint64_t, profiler->frame_capacity);
        }
        if (marker->history) {
            marker->history[frame] = total;
        }
    }
    rk_mutex_unlock(profiler->mutex);
}
