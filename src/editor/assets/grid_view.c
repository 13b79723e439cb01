// Only the tiles that fit have widgets, so the panel costs the same for any number of assets.
#include "editor/assets/browser_view.h"

#include "base/check.h"
#include "base/os/path.h"
#include "editor/assets/assets.h"
#include "editor/assets/operations.h"
#include "editor/widgets/context_menu.h"
#include <math.h>

#define NO_ITEM SIZE_MAX
enum { PICTURE_SIDE = 48, TILE_WIDTH = 96, TILE_HEIGHT = 74, LINE_WIDTH = 230, LINE_HEIGHT = 22, ICON_SIDE = 16 };

typedef struct grid_view {
    rk_editor *editor;
    GtkWidget *panel, *area, *floor, *scrollbar, *note;
    GtkAdjustment *scroll; ///< In pixels.
    rk_tile_pictures *pictures;
    size_t columns;
    int cell_width, cell_height;
    size_t seen_cursor, pressed, drop_item;
    uint32_t seen_visit;
    guint tick;
    GtkDragSource *source;
} grid_view;

static size_t item_at(const grid_view *view, double x, double y) {
    const size_t column = (size_t)(MAX(x, 0) / view->cell_width);
    const size_t row = (size_t)(MAX(y + gtk_adjustment_get_value(view->scroll), 0) / view->cell_height);
    const size_t index = row * view->columns + column;
    return column < view->columns && index < rk_browser_of(view->editor)->items.count ? index : NO_ITEM;
}

static graphene_point_t corner_of(const grid_view *view, size_t index) {
    RK_ASSERT(view->columns > 0);
    const size_t row = index / view->columns;
    return (graphene_point_t){(float)(index % view->columns) * (float)view->cell_width,
                              (float)((double)row * view->cell_height - round(gtk_adjustment_get_value(view->scroll)))};
}

static GtkWidget *add_tile(const grid_view *view) {
    GtkWidget *tile = rk_column_new(2, "asset-tile");
    rk_box_add(tile, gtk_image_new());
    // Or a long name would widen the tile.
    g_object_set(rk_box_add(tile, rk_label_new("", NULL)), "max-width-chars", 1, "hexpand", true, "ellipsize",
                 PANGO_ELLIPSIZE_MIDDLE, NULL);
    gtk_fixed_put(GTK_FIXED(view->floor), tile, 0, 0);
    return tile;
}

static void show_picture(const grid_view *view, GtkImage *image, const rk_browser_item *item, bool is_compact) {
    const uint32_t side = (uint32_t)(PICTURE_SIDE * gtk_widget_get_scale_factor(view->area));
    GdkPaintable *picture = item->is_folder || is_compact ? NULL : rk_tile_picture(view->pictures, item->path, side);
    const char *icon = item->is_folder ? "folder-symbolic" : rk_asset_icon(view->editor, item->path);
    if (picture != NULL && picture != gtk_image_get_paintable(image)) {
        gtk_image_set_from_paintable(image, picture);
    } else if (picture == NULL && g_strcmp0(icon, gtk_image_get_icon_name(image)) != 0) {
        gtk_image_set_from_icon_name(image, icon);
    }
    const int room = is_compact ? ICON_SIDE : PICTURE_SIDE;
    gtk_widget_set_size_request(GTK_WIDGET(image), room, room);
    gtk_image_set_pixel_size(image, picture != NULL || is_compact ? room : 2 * ICON_SIDE);
    rk_widget_set_style(GTK_WIDGET(image), "dim-label", picture == NULL);
}

static void show_tile(const grid_view *view, const rk_browser *browser, GtkWidget *tile, size_t index) {
    const rk_browser_item *item = &browser->items.items[index];
    const graphene_point_t corner = corner_of(view, index);
    GtkWidget *label = gtk_widget_get_last_child(tile);
    gtk_fixed_move(GTK_FIXED(view->floor), tile, corner.x, corner.y);
    gtk_widget_set_size_request(tile, view->cell_width, view->cell_height);
    gtk_orientable_set_orientation(GTK_ORIENTABLE(tile),
                                   browser->is_compact ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL);
    gtk_box_set_spacing(GTK_BOX(tile), browser->is_compact ? 6 : 2);
    gtk_label_set_xalign(GTK_LABEL(label), browser->is_compact ? 0 : 0.5f);
    rk_label_set(label, browser->is_compact && rk_browser_is_filtered(browser) ? item->path : rk_path_name(item->path));
    show_picture(view, GTK_IMAGE(gtk_widget_get_first_child(tile)), item, browser->is_compact);
    rk_widget_set_style(tile, "chosen", rk_browser_is_selected(browser, index));
    rk_widget_set_style(tile, "cursor", index == browser->cursor);
    rk_widget_set_style(tile, "drop-into", index == view->drop_item);
}

static void lay_out(grid_view *view, const rk_browser *browser) {
    const int width = gtk_widget_get_width(view->area);
    const int height = gtk_widget_get_height(view->area);
    const int least = browser->is_compact ? LINE_WIDTH : TILE_WIDTH;
    view->columns = (size_t)MAX(width / least, 1);
    view->cell_width = MAX(width / (int)view->columns, 1);
    int text_height = 0;
    g_autoptr(PangoLayout) text = gtk_widget_create_pango_layout(view->area, "");
    pango_layout_get_pixel_size(text, NULL, &text_height);
    view->cell_height =
        browser->is_compact ? MAX(LINE_HEIGHT, text_height + 4) : MAX(TILE_HEIGHT, PICTURE_SIDE + text_height + 6);
    const size_t rows = (browser->items.count + view->columns - 1) / view->columns;
    const double total = (double)rows * view->cell_height;
    gtk_adjustment_configure(view->scroll, gtk_adjustment_get_value(view->scroll), 0, MAX(total, height),
                             view->cell_height, height, height);
    gtk_widget_set_opacity(view->scrollbar, total > height);
    if (height > 0 && (browser->cursor != view->seen_cursor || browser->visit != view->seen_visit)) {
        const size_t row = browser->cursor / view->columns;
        gtk_adjustment_clamp_page(view->scroll, (double)row * view->cell_height, (double)(row + 1) * view->cell_height);
        view->seen_cursor = browser->cursor;
        view->seen_visit = browser->visit;
    }
}

static gboolean refresh(GtkWidget *panel, GdkFrameClock *clock, void *user) {
    (void)panel;
    (void)clock;
    grid_view *view = user;
    const rk_browser *browser = rk_browser_of(view->editor);
    lay_out(view, browser);
    const double top = gtk_adjustment_get_value(view->scroll);
    const size_t end_row = (size_t)ceil((top + gtk_widget_get_height(view->area)) / view->cell_height);
    GtkWidget *tile = gtk_widget_get_first_child(view->floor);
    for (size_t i = (size_t)(top / view->cell_height) * view->columns;
         i < MIN(end_row * view->columns, browser->items.count); i++) {
        tile = tile != NULL ? tile : add_tile(view);
        gtk_widget_set_visible(tile, true);
        show_tile(view, browser, tile, i);
        tile = gtk_widget_get_next_sibling(tile);
    }
    for (; tile != NULL; tile = gtk_widget_get_next_sibling(tile)) {
        gtk_widget_set_visible(tile, false);
    }
    rk_label_set(view->note,
                 rk_browser_is_filtered(browser) ? "Nothing matches" : "Drop files here, or make one with +");
    gtk_widget_set_visible(view->note, browser->items.count == 0);
    view->tick = 0;
    return G_SOURCE_REMOVE;
}

static void schedule(void *user) {
    grid_view *view = user;
    rk_widget_schedule(view->panel, &view->tick, refresh, view);
}

static void on_press(grid_view *view, int presses, double x, double y, GtkGestureSingle *gesture) {
    rk_browser *browser = rk_browser_of(view->editor);
    const size_t index = item_at(view, x, y);
    gtk_widget_grab_focus(view->area);
    if (gtk_gesture_single_get_current_button(gesture) == GDK_BUTTON_SECONDARY) {
        const bool is_selected = index != NO_ITEM && rk_browser_is_selected(browser, index);
        rk_browser_choose(browser, index, is_selected ? RK_SELECT_ADD : RK_SELECT_ONLY, false);
        rk_asset_menu_show(view->editor, view->panel, index == NO_ITEM, x, y);
        gtk_event_controller_reset(GTK_EVENT_CONTROLLER(gesture));
    } else if (presses == 2 && index == view->pressed) {
        gtk_event_controller_reset(GTK_EVENT_CONTROLLER(gesture));
        rk_browser_open(browser, index);
    }
    view->pressed = index;
}

/// Not on the press, or the Inspector would lose the field that a drag is meant for.
static void on_release(const grid_view *view, int presses, double x, double y, GtkEventController *gesture) {
    (void)presses;
    const GdkModifierType held = gtk_event_controller_get_current_event_state(gesture);
    if (item_at(view, x, y) == view->pressed) {
        rk_browser_choose(rk_browser_of(view->editor), view->pressed,
                          held & GDK_CONTROL_MASK ? RK_SELECT_TOGGLE : RK_SELECT_ONLY, held & GDK_SHIFT_MASK);
    }
}

static GdkContentProvider *on_drag(const grid_view *view, double x, double y, GtkDragSource *source) {
    const rk_browser *browser = rk_browser_of(view->editor);
    const size_t index = item_at(view, x, y);
    if (index == NO_ITEM) {
        return NULL;
    }
    const rk_browser_item *item = &browser->items.items[index];
    const bool is_selected = rk_browser_is_selected(browser, index);
    g_autoptr(GString) lines = g_string_new(is_selected ? NULL : item->path);
    for (size_t i = 0; is_selected && rk_selected_asset_at(view->editor, i) != NULL; i++) {
        g_string_append_printf(lines, "%s\n", rk_selected_asset_at(view->editor, i));
    }
    g_autoptr(GtkIconPaintable) icon =
        gtk_icon_theme_lookup_icon(gtk_icon_theme_get_for_display(gtk_widget_get_display(view->area)),
                                   item->is_folder ? "folder-symbolic" : rk_asset_icon(view->editor, item->path), NULL,
                                   2 * ICON_SIDE, 1, GTK_TEXT_DIR_LTR, 0);
    const uint32_t side = (uint32_t)(PICTURE_SIDE * gtk_widget_get_scale_factor(view->area));
    GdkPaintable *picture = item->is_folder ? NULL : rk_tile_picture(view->pictures, item->path, side);
    gtk_drag_source_set_icon(source, picture != NULL ? picture : GDK_PAINTABLE(icon), -ICON_SIDE / 2, -ICON_SIDE / 2);
    return gdk_content_provider_new_typed(G_TYPE_STRING, lines->str);
}

static size_t folder_at(const grid_view *view, double x, double y) {
    const size_t index = item_at(view, x, y);
    return index != NO_ITEM && rk_browser_of(view->editor)->items.items[index].is_folder ? index : NO_ITEM;
}

static void mark_target(grid_view *view, size_t index) {
    if (index != view->drop_item) {
        view->drop_item = index;
        schedule(view);
    }
}

static GdkDragAction on_drop_motion(grid_view *view, double x, double y) {
    mark_target(view, folder_at(view, x, y));
    return GDK_ACTION_COPY;
}

static void on_drop_leave(grid_view *view) {
    mark_target(view, NO_ITEM);
}

static gboolean on_drop(grid_view *view, const GValue *value, double x, double y) {
    const rk_browser *browser = rk_browser_of(view->editor);
    const size_t index = folder_at(view, x, y);
    const bool is_own = gtk_drag_source_get_drag(view->source) != NULL;
    mark_target(view, NO_ITEM);
    // A slip of the hand would move a search's results out of their folders, or a folder into itself.
    if (is_own && (index == NO_ITEM || index == view->pressed)) {
        return false;
    }
    return rk_take_dropped_files(view->editor, value,
                                 index != NO_ITEM ? browser->items.items[index].path : browser->folder);
}

static gboolean on_scroll(const grid_view *view, double across, double down, GtkEventControllerScroll *controller) {
    (void)across;
    const bool is_wheel = gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_WHEEL;
    gtk_adjustment_set_value(view->scroll,
                             gtk_adjustment_get_value(view->scroll) + down * (is_wheel ? TILE_HEIGHT : 1));
    return true;
}

static gboolean on_tooltip(const grid_view *view, int x, int y, gboolean is_keyboard, GtkTooltip *tooltip) {
    const size_t index = is_keyboard ? NO_ITEM : item_at(view, x, y);
    if (index != NO_ITEM) {
        g_autofree char *text = g_utf8_make_valid(rk_browser_of(view->editor)->items.items[index].path, -1);
        gtk_tooltip_set_text(tooltip, text);
    }
    return index != NO_ITEM;
}

static ptrdiff_t items_for(const grid_view *view, guint key) {
    const ptrdiff_t row = (ptrdiff_t)view->columns;
    const ptrdiff_t page = row * MAX(gtk_widget_get_height(view->area) / view->cell_height, 1);
    const struct {
        guint back, on;
        ptrdiff_t items;
    } moves[] = {{GDK_KEY_Left, GDK_KEY_Right, 1},
                 {GDK_KEY_Up, GDK_KEY_Down, row},
                 {GDK_KEY_Page_Up, GDK_KEY_Page_Down, page},
                 {GDK_KEY_Home, GDK_KEY_End, INT32_MAX}};
    for (size_t i = 0; i < RK_COUNT(moves); i++) {
        if (key == moves[i].back || key == moves[i].on) {
            return key == moves[i].back ? -moves[i].items : moves[i].items;
        }
    }
    return 0;
}

static gboolean on_key(const grid_view *view, guint key, guint code, GdkModifierType held, GtkEventController *keys) {
    (void)code;
    rk_browser *browser = rk_browser_of(view->editor);
    const char *command = rk_asset_command_for_key(key, held);
    const gunichar letter = gdk_keyval_to_unicode(key);
    if (command != NULL) {
        rk_editor_run_command(view->editor, command);
        return true;
    }
    if (held & (GDK_CONTROL_MASK | GDK_ALT_MASK)) {
        return false;
    }
    if (items_for(view, key) != 0) {
        rk_browser_step(browser, items_for(view, key), held & GDK_SHIFT_MASK);
    } else if (key == GDK_KEY_Return) {
        rk_browser_open(browser, browser->cursor);
    } else if (key == GDK_KEY_Escape) {
        rk_browser_choose(browser, NO_ITEM, RK_SELECT_ONLY, false);
    } else if (rk_key_asks_for_menu(keys, key)) {
        const graphene_point_t corner = corner_of(view, browser->cursor);
        rk_asset_menu_show(view->editor, view->panel, rk_selected_asset_at(view->editor, 0) == NULL,
                           corner.x + view->cell_width / 2.0, MAX(corner.y, 0) + view->cell_height / 2.0);
    } else if (letter > ' ' && letter <= '~') {
        rk_browser_jump(browser, (char)letter);
    } else {
        return false;
    }
    return true;
}

static void *listen_to(grid_view *view, void *controller, const char *signal, GCallback handler) {
    g_signal_connect_swapped(controller, signal, handler, view);
    gtk_widget_add_controller(view->area, controller);
    return controller;
}

static void add_input(grid_view *view) {
    GtkGestureSingle *click = listen_to(view, gtk_gesture_click_new(), "pressed", G_CALLBACK(on_press));
    gtk_gesture_single_set_button(click, 0);
    g_signal_connect_swapped(click, "released", G_CALLBACK(on_release), view);
    view->source = listen_to(view, gtk_drag_source_new(), "prepare", G_CALLBACK(on_drag));
    listen_to(view, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL), "scroll",
              G_CALLBACK(on_scroll));
    g_object_connect(rk_accept_files(view->area, G_CALLBACK(on_drop), view), "swapped-signal::motion", on_drop_motion,
                     view, "swapped-signal::leave", on_drop_leave, view, NULL);
    g_signal_connect_swapped(view->area, "query-tooltip", G_CALLBACK(on_tooltip), view);
    rk_widget_on_key(view->area, G_CALLBACK(on_key), view);
}

GtkWidget *rk_asset_grid_new(rk_editor *editor, GtkWidget **focus) {
    GtkWidget *panel = rk_row_new(0, "asset-grid");
    grid_view *view = RK_WIDGET_STATE(panel, grid_view);
    *view = (grid_view){editor,
                        panel,
                        .columns = 1,
                        .scroll = gtk_adjustment_new(0, 0, 0, 1, 1, 1),
                        .cell_width = 1,
                        .cell_height = TILE_HEIGHT,
                        .pressed = NO_ITEM,
                        .drop_item = NO_ITEM};
    view->pictures = rk_tile_pictures_new(editor, panel, schedule, view);
    // An overlay takes its size from this alone, and it tells when that changes.
    GtkWidget *ground = gtk_drawing_area_new();
    g_signal_connect_swapped(ground, "resize", G_CALLBACK(schedule), view);
    view->area = rk_box_fill(panel, g_object_new(GTK_TYPE_OVERLAY, "name", "grid", "child", ground, "focusable", true,
                                                 "overflow", GTK_OVERFLOW_HIDDEN, "has-tooltip", true, NULL));
    view->floor = g_object_new(GTK_TYPE_FIXED, "halign", GTK_ALIGN_START, "valign", GTK_ALIGN_START, NULL);
    view->note = rk_label_new("", "panel-note");
    g_object_set(view->note, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(view->area), view->floor);
    gtk_overlay_add_overlay(GTK_OVERLAY(view->area), view->note);
    view->scrollbar = rk_box_add(panel, gtk_scrollbar_new(GTK_ORIENTATION_VERTICAL, view->scroll));
    add_input(view);
    g_signal_connect_swapped(view->scroll, "value-changed", G_CALLBACK(schedule), view);
    g_signal_connect_swapped(panel, "map", G_CALLBACK(schedule), view);
    RK_WIDGET_WATCH(panel, editor, rk_browser_changed, schedule, view);
    *focus = view->area;
    return panel;
}
