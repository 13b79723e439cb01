#include "base/os/locale.h"

#include "base/check.h"
#include <locale.h>

rk_locale rk_locale_enter(void) {
    // The C library has this one built in, so asking for it costs next to nothing.
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    RK_ASSERT(plain);
    return (rk_locale){uselocale(plain)};
}

void rk_locale_leave(rk_locale found) {
    freelocale(uselocale(found.handle));
}
