#pragma once
#include <retick/editor/commands.h>
#include <retick/editor/panels.h>

// What the editor's own panels are made of. Each text is plain, and is copied. Each new widget is floating.

/// The project's window, as a parent for dialogs.
RK_API GtkWidget *rk_editor_window(const rk_editor *editor);

/// Returns `widget` as an `owner`: its subscriptions and background work end when it does, or its panel.
RK_API const void *rk_widget_as_owner(GtkWidget *widget, rk_editor *editor);
/// Calls an event's handler for as long as the widget lasts.
#define RK_WIDGET_SUBSCRIBE(widget, editor, type, handler, user_data)                                                  \
    RK_SUBSCRIBE(rk_editor_events(editor), type, handler, .user = (user_data),                                         \
                 .owner = rk_widget_as_owner((widget), (editor)))
/// The same for a `void refresh(void *user)`, which has no use for the event.
#define RK_WIDGET_WATCH(widget, editor, type, refresh, user)                                                           \
    rk_widget_watch((widget), (editor), RK_EVENT_TYPE(type), (refresh), (user))
RK_API void rk_widget_watch(GtkWidget *widget, rk_editor *editor, rk_event_type type, void (*refresh)(void *user),
                            void *user);

/// A zeroed `type` that is freed with the widget.
#define RK_WIDGET_STATE(widget, type) ((type *)rk_widget_alloc((widget), sizeof(type)))
RK_API void *rk_widget_alloc(GtkWidget *widget, size_t size);

/// While the focus is in it, only global commands' shortcuts work.
RK_API void rk_widget_keep_keys(GtkWidget *widget);

/// A label, and `field` beside it. `tooltip` may be NULL.
RK_API GtkWidget *rk_property_row_new(const char *label, const char *tooltip, GtkWidget *field);
/// A heading that folds `content` away. `tools`, which may be NULL, stands at its right.
RK_API GtkWidget *rk_section_new(const char *title, GtkWidget *content, GtkWidget *tools);

typedef struct rk_number_field_desc {
    void *user;
    void (*changed)(void *user, double value); ///< By the maker alone.
    const char *undo_label;                    ///< All that `changed` does during a drag is one step of this name.
    double min, max;                           ///< If both are 0 there are no limits.
    double step;                               ///< For each pixel of a drag, and each arrow key. 0 means 1.
    bool is_whole;
    const char *prefix, *unit; ///< Such as "x" and "px". Either may be NULL.
} rk_number_field_desc;

/// Dragging scrubs it, finely with Shift, and a click or Tab lets the maker type. Escape takes either back.
RK_API GtkWidget *rk_number_field_new(rk_editor *editor, const rk_number_field_desc *desc);
/// A mixed one shows a dash, and a drag starts from `value`.
RK_API void rk_number_field_set(GtkWidget *field, double value, bool is_mixed);

/// A GtkEntry that tells of a changed text on Enter, or when the focus leaves. Set it with `rk_text_field_set`.
RK_API GtkWidget *rk_text_field_new(void (*changed)(void *user, const char *text), void *user);
RK_API void rk_text_field_set(GtkWidget *field, const char *text);

/// Opens a popover at `anchor`, which searches what `source` lists, as the palette does. `source` is copied.
RK_API void rk_picker_show(GtkWidget *anchor, rk_editor *editor, const rk_palette_provider_desc *source);
