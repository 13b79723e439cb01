#include "base/os/process.h"

#include "base/os/locale.h"
#include "base/os/random.h"
#include "base/os/windows/wide.h"
#include <bcrypt.h>
#include <locale.h>

// An exported game's manifest has the C library keep these in UTF-8.

const char *rk_environment(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

const char *const *rk_environment_list(void) {
    static const char *const none[] = {NULL};
    return _environ ? (const char *const *)_environ : none;
}

uint64_t rk_random_bits(void) {
    uint64_t bits = 0;
    BCryptGenRandom(NULL, (UCHAR *)&bits, sizeof bits, BCRYPT_USE_SYSTEM_PREFERRED_RNG);
    return bits;
}

// This C library has one locale for all threads. The engine never changes it, and a script that has is put right.
rk_locale rk_locale_enter(void) {
    if (strcmp(localeconv()->decimal_point, ".") != 0) {
        (void)setlocale(LC_NUMERIC, "C");
    }
    return (rk_locale){0};
}

void rk_locale_leave(rk_locale found) {
    (void)found;
}
