#include "base/text.h"
#include "editor/widgets/parts.h"
#include <math.h>
#include <retick/editor/undo.h>

#define FIELD_KEY "rk-number"

typedef struct number_field {
    rk_editor *editor;
    rk_number_field_desc desc;
    GtkWidget *box, *entry;
    double value, start, scrubbed, last_dx;
    bool is_mixed, is_scrubbing;
} number_field;

static void show(const number_field *field) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    const bool is_whole = field->value == round(field->value) && fabs(field->value) < 1e20;
    g_ascii_formatd(text, sizeof text, is_whole ? "%.0f" : "%.7g", field->value);
    rk_text_field_set(field->entry, field->is_mixed ? "" : text);
}

void rk_number_field_set(GtkWidget *field, double value, bool is_mixed) {
    number_field *state = g_object_get_data(G_OBJECT(field), FIELD_KEY);
    // Or a refresh would wipe out what is being typed.
    if (value != state->value || is_mixed != state->is_mixed) {
        state->value = value;
        state->is_mixed = is_mixed;
        show(state);
    }
}

static void change(number_field *field, double value) {
    const rk_number_field_desc *desc = &field->desc;
    value = desc->is_whole ? round(value) : value;
    value = desc->min != 0 || desc->max != 0 ? CLAMP(value, desc->min, desc->max) : value;
    const bool is_new = field->is_mixed || value != field->value;
    field->value = value;
    field->is_mixed = false;
    show(field);
    if (is_new) {
        desc->changed(desc->user, value);
    }
}

static void on_typed(void *user, const char *text) {
    g_autofree char *number = g_strstrip(g_strdelimit(g_strdup(text), ",", '.'));
    double value = 0;
    if (rk_parse_double(number, &value) && isfinite(value)) {
        change(user, value);
    } else {
        show(user);
    }
}

static void cancel_scrub(number_field *field) {
    if (field->is_scrubbing) {
        field->is_scrubbing = false;
        rk_number_field_set(field->box, field->start, field->is_mixed);
        rk_editor_cancel(field->editor);
    }
}

static gboolean on_key(number_field *field, guint key) {
    if (key == GDK_KEY_Up || key == GDK_KEY_Down) {
        change(field, field->value + (key == GDK_KEY_Up ? field->desc.step : -field->desc.step));
        return true;
    }
    const bool cancels = key == GDK_KEY_Escape && field->is_scrubbing;
    if (cancels) {
        cancel_scrub(field);
    }
    return cancels;
}

static void on_begin(number_field *field, double x, double y, GtkGesture *gesture) {
    const bool is_typing = gtk_widget_get_state_flags(field->entry) & GTK_STATE_FLAG_FOCUS_WITHIN;
    const bool is_on_text = gtk_widget_pick(field->box, x, y, GTK_PICK_DEFAULT) != field->box;
    field->last_dx = NAN;
    gtk_gesture_set_state(gesture, is_typing && is_on_text &&
                                           gtk_editable_get_selection_bounds(GTK_EDITABLE(field->entry), NULL, NULL)
                                       ? GTK_EVENT_SEQUENCE_DENIED
                                       : GTK_EVENT_SEQUENCE_CLAIMED);
}

static void on_update(number_field *field, double dx, double dy, GtkEventController *gesture) {
    (void)dy;
    if (isnan(field->last_dx) && fabs(dx) > 3) {
        // The focus brings Escape here, and has another field commit before the transaction.
        gtk_entry_grab_focus_without_selecting(GTK_ENTRY(field->entry));
        field->is_scrubbing = true;
        field->start = field->value;
        field->scrubbed = 0;
        field->last_dx = 0;
        rk_editor_begin(field->editor, field->desc.undo_label);
    }
    if (field->is_scrubbing) {
        const bool is_fine = gtk_event_controller_get_current_event_state(gesture) & GDK_SHIFT_MASK;
        field->scrubbed += (dx - field->last_dx) * (is_fine ? 1 : 10);
        field->last_dx = dx;
        change(field, field->start + round(field->scrubbed) * field->desc.step / 10);
    }
}

static void on_end(number_field *field, double dx, double dy, GtkGesture *gesture) {
    (void)dx;
    (void)dy;
    if (field->is_scrubbing) {
        field->is_scrubbing = false;
        rk_editor_commit(field->editor);
    } else if (isnan(field->last_dx) && gtk_gesture_get_sequence_state(gesture, NULL) != GTK_EVENT_SEQUENCE_DENIED) {
        gtk_widget_grab_focus(field->entry);
        gtk_editable_select_region(GTK_EDITABLE(field->entry), 0, -1);
    }
}

GtkWidget *rk_number_field_new(rk_editor *editor, const rk_number_field_desc *desc) {
    GtkWidget *box = rk_row_new(4, "number-field");
    number_field *field = RK_WIDGET_STATE(box, number_field);
    *field = (number_field){editor, *desc, box, rk_text_field_new(on_typed, field)};
    char *label = g_strdup(desc->undo_label != NULL ? desc->undo_label : "Change a number");
    g_object_set_data_full(G_OBJECT(box), "rk-undo-label", label, g_free);
    g_object_set_data(G_OBJECT(box), FIELD_KEY, field);
    field->desc.undo_label = label;
    field->desc.step = desc->step > 0 ? desc->step : 1;
    if (desc->prefix != NULL) {
        rk_box_add(box, gtk_label_new(desc->prefix));
    }
    gtk_entry_set_placeholder_text(GTK_ENTRY(rk_box_fill(box, field->entry)), "\u2014");
    if (desc->unit != NULL) {
        rk_box_add(box, gtk_label_new(desc->unit));
    }
    gtk_widget_set_cursor_from_name(box, "ew-resize");
    GtkEventController *drag = GTK_EVENT_CONTROLLER(gtk_gesture_drag_new());
    gtk_event_controller_set_propagation_phase(drag, GTK_PHASE_CAPTURE);
    g_object_connect(drag, "swapped-signal::drag-begin", on_begin, field, "swapped-signal::drag-update", on_update,
                     field, "swapped-signal::drag-end", on_end, field, NULL);
    gtk_widget_add_controller(box, drag);
    g_signal_connect_swapped(box, "unmap", G_CALLBACK(cancel_scrub), field);
    rk_widget_on_key(box, G_CALLBACK(on_key), field);
    show(field);
    return box;
}
