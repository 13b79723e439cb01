#pragma once
#include <retick/base.h>

/// For programmer errors only, and on in every build. Bad input never asserts.
#define RK_ASSERT(condition) (__builtin_expect(!!(condition), 1) ? (void)0 : rk_abort(__FILE__, __LINE__, #condition))

_Noreturn void rk_abort(const char *file, int line, const char *reason);
