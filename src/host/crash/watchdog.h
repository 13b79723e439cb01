#pragma once
#include "sim/pulse.h"

/// A thread that springs the trap of base/os/fault.h when one tick or frame system has gone on too long.
typedef struct rk_watchdog rk_watchdog;

/// Returns NULL for 0 seconds, or if there is no thread to be had.
rk_watchdog *rk_watchdog_start(const rk_pulse *pulse, double seconds);
/// NULL is fine.
void rk_watchdog_stop(rk_watchdog *watchdog);
