#include "interrupt.h"

// The one mutable global: a signal handler can reach nothing else.
static volatile sig_atomic_t interrupted; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

static void on_interrupt(int number) {
    interrupted = 1;
    (void)signal(number, SIG_DFL);
}

const volatile sig_atomic_t *catch_interrupt(void) {
    (void)signal(SIGINT, on_interrupt);
    (void)signal(SIGTERM, on_interrupt);
    return &interrupted;
}
