#include "host/crash/signals.h"

#include "base/os/interrupt.h"
#include "base/os/this_process.h"
#include "host/server/server.h"

const volatile sig_atomic_t *rk_heed_signals(const rk_run_options *run) {
    if (run->is_dedicated) {
        // Whoever asks for its metrics may hang up early.
        rk_this_process_survive_broken_pipes();
    }
    return rk_catch_interrupts(run->is_dedicated ? RK_SERVER_INTERRUPTS : 1);
}
