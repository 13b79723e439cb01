#include "editor/core/editor.h"
#include "editor/widgets/parts.h"

typedef struct rk_widget_owners {
    rk_editor *editor;
    GHashTable *widgets;
} rk_widget_owners;

static void disown(GtkWidget *widget, rk_widget_owners *owners) {
    g_signal_handlers_disconnect_by_data(widget, owners);
    g_hash_table_remove(owners->widgets, widget);
    rk_events_drop_owner(owners->editor->events, widget);
    rk_tasks_drop_owner(owners->editor->tasks, widget);
}

const void *rk_widget_as_owner(GtkWidget *widget, rk_editor *editor) {
    rk_widget_owners *owners = RK_EDITOR_SERVICE(editor, rk_widget_owners);
    if (g_hash_table_add(owners->widgets, widget)) {
        g_signal_connect(widget, "destroy", G_CALLBACK(disown), owners);
    }
    return widget;
}

/// For a NULL `root`, all.
static void disown_within(rk_widget_owners *owners, GtkWidget *root) {
    g_autoptr(GList) widgets = g_hash_table_get_keys(owners->widgets);
    for (const GList *link = widgets; link != NULL; link = link->next) {
        GtkWidget *widget = link->data;
        if (g_hash_table_contains(owners->widgets, widget) &&
            (root == NULL || widget == root || gtk_widget_is_ancestor(widget, root))) {
            disown(widget, owners);
        }
    }
}

void rk_widget_disown(GtkWidget *root, rk_editor *editor) {
    disown_within(RK_EDITOR_SERVICE(editor, rk_widget_owners), root);
}

static void call_refresh(rk_any_handler *handler, void *user, const void *event, rk_delivery *delivery) {
    (void)event;
    (void)delivery;
    ((void (*)(void *))handler)(user);
}

void rk_widget_watch(GtkWidget *widget, rk_editor *editor, rk_event_type type, void (*refresh)(void *user),
                     void *user) {
    rk_events_subscribe(editor->events, type, call_refresh, (rk_any_handler *)refresh,
                        &(rk_subscription_desc){user, .owner = rk_widget_as_owner(widget, editor)});
}

void *rk_widget_alloc(GtkWidget *widget, size_t size) {
    GPtrArray *blocks = g_object_get_data(G_OBJECT(widget), "rk-state");
    if (blocks == NULL) {
        blocks = g_ptr_array_new_with_free_func(g_free);
        g_object_set_data_full(G_OBJECT(widget), "rk-state", blocks, (GDestroyNotify)g_ptr_array_unref);
    }
    void *block = g_malloc0(size);
    g_ptr_array_add(blocks, block);
    return block;
}

static void destroy_owners(void *instance) {
    rk_widget_owners *owners = instance;
    disown_within(owners, NULL);
    g_hash_table_unref(owners->widgets);
    free(owners);
}

void rk_editor_add_widget_owners(rk_editor *editor) {
    rk_widget_owners *owners = RK_NEW(rk_widget_owners, 1);
    *owners = (rk_widget_owners){editor, g_hash_table_new(NULL, NULL)};
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_widget_owners", owners, .destroy = destroy_owners});
}
