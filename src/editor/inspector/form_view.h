#pragma once
#include "editor/inspector/inspector_view.h"

// The Inspector's fields for a panel of its own: those of one component or data document, whatever is selected.

typedef struct rk_form_desc {
    const rk_type *type; ///< One of the engine's, which outlast each build.
    void *user;
    /// Adds the cards. It is called again when the property editors change.
    void (*fill)(void *user, GtkWidget *form);
} rk_form_desc;

GtkWidget *rk_form_new(rk_editor *editor, const rk_form_desc *desc);
/// As `rk_field_card_new`.
GtkWidget *rk_form_add_card(GtkWidget *form, const char *title, const char *const *fields, GtkWidget *tools);
/// From now on it follows that entity, or for 0 that data document. `document` may be NULL.
void rk_form_aim(GtkWidget *form, rk_document *document, rk_handle entity);
