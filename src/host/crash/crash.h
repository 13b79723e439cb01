#pragma once
#include "base/os/fault.h"
#include "sim/pulse.h"

enum { RK_CRASH_NAME_SIZE = 128 };

/// What is known of a fault. Whatever is unknown is zero or empty.
typedef struct rk_crash {
    rk_fault_kind kind;
    uint64_t address;     ///< That a bad pointer held.
    double stuck_seconds; ///< The limit that was passed.
    rk_pulse_side side;   ///< Idle for a fault outside ticks and frame systems.
    uint64_t tick;
    char thread[RK_THREAD_NAME_SIZE];
    char step[2 * RK_CRASH_NAME_SIZE]; ///< Such as `system burn`, or `hook think of behaviour Boss`.
    rk_entity entity;
    char entity_name[RK_CRASH_NAME_SIZE];

    /// Code of the game or of a plugin was running, or had called what was. Otherwise it was the engine's alone.
    bool is_in_game_code;
    /// The innermost place in the project's own sources, or else where the step's function starts.
    char file[1024];
    uint32_t line;
    bool has_exact_line;
    char function[RK_CRASH_NAME_SIZE]; ///< That has the place.
    char caller[RK_CRASH_NAME_SIZE];   ///< The outermost of the game's functions on the stack.
} rk_crash;

/// Fills in the place and the functions, for the first stack that has any of the game's code. It runs addr2line.
void rk_crash_locate(rk_crash *crash, const rk_fault *fault, const char *project);
/// Sets the place, if `path` names one of the project's files.
bool rk_crash_set_place(rk_crash *crash, const char *project, const char *path, uint32_t line);
/// Puts it as an error. `replay` may be NULL.
void rk_crash_describe(const rk_crash *crash, const char *replay, rk_error *err);
