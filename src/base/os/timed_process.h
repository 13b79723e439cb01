#pragma once
#include "base/text.h"
#include <retick/error.h>

typedef struct rk_timed_process {
    const char *const *arguments;   ///< As for `rk_process_run`.
    const char *const *environment; ///< Each NAME=value replaces this process's own. Ends with NULL. May be NULL.
    /// It is killed after so long without writing `heartbeat`. 0 means never.
    uint64_t patience_ns;
    char heartbeat;
} rk_timed_process;

/// In place of an exit status.
#define RK_PROCESS_TIMED_OUT (-1)

/// As `rk_process_run`. If it has a limit, then of more than 64 MiB of output, the oldest is dropped.
bool rk_timed_process_run(const rk_timed_process *process, rk_text *output, int *status, rk_error *err);
