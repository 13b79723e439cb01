#pragma once
#include "base/map.h"
#include "base/memory.h"
#include "base/os/thread.h"
#include "runtime/profiler.h"
#include <stdatomic.h>

/// Threads beyond these share the last row of a trace.
#define RK_PROFILER_LANES 256
/// In place of a lane: time from `rk_profiler_add`, summed over a frame.
#define RK_PROFILER_NO_LANE UINT32_MAX

typedef struct rk_marker_state {
    const char *name;
    _Atomic uint64_t frame_ns; ///< In the open frame.
    _Atomic uint64_t added_ns; ///< The same from `rk_profiler_add`.
    uint64_t *history;         ///< A ring of frames, with 0 where it did not run. NULL until it has. Needs the lock.
} rk_marker_state;

typedef struct rk_traced_span {
    uint64_t start_ns, duration_ns;
    uint32_t marker, lane;
} rk_traced_span;

/// A writer may overwrite it during a read, which a changed `stamp` then gives away.
typedef struct rk_span_slot {
    _Atomic uint64_t stamp; ///< The span's number plus 1, or 0 while it is written.
    _Atomic uint64_t start_ns, duration_ns;
    _Atomic uint32_t marker, lane;
} rk_span_slot;

typedef struct rk_profiler_lane {
    _Atomic uint64_t thread;
    _Atomic char name[RK_THREAD_NAME_SIZE];
} rk_profiler_lane;

struct rk_profiler {
    atomic_bool is_enabled;
    uint32_t frame_capacity;
    uint64_t span_capacity;
    uint64_t origin_ns;
    rk_span_slot *spans;
    _Atomic uint64_t span_count;
    _Atomic uint32_t marker_count;
    rk_marker_state markers[RK_MAX_MARKERS + 1]; ///< By id.
    rk_profiler_lane lanes[RK_PROFILER_LANES];

    rk_mutex *mutex; ///< For the rest.
    uint64_t frame_count;
    rk_map by_name;
    rk_arena names;
};

/// False if the span of that number is overwritten or unfinished.
bool rk_profiler_read_span(const rk_profiler *profiler, uint64_t number, rk_traced_span *span);
