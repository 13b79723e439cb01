#pragma once
#include "base/memory.h"
#include <windows.h>

// Between the engine's UTF-8 and the system's UTF-16. `arena` owns each result.

wchar_t *rk_wide(rk_arena *arena, const char *text);
char *rk_narrow(rk_arena *arena, const wchar_t *text);
/// In the form that has no limit of 260 characters, where it needs that.
wchar_t *rk_wide_path(rk_arena *arena, const char *path);
/// With forward slashes, and without that form's prefix.
const char *rk_narrow_path(rk_arena *arena, const wchar_t *path);
/// Sets `errno` from the system's last error. Always returns false.
bool rk_fail_with_errno(void);
/// The system's words for its last error.
const char *rk_last_error_words(rk_arena *arena);
