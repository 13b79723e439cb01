#pragma once
#include <retick/base.h>

/// Nanoseconds from some fixed moment. Never goes back.
uint64_t rk_clock_ns(void);
void rk_sleep_ns(uint64_t duration);

#define RK_DATE_TEXT_SIZE 16
/// The present in UTC, as YYYYMMDD-HHMMSS.
void rk_clock_date(char text[RK_DATE_TEXT_SIZE]);

#define RK_TIMESTAMP_SIZE 32
/// The same to the millisecond, as RFC 3339 has it.
void rk_clock_timestamp(char text[RK_TIMESTAMP_SIZE]);
