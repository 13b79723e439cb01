#include "base/os/interrupt.h"

#include <stddef.h>

// The one mutable global: a signal handler can reach nothing else.
static volatile struct {
    sig_atomic_t count, most;
} interrupts; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

static void on_interrupt(int number) {
    interrupts.count++;
    if (interrupts.count >= interrupts.most) {
        (void)signal(number, SIG_DFL);
    }
}

const volatile sig_atomic_t *rk_catch_interrupts(int most) {
    const struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = SA_RESTART};
    interrupts.most = most;
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    return &interrupts.count;
}
