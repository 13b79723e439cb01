#pragma once
#include "host/run_options.h"
#include <signal.h>

/// Sets up the signals of a program that plays with these options. Returns the `interrupted` of its `rk_play_desc`.
const volatile sig_atomic_t *rk_heed_signals(const rk_run_options *run);
