#pragma once
#include <retick/base.h>

// Apart from couch.h, so that scripts can take the couch as a service.

typedef struct couch couch;

/// Adds to the notes, with a space after it. So does each line that a tick logs.
void couch_note(couch *c, const char *format, ...) RK_PRINTF(2, 3);
