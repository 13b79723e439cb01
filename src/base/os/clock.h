#pragma once
#include <retick/base.h>

/// Nanoseconds from some fixed moment. Never goes back.
uint64_t rk_clock_ns(void);
void rk_sleep_ns(uint64_t duration);
