#pragma once
#include "host/crash/notes.h"
#include "host/run_options.h"

/// What has come of looking into a crash.
typedef struct rk_inquest {
    rk_crash crash;
    rk_error verdict; ///< Which has been reported.
    /// Its last step is the tick that faulted, or the last before a fault elsewhere. Empty if the box held none.
    rk_tape tape;
    bool is_recording_whole; ///< The file of `--record` ends with that step too.
} rk_inquest;

/// From the notes of a run that has crashed: writes the replay, makes any recording whole, finds the culprit and
/// reports it. Free the tape afterwards.
void rk_hold_inquest(rk_inquest *inquest, rk_crash_notes *notes, const char *project, const rk_run_options *run,
                     rk_report *report);
