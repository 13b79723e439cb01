#pragma once
#include <signal.h>

/// From now on Ctrl+C, or the SIGTERM of a service manager, only adds to the count that this returns, so that a command
/// can end in good order. One more than `most` kills a command that hangs.
const volatile sig_atomic_t *rk_catch_interrupts(int most);
