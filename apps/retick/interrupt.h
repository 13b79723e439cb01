#pragma once
#include <signal.h>

/// From now on the first Ctrl+C, or the SIGTERM of a service manager, only sets the flag that this returns, so that a
/// command can end in good order. A second one kills a command that hangs.
const volatile sig_atomic_t *catch_interrupt(void);
