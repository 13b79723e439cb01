// Each component has one section, which is kept for the next entity that has it.
#include "editor/inspector/inspector_view.h"

#include "editor/assets/assets.h"
#include "editor/core/extensions.h"
#include "editor/project/edit_game.h"
#include "editor/shell/shell.h"

#define ASSET_KEY "rk-asset"

typedef struct inspector_view {
    rk_inspection *inspection;
    GtkWidget *panel, *heading, *sections, *add;
    GtkWidget *asset; ///< Holds what an asset inspector has made.
    guint tick;
    bool has_old_sections; ///< Their editors have changed while they were being shown.
} inspector_view;

void rk_panel_commit_typing(GtkWidget *panel) {
    GtkRoot *root = gtk_widget_get_root(panel);
    GtkWidget *focus = root != NULL ? gtk_root_get_focus(root) : NULL;
    if (focus != NULL && gtk_widget_is_ancestor(focus, panel)) {
        rk_widget_commit_typing(focus);
    }
}

static GtkWidget *section_for(const inspector_view *view, const char *name) {
    for (GtkWidget *at = gtk_widget_get_first_child(view->sections); at != NULL; at = gtk_widget_get_next_sibling(at)) {
        if (strcmp(gtk_widget_get_name(at), name) == 0) {
            return at;
        }
    }
    const rk_type *type = rk_editor_find_type(view->inspection->editor, name);
    return rk_box_add(view->sections, rk_group_section_new(view->inspection, view->panel, name, type));
}

static void show_sections(const inspector_view *view) {
    const rk_inspection *inspection = view->inspection;
    GtkWidget *previous = NULL;
    for (size_t i = 0; i < inspection->groups.count; i++) {
        GtkWidget *section = section_for(view, inspection->groups.items[i].name);
        if (gtk_widget_get_prev_sibling(section) != previous) {
            gtk_box_reorder_child_after(GTK_BOX(view->sections), section, previous);
        }
        rk_group_section_show(section);
        gtk_widget_set_visible(section, true);
        previous = section;
    }
    GtkWidget *rest =
        previous != NULL ? gtk_widget_get_next_sibling(previous) : gtk_widget_get_first_child(view->sections);
    for (; rest != NULL; rest = gtk_widget_get_next_sibling(rest)) {
        gtk_widget_set_visible(rest, false);
    }
}

static void drop_asset(const inspector_view *view) {
    rk_widget_disown(view->asset, view->inspection->editor);
    rk_box_clear(view->asset);
    g_object_set_data(G_OBJECT(view->asset), ASSET_KEY, NULL);
}

static void show_asset(const inspector_view *view) {
    const rk_inspection *inspection = view->inspection;
    const char *wanted = inspection->subject == RK_SUBJECT_ASSET ? inspection->asset : NULL;
    if (g_strcmp0(wanted, g_object_get_data(G_OBJECT(view->asset), ASSET_KEY)) == 0) {
        return;
    }
    drop_asset(view);
    g_object_set_data_full(G_OBJECT(view->asset), ASSET_KEY, g_strdup(wanted), g_free);
    g_autofree char *path = g_strconcat("assets/", wanted, NULL);
    GtkWidget *widget = wanted != NULL ? rk_asset_inspector_create(inspection->editor, path) : NULL;
    if (widget != NULL) {
        rk_box_add(view->asset, widget);
    }
}

static void drop_sections(inspector_view *view) {
    rk_panel_commit_typing(view->panel);
    rk_widget_disown(view->sections, view->inspection->editor);
    rk_box_clear(view->sections);
    drop_asset(view);
    view->has_old_sections = false;
}

static gboolean refresh(GtkWidget *panel, GdkFrameClock *clock, void *user) {
    (void)panel;
    (void)clock;
    inspector_view *view = user;
    rk_inspection *inspection = view->inspection;
    if (inspection->has_other_subject) {
        rk_panel_commit_typing(view->panel);
    }
    if (view->has_old_sections) {
        drop_sections(view);
    }
    rk_inspection_update(inspection);
    inspection->is_showing = true;
    rk_inspector_heading_show(view->heading);
    show_sections(view);
    show_asset(view);
    inspection->is_showing = false;
    gtk_widget_set_visible(view->add, rk_inspection_can_add(inspection));
    rk_label_set(gtk_button_get_child(GTK_BUTTON(view->add)),
                 inspection->subject == RK_SUBJECT_RESOURCES ? "Add Resource" : "Add Component");
    view->tick = view->has_old_sections ? view->tick : 0;
    return view->has_old_sections;
}

static void schedule(void *user) {
    inspector_view *view = user;
    rk_widget_schedule(view->panel, &view->tick, refresh, view);
}

/// At once if it can be, since the types or the code that they use are about to go.
static void start_afresh(void *user) {
    inspector_view *view = user;
    view->has_old_sections = true;
    if (!view->inspection->is_showing) {
        drop_sections(view);
    }
    schedule(view);
}

static void follow_extensions(void *user, const rk_extensions_changed *event, rk_delivery *delivery) {
    (void)delivery;
    if (strcmp(event->point, "rk_property_editor_desc") == 0 || strcmp(event->point, "rk_asset_inspector_desc") == 0) {
        start_afresh(user);
    }
}

static void act(rk_inspection *inspection, GVariant *target) {
    guint action = 0;
    g_autofree char *path = NULL;
    g_variant_get(target, "(us)", &action, &path);
    rk_inspection_act(inspection, action, path);
}

void rk_panel_add_field_action(GtkWidget *panel, rk_inspection *inspection) {
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_autoptr(GSimpleAction) action = g_simple_action_new("do", G_VARIANT_TYPE("(us)"));
    g_signal_connect_swapped(action, "activate", G_CALLBACK(act), inspection);
    g_action_map_add_action(G_ACTION_MAP(actions), G_ACTION(action));
    gtk_widget_insert_action_group(panel, "field", G_ACTION_GROUP(actions));
}

static void show_additions(const inspector_view *view) {
    const rk_palette_provider_desc additions = rk_inspection_additions(view->inspection);
    rk_picker_show(view->add, view->inspection->editor, &additions);
}

static void on_map(inspector_view *view) {
    rk_live_want_values(view->inspection->live, true);
    schedule(view);
}

static void on_unmap(const inspector_view *view) {
    rk_live_want_values(view->inspection->live, false);
}

static GtkWidget *create(rk_editor *editor, void *user) {
    (void)user;
    GtkWidget *panel = rk_column_new(0, "inspector");
    inspector_view *view = RK_WIDGET_STATE(panel, inspector_view);
    *view = (inspector_view){RK_EDITOR_SERVICE(editor, rk_inspection), panel};
    view->heading = rk_box_add(panel, rk_inspector_heading_new(view->inspection));
    GtkWidget *page = rk_column_new(0, NULL);
    view->asset = rk_box_add(page, rk_column_new(0, NULL));
    view->sections = rk_box_add(page, rk_column_new(0, NULL));
    view->add = rk_box_add(page, rk_button_new("Add Component", G_CALLBACK(show_additions), view));
    gtk_widget_add_css_class(view->add, "add-component");
    rk_box_add(panel, rk_scroller_new(page));
    rk_panel_add_field_action(panel, view->inspection);

    g_signal_connect_swapped(panel, "map", G_CALLBACK(on_map), view);
    g_signal_connect_swapped(panel, "unmap", G_CALLBACK(on_unmap), view);
    RK_WIDGET_WATCH(panel, editor, rk_inspection_outdated, schedule, view);
    RK_WIDGET_WATCH(panel, editor, rk_edit_game_replacing, start_afresh, view);
    RK_WIDGET_WATCH(panel, editor, rk_edit_game_replaced, start_afresh, view);
    RK_WIDGET_SUBSCRIBE(panel, editor, rk_extensions_changed, follow_extensions, view);
    return panel;
}

static bool can_add(rk_editor *editor, void *user) {
    (void)user;
    size_t count = 0;
    rk_selected_entities(rk_editor_active_document(editor), &count);
    const rk_live *live = RK_EDITOR_SERVICE(editor, rk_live);
    return live->is_active ? live->can_edit && live->selection.count > 0 : count > 0;
}

static void add_from_keys(rk_editor *editor, void *user) {
    (void)user;
    rk_editor_show_panel(editor, "inspector", false);
    rk_inspection *inspection = RK_EDITOR_SERVICE(editor, rk_inspection);
    rk_inspection_update(inspection);
    const rk_palette_provider_desc additions = rk_inspection_additions(inspection);
    rk_picker_show(RK_EDITOR_SERVICE(editor, rk_shell)->palette_anchor, editor, &additions);
}

void rk_editor_add_inspector_view(rk_editor *editor) {
    rk_editor_add_property_editors(editor);
    rk_editor_add_panel(editor, &(rk_panel_desc){"inspector", NULL, "Inspector", create, RK_DOCK_RIGHT,
                                                 "document-properties-symbolic"});
    rk_editor_add_command(editor,
                          &(rk_editor_command_desc){"entity.add_component", NULL, "Add Component\u2026", add_from_keys,
                                                    "Entity", 10, "Ctrl+Shift+A", .is_enabled = can_add});
}
