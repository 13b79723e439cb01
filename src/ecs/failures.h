#pragma once
#include <retick/base.h>

/// A system that fails this many runs in a row is disabled.
#define RK_FAILURES_TO_DISABLE 3
/// How many systems can be failing or disabled at once. Any more are only logged.
#define RK_MAX_FAILING_SYSTEMS 128

/// The systems whose last run failed. It lives in a page, so that every peer disables a system in the same tick.
typedef struct rk_failures {
    uint32_t count;
    uint64_t systems[RK_MAX_FAILING_SYSTEMS]; ///< The hashes of their names.
    uint8_t streaks[RK_MAX_FAILING_SYSTEMS];
} rk_failures;

/// How many runs in a row the system has failed.
uint32_t rk_failures_streak(const rk_failures *failures, uint64_t system);
/// Counts one run, and returns the streak.
uint32_t rk_failures_note(rk_failures *failures, uint64_t system, bool failed);
