#pragma once
#include "base/os/fault.h"

/// Notes where the main thread is, and each other that is not waiting, but for the caller.
void rk_sample_threads(rk_fault *fault, uint32_t main_thread);
