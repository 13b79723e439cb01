// Only the lines that fit have widgets, so the panel costs the same for any number of entities.
#include "editor/hierarchy/hierarchy_view.h"

#include "base/text.h"
#include "editor/commands/commands_view.h"
#include "editor/core/extensions.h"
#include "editor/scenes/edits.h"
#include "editor/viewport/asset_drop.h"
#include "editor/widgets/context_menu.h"
#include <math.h>
#include <retick/requests.h>

enum { DRAG_THRESHOLD = 6, ROWS_PER_NOTCH = 3 };

typedef struct hierarchy_view {
    rk_editor *editor;
    GtkWidget *panel, *search, *area, *column, *scrollbar, *note, *name_entry;
    GtkAdjustment *scroll; ///< In rows.
    GArray *lines;
    int line_height;
    guint tick;
    rk_handle renamed;       ///< 0 unless `name_entry` shows.
    uint64_t pressed;        ///< The key of the row that may be dragged, or 0.
    bool narrows_on_release; ///< A press on a selected row leaves the others selected, in case it starts a drag.
    bool is_dragging;
    double drop_y;
} hierarchy_view;

static size_t first_row(const hierarchy_view *view) {
    return (size_t)lround(gtk_adjustment_get_value(view->scroll));
}

static size_t row_at(const hierarchy_view *view, double y) {
    return first_row(view) + (size_t)(MAX(y, 0) / view->line_height);
}

static rk_drop_place place_at(const hierarchy_view *view, double y) {
    const double share = fmod(MAX(y, 0), view->line_height) / view->line_height;
    if (share < 0.25) {
        return RK_DROP_BEFORE;
    }
    return share > 0.75 ? RK_DROP_AFTER : RK_DROP_INTO;
}

/// NULL if the row is not on the screen.
static const rk_tree_line *line_of(const hierarchy_view *view, size_t row) {
    const size_t index = row - first_row(view);
    return row != RK_NO_ROW && index < view->lines->len ? &g_array_index(view->lines, rk_tree_line, index) : NULL;
}

static void end_renaming(hierarchy_view *view, bool keeps) {
    const rk_handle entity = view->renamed;
    if (entity == 0) {
        return;
    }
    view->renamed = 0;
    rk_document *document = rk_editor_edited_document(view->editor);
    rk_error err;
    if (keeps && document != NULL &&
        !rk_outline_rename(document, entity, gtk_editable_get_text(GTK_EDITABLE(view->name_entry)), &err)) {
        rk_editor_tell(view->editor, &err);
    }
}

static void start_renaming(hierarchy_view *view, const rk_entity_tree *tree) {
    const size_t row = rk_tree_row_of(tree, tree->cursor);
    if (line_of(view, row) == NULL || tree->document == NULL) {
        return;
    }
    g_object_set(view->name_entry, "visible", true, "margin-top", (int)(row - first_row(view)) * view->line_height,
                 "margin-start", gtk_widget_get_margin_start(line_of(view, row)->fold) + 34, NULL);
    const char *name = rk_outline_name(tree->document, tree->cursor);
    gtk_editable_set_text(GTK_EDITABLE(view->name_entry), name != NULL ? name : "");
    gtk_widget_grab_focus(view->name_entry);
    view->renamed = tree->cursor;
}

static void fit_lines(hierarchy_view *view, rk_entity_tree *tree) {
    const int height = gtk_widget_get_height(view->area);
    GtkWidget *first = gtk_widget_get_first_child(view->column);
    if (first != NULL && gtk_widget_get_allocated_height(first) > 0) {
        view->line_height = gtk_widget_get_allocated_height(first);
    }
    while ((int)view->lines->len * view->line_height <= height) {
        const rk_tree_line line = rk_tree_line_new();
        rk_box_add(view->column, line.box);
        g_array_append_val(view->lines, line);
    }
    const int page = MAX(height / view->line_height, 1);
    // A spare row at the end is where the maker clicks to select nothing, or drops to leave every parent.
    const double total = (double)tree->rows.count + 1;
    gtk_adjustment_configure(view->scroll, gtk_adjustment_get_value(view->scroll), 0, total, 1, page, page);
    gtk_widget_set_visible(view->scrollbar, total > page);
    const size_t cursor = tree->wants_scrolling ? rk_tree_row_of(tree, tree->cursor) : RK_NO_ROW;
    if (cursor != RK_NO_ROW) {
        gtk_adjustment_clamp_page(view->scroll, (double)cursor, (double)cursor + 1);
    }
    tree->wants_scrolling &= height == 0;
}

static void show_note(const hierarchy_view *view, const rk_entity_tree *tree) {
    g_autofree char *text = NULL;
    if (tree->live->is_active) {
        text = g_strdup_printf("Playing: %u %s", tree->live->total, tree->live->total == 1 ? "entity" : "entities");
    } else if (tree->document == NULL) {
        text = g_strdup("No scene is open");
    } else if (tree->rows.count == 0) {
        text = g_strdup(tree->query[0] != '\0' ? "Nothing matches" : "Add an entity with +");
    }
    rk_label_set(view->note, text);
    gtk_widget_set_visible(view->note, text != NULL);
}

static gboolean refresh(GtkWidget *panel, GdkFrameClock *clock, void *user) {
    (void)panel;
    (void)clock;
    static const char *const drop_styles[] = {"drop-before", "drop-into", "drop-after"};
    hierarchy_view *view = user;
    rk_entity_tree *tree = rk_editor_tree(view->editor);
    fit_lines(view, tree);
    for (guint i = 0; i < view->lines->len; i++) {
        const rk_tree_line *line = &g_array_index(view->lines, rk_tree_line, i);
        const size_t row = first_row(view) + i;
        gtk_widget_set_visible(line->box, row < tree->rows.count);
        if (row < tree->rows.count) {
            rk_tree_line_show(line, tree, &tree->rows.items[row]);
        }
        const bool is_target = view->is_dragging && row == row_at(view, view->drop_y);
        for (rk_drop_place place = 0; place < RK_COUNT(drop_styles); place++) {
            rk_widget_set_style(line->box, drop_styles[place], is_target && place == place_at(view, view->drop_y));
        }
    }
    show_note(view, tree);
    if (tree->wants_renaming && !tree->wants_scrolling) {
        tree->wants_renaming = false;
        start_renaming(view, tree);
    }
    if (view->renamed == 0 && gtk_widget_get_visible(view->name_entry)) {
        if (gtk_widget_get_focus_child(view->area) == view->name_entry) {
            gtk_widget_grab_focus(view->area);
        }
        gtk_widget_set_visible(view->name_entry, false);
    }
    view->tick = 0;
    return G_SOURCE_REMOVE;
}

static void schedule(void *user) {
    hierarchy_view *view = user;
    rk_widget_schedule(view->panel, &view->tick, refresh, view);
}

static void keep_name(hierarchy_view *view) {
    end_renaming(view, true);
    schedule(view);
}

static void enter_name(hierarchy_view *view) {
    keep_name(view);
    gtk_widget_grab_focus(view->area);
}

static void drop_name(void *user) {
    end_renaming(user, false);
    schedule(user);
}

static void append_commands(GMenu *menu, rk_editor *editor, const char *const *ids) {
    g_autoptr(GMenu) section = g_menu_new();
    for (; *ids != NULL; ids++) {
        rk_menu_append_command(section, editor, *ids);
    }
    g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
}

static GMenu *menu_of(rk_editor *editor, const char *name) {
    GMenu *menu = g_menu_new();
    RK_EACH_EXTENSION(editor, rk_editor_command_desc, command) {
        if (g_strcmp0(command->menu, name) == 0) {
            rk_menu_append_command(menu, editor, command->id);
        }
    }
    return menu;
}

static void show_menu(const hierarchy_view *view, double x, double y) {
    g_autoptr(GMenu) menu = g_menu_new();
    g_autoptr(GMenu) templates = menu_of(view->editor, "Entity/Create");
    g_autoptr(GMenu) prefabs = menu_of(view->editor, "Entity/Prefab");
    g_menu_append_submenu(menu, "Create", G_MENU_MODEL(templates));
    g_menu_append_submenu(menu, "Prefab", G_MENU_MODEL(prefabs));
    append_commands(menu, view->editor, RK_STRINGS("edit.cut", "edit.copy", "edit.paste"));
    append_commands(menu, view->editor, RK_STRINGS("entity.rename", "edit.duplicate", "edit.delete"));
    append_commands(menu, view->editor, RK_STRINGS("entity.active", "entity.hidden", "entity.locked"));
    gtk_widget_translate_coordinates(view->area, view->panel, x, y, &x, &y);
    rk_context_menu_show(view->panel, menu, x, y);
}

static void show_templates(const hierarchy_view *view, GtkWidget *button) {
    g_autoptr(GMenu) menu = menu_of(view->editor, "Entity/Create");
    append_commands(menu, view->editor, RK_STRINGS("prefab.instantiate"));
    double x = 0;
    double y = 0;
    gtk_widget_translate_coordinates(button, view->panel, 0, gtk_widget_get_height(button), &x, &y);
    rk_context_menu_show(view->panel, menu, x, y);
}

/// Returns whether `hit` is one of the line's controls.
static bool press_control(const rk_tree_line *line, rk_entity_tree *tree, rk_tree_row row, const GtkWidget *hit) {
    if (hit == line->fold && row.has_children) {
        rk_tree_fold(tree, row.key, !row.is_open);
        return true;
    }
    for (rk_tree_switch i = 0; i < RK_SWITCH_COUNT && tree->document != NULL; i++) {
        if (hit == line->switches[i]) {
            rk_tree_flip(tree->document, row.key, i);
            return true;
        }
    }
    return false;
}

static rk_tree_pick pick_of(GtkEventController *controller) {
    const GdkModifierType held = gtk_event_controller_get_current_event_state(controller);
    if (held & GDK_SHIFT_MASK) {
        return RK_PICK_RANGE;
    }
    return held & GDK_CONTROL_MASK ? RK_PICK_TOGGLE : RK_PICK_ONLY;
}

static void on_press(hierarchy_view *view, int presses, double x, double y, GtkGestureSingle *gesture) {
    GtkWidget *hit = gtk_widget_pick(view->area, x, y, GTK_PICK_DEFAULT);
    view->pressed = 0;
    if (hit == NULL || hit == view->name_entry || gtk_widget_is_ancestor(hit, view->name_entry)) {
        return;
    }
    gtk_widget_grab_focus(view->area);
    rk_entity_tree *tree = rk_editor_tree(view->editor);
    const size_t index = row_at(view, y);
    const rk_tree_row row = index < tree->rows.count ? tree->rows.items[index] : (rk_tree_row){0};
    const bool is_selected = row.key != 0 && rk_tree_is_selected(tree, row.key);
    const rk_tree_pick pick = pick_of(GTK_EVENT_CONTROLLER(gesture));
    if (gtk_gesture_single_get_current_button(gesture) == GDK_BUTTON_SECONDARY) {
        if (!is_selected) {
            rk_tree_pick_row(tree, index, RK_PICK_ONLY);
        }
        show_menu(view, x, y);
        gtk_event_controller_reset(GTK_EVENT_CONTROLLER(gesture));
    } else if (row.key != 0 && line_of(view, index) != NULL && press_control(line_of(view, index), tree, row, hit)) {
        schedule(view);
    } else {
        view->pressed = row.key;
        view->narrows_on_release = is_selected && pick == RK_PICK_ONLY;
        if (!view->narrows_on_release) {
            rk_tree_pick_row(tree, index, pick);
        } else if (presses == 2) {
            rk_editor_run_command(view->editor, "entity.rename");
        }
    }
}

static void on_drag(hierarchy_view *view, double dx, double dy, GtkGestureDrag *gesture) {
    view->is_dragging |= view->pressed != 0 && hypot(dx, dy) > DRAG_THRESHOLD;
    view->is_dragging &= rk_editor_edited_document(view->editor) != NULL;
    if (view->is_dragging) {
        gtk_gesture_drag_get_start_point(gesture, NULL, &view->drop_y);
        view->drop_y += dy;
        const int beyond = (view->drop_y > gtk_widget_get_height(view->area)) - (view->drop_y < 0);
        gtk_adjustment_set_value(view->scroll, gtk_adjustment_get_value(view->scroll) + beyond);
        schedule(view);
    }
}

static void on_release(hierarchy_view *view, double dx, double dy, GtkGestureDrag *gesture) {
    rk_entity_tree *tree = rk_editor_tree(view->editor);
    double x = 0;
    double y = 0;
    gtk_gesture_drag_get_start_point(gesture, &x, &y);
    rk_error err;
    if (!view->is_dragging && view->pressed != 0 && view->narrows_on_release) {
        rk_tree_pick_row(tree, rk_tree_row_of(tree, view->pressed), RK_PICK_ONLY);
    } else if (view->is_dragging && tree->document != NULL && gtk_widget_contains(view->area, x + dx, y + dy) &&
               !rk_tree_drop(tree, row_at(view, y + dy), place_at(view, y + dy), &err)) {
        rk_editor_tell(view->editor, &err);
    }
    view->pressed = 0;
    view->is_dragging = false;
    schedule(view);
}

static gboolean on_assets(const hierarchy_view *view, const GValue *value, double x, double y) {
    (void)x;
    const rk_entity_tree *tree = rk_editor_tree(view->editor);
    if (tree->document == NULL || g_value_get_string(value) == NULL) {
        return false;
    }
    const rk_handle parent = row_at(view, y) < tree->rows.count ? tree->rows.items[row_at(view, y)].key : 0;
    const rk_vec2 position = rk_outline_world_pose(rk_outline_find(tree->document, parent)).position;
    rk_error err;
    return rk_drop_assets(tree->document, g_value_get_string(value), parent, position, &err) ||
           rk_editor_tell(view->editor, &err);
}

static gboolean on_scroll(hierarchy_view *view, double dx, double dy) {
    (void)dx;
    keep_name(view);
    gtk_adjustment_set_value(view->scroll, gtk_adjustment_get_value(view->scroll) + dy * ROWS_PER_NOTCH);
    return true;
}

static ptrdiff_t rows_for(const hierarchy_view *view, guint key) {
    const ptrdiff_t page = (ptrdiff_t)gtk_adjustment_get_page_size(view->scroll);
    const struct {
        guint up, down;
        ptrdiff_t rows;
    } moves[] = {{GDK_KEY_Up, GDK_KEY_Down, 1},
                 {GDK_KEY_Page_Up, GDK_KEY_Page_Down, page},
                 {GDK_KEY_Home, GDK_KEY_End, INT32_MAX}};
    for (size_t i = 0; i < RK_COUNT(moves); i++) {
        if (key == moves[i].up || key == moves[i].down) {
            return key == moves[i].up ? -moves[i].rows : moves[i].rows;
        }
    }
    return 0;
}

static gboolean on_key(hierarchy_view *view, guint key, guint code, GdkModifierType held, GtkEventController *keys) {
    (void)code;
    rk_entity_tree *tree = rk_editor_tree(view->editor);
    if (key == GDK_KEY_Escape) {
        if (view->renamed == 0 && !view->is_dragging) {
            rk_tree_select(tree, NULL, 0);
        }
        view->pressed = 0;
        view->is_dragging = false;
        drop_name(view);
    } else if (view->renamed != 0 || (held & (GDK_CONTROL_MASK | GDK_ALT_MASK))) {
        return false;
    } else if (rows_for(view, key) != 0) {
        rk_tree_step(tree, rows_for(view, key), pick_of(keys));
    } else if (key == GDK_KEY_Left || key == GDK_KEY_Right) {
        rk_tree_step_sideways(tree, key == GDK_KEY_Right);
    } else if (rk_key_asks_for_menu(keys, key)) {
        const size_t row = rk_tree_row_of(tree, tree->cursor);
        show_menu(view, 40, line_of(view, row) != NULL ? (double)(row - first_row(view) + 1) * view->line_height : 0);
    } else {
        return key == GDK_KEY_Return && rk_editor_run_command(view->editor, "entity.rename");
    }
    return true;
}

static void on_search(const hierarchy_view *view) {
    rk_tree_filter(rk_editor_tree(view->editor), gtk_editable_get_text(GTK_EDITABLE(view->search)));
}

static gboolean on_search_key(const hierarchy_view *view, guint key) {
    if (key == GDK_KEY_Escape) {
        gtk_editable_set_text(GTK_EDITABLE(view->search), "");
    } else if (key == GDK_KEY_Down || key == GDK_KEY_Return) {
        rk_entity_tree *tree = rk_editor_tree(view->editor);
        size_t row = 0;
        while (row < tree->rows.count && !tree->rows.items[row].is_match) {
            row++;
        }
        rk_tree_pick_row(tree, row, RK_PICK_ONLY);
    } else {
        return false;
    }
    gtk_widget_grab_focus(view->area);
    return true;
}

static void on_map(hierarchy_view *view) {
    rk_live_want_entities(RK_EDITOR_SERVICE(view->editor, rk_live), true);
    schedule(view);
}

static void on_unmap(hierarchy_view *view) {
    rk_live_want_entities(RK_EDITOR_SERVICE(view->editor, rk_live), false);
    end_renaming(view, false);
}

static void add_controller(GtkWidget *widget, void *controller, const char *signal, GCallback handler, void *user) {
    g_signal_connect_swapped(controller, signal, handler, user);
    gtk_widget_add_controller(widget, controller);
}

static void create_area(hierarchy_view *view) {
    // An overlay takes its size from this alone, and it tells when that changes.
    GtkWidget *ground = gtk_drawing_area_new();
    g_signal_connect_swapped(ground, "resize", G_CALLBACK(schedule), view);
    view->area = g_object_new(GTK_TYPE_OVERLAY, "name", "tree", "child", ground, "focusable", true, "overflow",
                              GTK_OVERFLOW_HIDDEN, NULL);
    view->column = rk_column_new(0, NULL);
    gtk_widget_set_valign(view->column, GTK_ALIGN_START);
    gtk_overlay_add_overlay(GTK_OVERLAY(view->area), view->column);
    view->name_entry =
        g_object_new(GTK_TYPE_ENTRY, "name", "rename", "visible", false, "valign", GTK_ALIGN_START, NULL);
    gtk_widget_add_css_class(view->name_entry, RK_STYLE_COMMITS);
    gtk_overlay_add_overlay(GTK_OVERLAY(view->area), view->name_entry);
    g_signal_connect_swapped(view->name_entry, "activate", G_CALLBACK(enter_name), view);
    add_controller(view->name_entry, gtk_event_controller_focus_new(), "leave", G_CALLBACK(keep_name), view);

    GtkGesture *click = gtk_gesture_click_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), 0);
    add_controller(view->area, click, "pressed", G_CALLBACK(on_press), view);
    GtkGesture *drag = gtk_gesture_drag_new();
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_release), view);
    add_controller(view->area, drag, "drag-update", G_CALLBACK(on_drag), view);
    add_controller(view->area, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL), "scroll",
                   G_CALLBACK(on_scroll), view);
    add_controller(view->area, gtk_drop_target_new(G_TYPE_STRING, GDK_ACTION_COPY), "drop", G_CALLBACK(on_assets),
                   view);
    rk_widget_on_key(view->area, G_CALLBACK(on_key), view);
}

static GtkWidget *create(rk_editor *editor, void *user) {
    (void)user;
    GtkWidget *panel = rk_column_new(0, "hierarchy");
    hierarchy_view *view = RK_WIDGET_STATE(panel, hierarchy_view);
    *view = (hierarchy_view){editor, panel, .scroll = gtk_adjustment_new(0, 0, 0, 1, 1, 1),
                             .lines = g_array_new(false, false, sizeof(rk_tree_line)), .line_height = 22};
    g_object_set_data_full(G_OBJECT(panel), "rk-lines", view->lines, (GDestroyNotify)g_array_unref);
    GtkWidget *tools = rk_box_add(panel, rk_row_new(4, "tool-row"));
    rk_box_add(tools,
               rk_named(rk_icon_button_new("list-add-symbolic", "Create an entity", G_CALLBACK(show_templates), view),
                        "create"));
    view->search =
        rk_box_fill(tools, g_object_new(GTK_TYPE_ENTRY, "name", "search", "placeholder-text", "Search, or t:component",
                                        "width-chars", 6, "text", rk_editor_tree(editor)->query, NULL));
    g_signal_connect_swapped(view->search, "changed", G_CALLBACK(on_search), view);
    rk_widget_on_key(view->search, G_CALLBACK(on_search_key), view);
    view->note = rk_box_add(panel, rk_label_new("", "panel-note"));
    create_area(view);
    GtkWidget *body = rk_box_fill(panel, rk_row_new(0, NULL));
    rk_box_fill(body, view->area);
    view->scrollbar = rk_box_add(body, gtk_scrollbar_new(GTK_ORIENTATION_VERTICAL, view->scroll));
    g_signal_connect_swapped(view->scroll, "value-changed", G_CALLBACK(schedule), view);
    g_signal_connect_swapped(panel, "map", G_CALLBACK(on_map), view);
    g_signal_connect_swapped(panel, "unmap", G_CALLBACK(on_unmap), view);
    RK_WIDGET_WATCH(panel, editor, rk_tree_changed, schedule, view);
    RK_WIDGET_WATCH(panel, editor, rk_document_activated, drop_name, view);
    return panel;
}

void rk_editor_add_hierarchy_view(rk_editor *editor) {
    rk_editor_add_entity_clipboard(editor);
    rk_editor_add_panel(editor,
                        &(rk_panel_desc){"hierarchy", NULL, "Hierarchy", create, RK_DOCK_LEFT, "view-list-symbolic"});
}
