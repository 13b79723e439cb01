#pragma once
#include <retick/base.h>
#include <windows.h>

/// A timer that goes off after so long, to well within a millisecond. Close it after use. NULL if the system refuses.
HANDLE rk_timer_start(uint64_t duration_ns);
