#pragma once
#include "base/os/file.h"
#include "host/crash/crash.h"

typedef struct rk_probe_desc {
    const char *project, *replay;
    const char *program; ///< The path of `retick`. NULL means this program.
    rk_strings settings; ///< Each as KEY=VALUE, such as crash.stuck_seconds=1.
    bool no_simd;
} rk_probe_desc;

/// Plays a recording in a child process, without frames, and meets the tick that faults one entity at a time. It starts
/// from the last keyframe, and if nothing faults, again from the first. `crash->kind` is none if nothing does then.
/// Fails if the child cannot play it, or cannot catch faults, as under a sanitizer. Any thread may call it.
bool rk_probe_replay(const rk_probe_desc *desc, rk_crash *crash, rk_error *err);
