#include "editor/assets/browser_view.h"

#include "base/hash.h"
#include "editor/assets/health.h"
#include <retick/requests.h>

static const struct {
    const char *title, *icon;
} ailments[] = {
    [RK_AILMENT_MISSING] = {"Missing", "dialog-error-symbolic"},
    [RK_AILMENT_BROKEN] = {"Broken", "dialog-error-symbolic"},
    [RK_AILMENT_META] = {"Metas", "dialog-warning-symbolic"},
    [RK_AILMENT_DUPLICATE] = {"Duplicate", "edit-copy-symbolic"},
    [RK_AILMENT_UNUSED] = {"Unused", "dialog-information-symbolic"},
};

#define INDEX_KEY "rk-index"

typedef struct health_view {
    rk_health *health;
    GtkWidget *list, *state;
    GtkWidget *filters[RK_COUNT(ailments)];
    GArray *shown;       ///< Indices of findings.
    uint64_t shown_hash; ///< Rows stay while it does, since a click may be under way in one.
} health_view;

static const rk_finding *finding_at(const health_view *view, size_t row) {
    return row < view->shown->len ? &view->health->findings.all.items[g_array_index(view->shown, size_t, row)] : NULL;
}

static void fix(const health_view *view, size_t row) {
    const rk_finding *finding = finding_at(view, row);
    rk_editor *editor = view->health->editor;
    rk_error err;
    if (finding == NULL) {
        return;
    }
    if (finding->ailment == RK_AILMENT_MISSING && finding->other == NULL) {
        rk_ask_for_replacement(editor, finding->path);
    } else if (!rk_finding_fix(editor, finding, &err)) {
        rk_editor_tell(editor, &err);
    }
}

static void on_fix(const health_view *view, GObject *button) {
    fix(view, GPOINTER_TO_UINT(g_object_get_data(button, INDEX_KEY)));
}

static void on_activate(const health_view *view, guint row) {
    rk_finding_show(view->health->editor, finding_at(view, row));
}

static gboolean on_key(const health_view *view, guint key, guint code, GdkModifierType held) {
    (void)code;
    const bool fixes = key == GDK_KEY_Return && (held & GDK_CONTROL_MASK);
    if (fixes) {
        fix(view, rk_list_selected(view->list));
    }
    return fixes;
}

static void setup_row(health_view *view, GtkListItem *item) {
    GtkWidget *row = rk_row_new(8, "finding");
    rk_box_add(row, gtk_image_new());
    g_object_set(rk_box_add(row, rk_label_new("", "dim-label")), "width-chars", 9, NULL);
    rk_box_add(row, rk_label_new("", NULL));
    rk_box_fill(row, rk_label_new("", "dim-label"));
    rk_box_add(row, rk_button_new("", G_CALLBACK(on_fix), view));
    gtk_list_item_set_child(item, row);
}

static void bind_row(const health_view *view, GtkListItem *item) {
    const rk_finding *finding = finding_at(view, gtk_list_item_get_position(item));
    const char *const texts[] = {ailments[finding->ailment].title, finding->path, finding->detail};
    GtkWidget *part = gtk_widget_get_first_child(gtk_list_item_get_child(item));
    gtk_image_set_from_icon_name(GTK_IMAGE(part), ailments[finding->ailment].icon);
    rk_widget_set_style(part, "error", finding->ailment <= RK_AILMENT_BROKEN);
    for (size_t i = 0; i < RK_COUNT(texts); i++) {
        part = gtk_widget_get_next_sibling(part);
        rk_label_set(part, texts[i]);
    }
    gtk_widget_set_tooltip_text(part, gtk_label_get_text(GTK_LABEL(part)));
    part = gtk_widget_get_next_sibling(part);
    gtk_button_set_label(GTK_BUTTON(part), rk_finding_fix_title(finding));
    g_object_set_data(G_OBJECT(part), INDEX_KEY, GUINT_TO_POINTER(gtk_list_item_get_position(item)));
}

static void renew_rows(const health_view *view) {
    const size_t selected = rk_list_selected(view->list);
    const bool had_focus = gtk_widget_get_focus_child(view->list) != NULL;
    rk_list_splice(view->list, 0, rk_list_count(view->list), view->shown->len);
    if (selected != GTK_INVALID_LIST_POSITION) {
        rk_list_select(view->list, MIN(selected, (size_t)view->shown->len - 1));
    }
    if (had_focus) {
        gtk_widget_grab_focus(view->list);
    }
}

static void refresh(void *user) {
    health_view *view = user;
    const rk_findings *findings = &view->health->findings;
    size_t counts[RK_COUNT(ailments)] = {0};
    uint64_t hash = 0;
    g_array_set_size(view->shown, 0);
    for (size_t i = 0; i < findings->all.count; i++) {
        const rk_finding *finding = &findings->all.items[i];
        counts[finding->ailment]++;
        if (gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(view->filters[finding->ailment]))) {
            g_array_append_val(view->shown, i);
            hash = rk_hash_strings(hash, RK_STRINGS(finding->path, finding->detail));
        }
    }
    if (hash != view->shown_hash) {
        view->shown_hash = hash;
        renew_rows(view);
    }
    for (size_t i = 0; i < RK_COUNT(ailments); i++) {
        g_autofree char *title = g_strdup_printf("%s %zu", ailments[i].title, counts[i]);
        gtk_button_set_label(GTK_BUTTON(view->filters[i]), title);
    }
    const char *verdict = findings->all.count == 0 ? "All is well" : "";
    rk_label_set(view->state, rk_health_is_settled(view->health) ? verdict : "Examining\u2026");
}

static void follow_showing(const health_view *view, GtkWidget *panel) {
    rk_health_watch(view->health, gtk_widget_get_mapped(panel));
}

static GtkWidget *create(rk_editor *editor, void *user) {
    (void)user;
    GtkWidget *panel = rk_column_new(0, NULL);
    health_view *view = RK_WIDGET_STATE(panel, health_view);
    *view = (health_view){RK_EDITOR_SERVICE(editor, rk_health), .shown = g_array_new(false, false, sizeof(size_t))};
    g_object_set_data_full(G_OBJECT(panel), "rk-shown", view->shown, (GDestroyNotify)g_array_unref);
    GtkWidget *tools = rk_box_add(panel, rk_row_new(2, "tool-row"));
    for (size_t i = 0; i < RK_COUNT(ailments); i++) {
        view->filters[i] = rk_box_add(tools, g_object_new(GTK_TYPE_TOGGLE_BUTTON, "active", true, NULL));
        gtk_widget_add_css_class(view->filters[i], "flat");
        g_signal_connect_swapped(view->filters[i], "toggled", G_CALLBACK(refresh), view);
    }
    view->state = rk_box_fill(tools, rk_label_new("", "panel-note"));
    view->list = rk_named(rk_list_new(G_CALLBACK(setup_row), G_CALLBACK(bind_row), view), "findings");
    rk_box_add(panel, rk_scroller_new(view->list));
    g_signal_connect_swapped(view->list, "activate", G_CALLBACK(on_activate), view);
    rk_widget_on_key(view->list, G_CALLBACK(on_key), view);
    g_signal_connect_data(panel, "map", G_CALLBACK(follow_showing), view, NULL, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_data(panel, "unmap", G_CALLBACK(follow_showing), view, NULL, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    RK_WIDGET_WATCH(panel, editor, rk_health_changed, refresh, view);
    refresh(view);
    return panel;
}

void rk_editor_add_health_panel(rk_editor *editor) {
    rk_editor_add_panel(editor, &(rk_panel_desc){"asset_health", NULL, "Asset Health", create, RK_DOCK_BOTTOM,
                                                 "rk-health-symbolic", .starts_closed = true});
}
