#pragma once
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
