#include "editor/commands/commands_view.h"

#include "editor/commands/commands.h"
#include "editor/widgets/parts.h"

#define KEEPS_KEYS "keeps-keys"

static const struct {
    GdkModifierType mask;
    const char *name;
} modifiers[] = {
    {GDK_CONTROL_MASK, "Ctrl"}, {GDK_ALT_MASK, "Alt"}, {GDK_SHIFT_MASK, "Shift"}, {GDK_SUPER_MASK, "Super"}};

char *rk_shortcut_of_event(GtkEventController *controller) {
    GdkEvent *event = gtk_event_controller_get_current_event(controller);
    guint key = gdk_key_event_get_keyval(event);
    if (gdk_key_event_is_modifier(event) || (key >= GDK_KEY_Shift_L && key <= GDK_KEY_Hyper_R)) {
        return NULL;
    }
    // Without Shift, and in the first layout where the present one has no Latin letters.
    const int layout = gdk_keyval_to_unicode(key) > 0xff ? 0 : (int)gdk_key_event_get_layout(event);
    gdk_display_translate_key(gdk_event_get_display(event), gdk_key_event_get_keycode(event), 0, layout, &key, NULL,
                              NULL, NULL);
    const char *name = gdk_keyval_name(gdk_keyval_to_upper(key));
    if (name == NULL) {
        return NULL;
    }
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < RK_COUNT(modifiers); i++) {
        if (gdk_event_get_modifier_state(event) & modifiers[i].mask) {
            g_string_append_printf(text, "%s+", modifiers[i].name);
        }
    }
    g_string_append(text, name);
    return g_string_free(text, false);
}

static bool parse_first(const char *shortcuts, guint *key, GdkModifierType *mask) {
    g_autofree char *first = g_strndup(shortcuts, strcspn(shortcuts, " "));
    g_auto(GStrv) parts = g_strsplit(first, "+", -1);
    *key = GDK_KEY_VoidSymbol;
    *mask = 0;
    for (char **part = parts; *part != NULL; part++) {
        for (size_t i = 0; i < RK_COUNT(modifiers); i++) {
            *mask |= g_ascii_strcasecmp(*part, modifiers[i].name) == 0 ? modifiers[i].mask : 0;
        }
        *key = gdk_keyval_from_name(*part);
    }
    return *key != GDK_KEY_VoidSymbol;
}

char *rk_shortcut_accelerator(const char *shortcuts) {
    guint key = 0;
    GdkModifierType mask = 0;
    return parse_first(shortcuts, &key, &mask) ? gtk_accelerator_name(key, mask) : NULL;
}

char *rk_shortcut_label(const char *shortcuts) {
    guint key = 0;
    GdkModifierType mask = 0;
    return parse_first(shortcuts, &key, &mask) ? gtk_accelerator_get_label(key, mask) : g_strdup("");
}

void rk_widget_keep_keys(GtkWidget *widget) {
    gtk_widget_add_css_class(widget, KEEPS_KEYS);
}

static bool keeps_keys(GtkWidget *widget) {
    while (widget != NULL && !gtk_widget_has_css_class(widget, KEEPS_KEYS)) {
        widget = gtk_widget_get_parent(widget);
    }
    return widget != NULL;
}

static gboolean on_key(GtkEventController *controller, guint key, guint code, GdkModifierType held, rk_editor *editor) {
    (void)code;
    GtkWidget *focus = gtk_root_get_focus(GTK_ROOT(gtk_event_controller_get_widget(controller)));
    const bool is_function_key = key >= GDK_KEY_F1 && key <= GDK_KEY_F35;
    const bool is_plain = !is_function_key && !(held & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK));
    const bool is_typing = GTK_IS_TEXT(focus) || GTK_IS_TEXT_VIEW(focus);
    const bool is_early = gtk_event_controller_get_propagation_phase(controller) == GTK_PHASE_CAPTURE;
    // GtkPaned would take F6 and F8.
    const bool is_due = is_early == (is_function_key || keeps_keys(focus));
    g_autofree char *shortcut = is_due && !(is_typing && is_plain) ? rk_shortcut_of_event(controller) : NULL;
    // GTK 4.8 passes this on even after a field has selected its text.
    if (is_typing && g_strcmp0(shortcut, "Ctrl+A") == 0) {
        return false;
    }
    if (shortcut != NULL && is_typing) {
        rk_widget_commit_typing(focus);
    }
    return shortcut != NULL && rk_editor_press_shortcut(editor, shortcut, keeps_keys(focus));
}

void rk_window_add_shortcuts(GtkWidget *window, rk_editor *editor) {
    static const GtkPropagationPhase phases[] = {GTK_PHASE_CAPTURE, GTK_PHASE_BUBBLE};
    for (size_t i = 0; i < RK_COUNT(phases); i++) {
        GtkEventController *keys = gtk_event_controller_key_new();
        gtk_event_controller_set_propagation_phase(keys, phases[i]);
        g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key), editor);
        gtk_widget_add_controller(window, keys);
    }
}
