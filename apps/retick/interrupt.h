#pragma once
#include <signal.h>

/// From now on the first Ctrl+C only sets the flag that this returns, so that a command can end in good order. A second
/// one kills a command that hangs.
const volatile sig_atomic_t *catch_interrupt(void);
/// The same, and for the SIGTERM with which a service manager stops a server.
const volatile sig_atomic_t *catch_interrupt_and_termination(void);
