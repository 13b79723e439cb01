#pragma once

/// A thread's locale. A program that embeds the engine may have chosen one with a decimal comma.
typedef struct rk_locale {
    void *handle;
} rk_locale;

/// Gives this thread the "C" locale, and returns the one that it had.
rk_locale rk_locale_enter(void);
void rk_locale_leave(rk_locale found);
