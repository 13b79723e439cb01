#pragma once
#include "host/crash/black_box.h"
#include "host/crash/crash.h"

// `retick` takes one of these, and the number of a shared file with notes, before its command.
#define RK_AFTER_CRASH_FLAG "--after-crash"
#define RK_PROBE_FLAG "--probe"

/// The shared memory through which a process that may crash tells another what it was doing.
typedef struct rk_crash_notes {
    int file; ///< That they are in.
    rk_pulse pulse;
    double stuck_seconds;
    bool has_window;
    bool is_waiting; ///< It has come back from a crash, and has not been reloaded since.
    rk_box_index box;

    /// The frame system that was running, or what a probe has traced.
    char step[2 * RK_CRASH_NAME_SIZE];
    char step_file[1024];
    uint32_t step_line;
    char entity_name[RK_CRASH_NAME_SIZE];

    struct {
        bool skips_ahead;     ///< To the last keyframe.
        uint64_t traced_from; ///< The position that the first traced tick leads to.
        uint64_t position;    ///< That the running tick leads to.
        bool is_tracing, has_ended;
    } probe;

    rk_fault fault;
} rk_crash_notes;

typedef struct rk_notes_file {
    int file;
    rk_crash_notes *notes; ///< NULL if the system has refused, or the file is something else.
} rk_notes_file;

rk_notes_file rk_notes_create(void);
/// Takes over a file that has been handed on.
rk_notes_file rk_notes_open(int file);
void rk_notes_close(rk_notes_file *notes);
/// What the notes of a process that has gone say. `kind` is none if it did not fault.
void rk_notes_read(rk_crash_notes *notes, const char *project, rk_crash *crash);
