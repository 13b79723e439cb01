#pragma once
#include "base/text.h"
#include <retick/profiler.h>

/// Records a span of the calling thread, with times from `rk_clock_ns`. As cheap and as free of locks as the rest.
void rk_profiler_record(rk_profiler *profiler, rk_marker marker, uint64_t start_ns, uint64_t end_ns);
/// Closes a frame: what was recorded since the last call counts for it. To time the frame itself, use a marker.
void rk_profiler_end_frame(rk_profiler *profiler);
/// What traces call the calling thread, instead of the system's name for it. Cut to 15 bytes.
void rk_profiler_name_thread(rk_profiler *profiler, const char *name);
/// Appends a report or a trace. Any thread, also while others record.
void rk_profiler_write(rk_profiler *profiler, rk_profile_format format, rk_text *out);
