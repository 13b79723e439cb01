#pragma once
#include "editor/widgets/parts.h"

#define RK_NO_CHOICE SIZE_MAX

/// Buttons that wrap, of which one may be marked. `chosen` gets the place of the one that is clicked.
GtkWidget *rk_choices_new(void (*chosen)(void *user, size_t index), void *user);
/// `picture` stands over the title, and may be NULL.
void rk_choices_add(GtkWidget *choices, const char *title, GtkWidget *picture);
void rk_choices_clear(GtkWidget *choices);
void rk_choices_mark(GtkWidget *choices, size_t index);

/// A label that wraps.
GtkWidget *rk_note_new(const char *text, const char *style);
