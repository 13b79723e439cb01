#pragma once
#include <retick/error.h>

/// Times named parts of recent frames. Any thread may call these. Beginning, ending, recording and adding take no lock,
/// and return at once while the profiler is off or NULL.
typedef struct rk_profiler rk_profiler;

typedef struct rk_profiler_desc {
    bool enabled;
    uint32_t frames; ///< How many recent frames the times cover. 0 means 1024. It is capped at 2^20.
    /// How many recent spans a trace holds, rounded up to a power of two. 0 means 131072. It is capped at 2^24.
    uint32_t spans;
} rk_profiler_desc;

/// For replacing a game's own. Several games may share one: a frame of any of them is then a frame of the profiler.
RK_API rk_profiler *rk_profiler_create(const rk_profiler_desc *desc);
/// NULL is fine.
RK_API void rk_profiler_destroy(rk_profiler *profiler);

/// The most names that a profiler tells apart.
#define RK_MAX_MARKERS 4096

/// A name that the profiler knows. The zero one records nothing.
typedef struct rk_marker {
    uint32_t id;
} rk_marker;

/// A marker that has begun.
typedef struct rk_marker_span {
    rk_marker marker;
    uint64_t start_ns;
} rk_marker_span;

/// Finds or adds a name, which is copied; keep the result. Returns the zero marker beyond RK_MAX_MARKERS.
RK_API rk_marker rk_profiler_marker(rk_profiler *profiler, const char *name);
RK_API rk_marker_span rk_profiler_begin(const rk_profiler *profiler, rk_marker marker);
/// On the thread that began it. It counts for the frame in which it ends.
RK_API void rk_profiler_end(rk_profiler *profiler, rk_marker_span span);
/// Adds time that has no one start and end, such as a sum over threads. A trace shows it as a counter.
RK_API void rk_profiler_add(rk_profiler *profiler, rk_marker marker, uint64_t duration_ns);

RK_API bool rk_profiler_is_enabled(const rk_profiler *profiler);
/// What was recorded stays.
RK_API void rk_profiler_set_enabled(rk_profiler *profiler, bool enabled);

/// A marker's time per frame, over those recent frames in which it ran.
typedef struct rk_marker_times {
    uint32_t frames;
    uint64_t p50_ns, p95_ns, p99_ns, max_ns;
} rk_marker_times;

RK_API rk_marker_times rk_profiler_times(rk_profiler *profiler, rk_marker marker);

typedef enum rk_profile_format {
    RK_PROFILE_TEXT,  ///< Every marker's times as a table.
    RK_PROFILE_JSON,  ///< The same for programs.
    RK_PROFILE_TRACE, ///< Chrome's trace events, which Perfetto opens.
} rk_profile_format;

/// Replaces the file.
RK_API bool rk_profiler_save(rk_profiler *profiler, rk_profile_format format, const char *path, rk_error *err);
