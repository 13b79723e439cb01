#include "base/check.h"

#include <stdio.h>
#include <stdlib.h>

_Noreturn void rk_abort(const char *file, int line, const char *reason) {
    fprintf(stderr, "%s:%d: Retick cannot go on, because this check failed: %s\n", file, line, reason);
    abort();
}
