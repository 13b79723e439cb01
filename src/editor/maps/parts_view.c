#include "editor/maps/parts_view.h"

#include "base/os/path.h"
#include "editor/assets/assets.h"
#include "editor/commands/commands.h"
#include "editor/commands/commands_view.h"
#include "editor/core/extensions.h"
#include "editor/project/edit_game.h"
#include <math.h>

#define PAGES_KEY "rk-pages"

struct rk_refresher {
    GtkWidget *widget;
    void (*refresh)(void *user);
    void *user;
    guint tick;
};

static gboolean refresh_now(GtkWidget *widget, GdkFrameClock *clock, void *user) {
    (void)widget;
    (void)clock;
    rk_refresher *self = user;
    self->tick = 0;
    self->refresh(self->user);
    return G_SOURCE_REMOVE;
}

void rk_refresh_soon(void *refresher) {
    rk_refresher *self = refresher;
    rk_widget_schedule(self->widget, &self->tick, refresh_now, self);
}

rk_refresher *rk_refresher_new(GtkWidget *widget, void (*refresh)(void *user), void *user) {
    rk_refresher *self = RK_WIDGET_STATE(widget, rk_refresher);
    *self = (rk_refresher){widget, refresh, user};
    g_signal_connect_data(widget, "map", G_CALLBACK(rk_refresh_soon), self, NULL, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    return self;
}

static void run_command(rk_editor *editor, GtkWidget *button) {
    rk_editor_run_command(editor, gtk_widget_get_name(button));
}

void rk_command_buttons_add(GtkWidget *row, rk_editor *editor, const char *const *ids) {
    for (; *ids != NULL; ids++) {
        const rk_editor_command_desc *command = RK_FIND_EXTENSION(editor, rk_editor_command_desc, *ids);
        if (command != NULL) {
            g_autofree char *keys = rk_shortcut_label(rk_command_shortcut(editor, command));
            g_autofree char *tooltip =
                *keys != '\0' ? g_strdup_printf("%s (%s)", command->title, keys) : g_strdup(command->title);
            rk_box_add(row,
                       rk_named(rk_icon_button_new(command->icon, tooltip, G_CALLBACK(run_command), editor), *ids));
        }
    }
}

void rk_command_buttons_show(GtkWidget *row, rk_editor *editor) {
    rk_arena arena = {0};
    for (GtkWidget *child = gtk_widget_get_first_child(row); child != NULL;
         child = gtk_widget_get_next_sibling(child)) {
        const rk_editor_command_desc *command =
            RK_FIND_EXTENSION(editor, rk_editor_command_desc, gtk_widget_get_name(child));
        if (command != NULL) {
            const rk_command_state state = rk_command_state_of(editor, command, &arena);
            gtk_widget_set_sensitive(child, state.is_enabled);
            rk_widget_set_style(child, "in-use", state.is_checked);
        }
    }
    rk_arena_free(&arena);
}

typedef struct pages_view {
    GtkWidget *titles, *stack;
    void (*changed)(void *user);
    void *user;
} pages_view;

GtkWidget *rk_pages_new(void (*changed)(void *user), void *user) {
    GtkWidget *pages = rk_column_new(0, NULL);
    pages_view *view = RK_WIDGET_STATE(pages, pages_view);
    view->titles = rk_box_add(pages, rk_row_new(0, "tool-row"));
    view->stack = rk_box_fill(pages, g_object_new(GTK_TYPE_STACK, "hhomogeneous", false, "vhomogeneous", false, NULL));
    view->changed = changed;
    view->user = user;
    g_object_set_data(G_OBJECT(pages), PAGES_KEY, view);
    return pages;
}

bool rk_pages_show(GtkWidget *pages, const char *title) {
    const pages_view *view = g_object_get_data(G_OBJECT(pages), PAGES_KEY);
    return g_strcmp0(gtk_stack_get_visible_child_name(GTK_STACK(view->stack)), title) == 0;
}

void rk_pages_choose(GtkWidget *pages, const char *title) {
    const pages_view *view = g_object_get_data(G_OBJECT(pages), PAGES_KEY);
    gtk_stack_set_visible_child_name(GTK_STACK(view->stack), title);
    for (GtkWidget *button = gtk_widget_get_first_child(view->titles); button != NULL;
         button = gtk_widget_get_next_sibling(button)) {
        rk_widget_set_style(button, "in-use", strcmp(gtk_button_get_label(GTK_BUTTON(button)), title) == 0);
    }
    if (view->changed != NULL) {
        view->changed(view->user);
    }
}

static void choose_page(GtkWidget *pages, GtkButton *button) {
    rk_pages_choose(pages, gtk_button_get_label(button));
}

GtkWidget *rk_pages_add(GtkWidget *pages, const char *title, GtkWidget *page) {
    const pages_view *view = g_object_get_data(G_OBJECT(pages), PAGES_KEY);
    g_autofree char *name = g_strconcat("page:", title, NULL);
    GtkWidget *button = rk_box_add(view->titles, rk_named(rk_button_new(title, G_CALLBACK(choose_page), pages), name));
    gtk_widget_add_css_class(button, "flat");
    rk_widget_set_style(button, "in-use", gtk_widget_get_prev_sibling(button) == NULL);
    gtk_stack_add_named(GTK_STACK(view->stack), page, title);
    return page;
}

const char *const rk_image_endings[] = {".png", ".jpg", ".jpeg", NULL};

static void list_files(rk_editor *editor, void *user, rk_palette *palette) {
    const rk_file_choice *choice = user;
    const rk_catalog *catalog = rk_editor_catalog(editor);
    for (const char *const *ending = choice->endings; *ending != NULL; ending++) {
        for (size_t i = 0; i < catalog->assets.count; i++) {
            const char *path = catalog->assets.items[i].path;
            if (rk_ends_with_ignoring_case(path, *ending)) {
                g_autofree char *folder = g_strndup(path, (size_t)(rk_path_name(path) - path));
                rk_palette_offer(palette,
                                 &(rk_palette_item){path, rk_path_name(path), folder, rk_asset_icon(editor, path)});
            }
        }
    }
}

static void choose_file(rk_editor *editor, void *user, const char *key) {
    (void)editor;
    const rk_file_choice *choice = user;
    g_autofree char *path = g_strconcat("assets/", key, NULL);
    choice->chosen(choice->user, path);
}

void rk_file_picker_show(GtkWidget *anchor, rk_editor *editor, rk_file_choice *choice) {
    rk_picker_show(anchor, editor, &(rk_palette_provider_desc){"files", choice, list_files, choose_file});
}

void rk_paint_tile(cairo_t *cairo, const rk_editor *editor, const rk_map_tileset *tileset, uint32_t tile_id,
                   rk_area box) {
    const rk_map_cutout part = rk_map_images_tile(rk_open_maps_images(editor), tileset, tile_id, (rk_place){0});
    const double scale = fmin((box.max.x - box.min.x) / part.width, (box.max.y - box.min.y) / part.height);
    if (!(scale > 0)) {
        return;
    }
    // cairo only reads them, and copies what it still needs once the surface is finished.
    uint32_t *pixels = (uint32_t *)part.texture->pixels + (size_t)part.y * part.texture->width + part.x;
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data((unsigned char *)pixels, CAIRO_FORMAT_ARGB32, (int)part.width,
                                            (int)part.height, (int)(part.texture->width * sizeof *pixels));
    const rk_point middle = rk_area_center(box);
    cairo_save(cairo);
    cairo_translate(cairo, round(middle.x - part.width * scale / 2), round(middle.y - part.height * scale / 2));
    cairo_scale(cairo, scale, scale);
    cairo_set_source_surface(cairo, surface, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo), scale >= 1 ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_BILINEAR);
    cairo_rectangle(cairo, 0, 0, part.width, part.height);
    cairo_fill(cairo);
    cairo_restore(cairo);
    cairo_surface_finish(surface);
    cairo_surface_destroy(surface);
}

void rk_paint_backdrop(cairo_t *cairo, rk_area box) {
    const rk_point middle = rk_area_center(box);
    cairo_set_source_rgba(cairo, 0.5, 0.5, 0.5, 0.14);
    cairo_rectangle(cairo, box.min.x, box.min.y, box.max.x - box.min.x, box.max.y - box.min.y);
    cairo_fill(cairo);
    cairo_set_source_rgba(cairo, 0.5, 0.5, 0.5, 0.08);
    cairo_rectangle(cairo, box.min.x, box.min.y, middle.x - box.min.x, middle.y - box.min.y);
    cairo_rectangle(cairo, middle.x, middle.y, box.max.x - middle.x, box.max.y - middle.y);
    cairo_fill(cairo);
}

void rk_use_wang_color(cairo_t *cairo, const json_t *color, double alpha) {
    rk_color ink = {128, 128, 128, 255};
    rk_map_parse_color(rk_tiled_text(color, "color"), &ink);
    cairo_set_source_rgba(cairo, ink.r / 255.0, ink.g / 255.0, ink.b / 255.0, alpha);
}

GtkWidget *rk_list_box_new(const char *name, GCallback chosen, void *user) {
    GtkWidget *list = rk_named(gtk_list_box_new(), name);
    gtk_widget_add_css_class(list, "map-list");
    g_signal_connect_swapped(list, "row-selected", chosen, user);
    return list;
}

void rk_list_box_clear(GtkWidget *list) {
    // As in `rk_box_clear`.
    if (gtk_widget_get_focus_child(list) != NULL && gtk_widget_get_root(list) != NULL) {
        gtk_root_set_focus(gtk_widget_get_root(list), NULL);
    }
    for (GtkListBoxRow *row = NULL; (row = gtk_list_box_get_row_at_index(GTK_LIST_BOX(list), 0)) != NULL;) {
        gtk_list_box_remove(GTK_LIST_BOX(list), GTK_WIDGET(row));
    }
}

void rk_list_box_mark(GtkWidget *list, int index, void *user) {
    g_signal_handlers_block_matched(list, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, user);
    gtk_list_box_select_row(GTK_LIST_BOX(list), gtk_list_box_get_row_at_index(GTK_LIST_BOX(list), index));
    g_signal_handlers_unblock_matched(list, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, user);
}

static void set_up_choice(GtkListItemFactory *factory, GtkListItem *item) {
    (void)factory;
    gtk_list_item_set_child(item, rk_label_new("", NULL));
}

static void bind_choice(GtkListItemFactory *factory, GtkListItem *item) {
    (void)factory;
    rk_label_set(gtk_list_item_get_child(item), gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

GtkWidget *rk_drop_down_new(GCallback changed, void *user) {
    GtkWidget *drop_down = gtk_drop_down_new_from_strings((const char *const[]){NULL});
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
    g_object_connect(factory, "signal::setup", set_up_choice, NULL, "signal::bind", bind_choice, NULL, NULL);
    gtk_drop_down_set_factory(GTK_DROP_DOWN(drop_down), factory);
    g_signal_connect_swapped(drop_down, "notify::selected", changed, user);
    return drop_down;
}

void rk_drop_down_show(GtkWidget *drop_down, const char *const *strings, size_t chosen, void *user) {
    GtkStringList *list = GTK_STRING_LIST(gtk_drop_down_get_model(GTK_DROP_DOWN(drop_down)));
    guint same = 0;
    while (strings[same] != NULL && g_strcmp0(strings[same], gtk_string_list_get_string(list, same)) == 0) {
        same++;
    }
    g_signal_handlers_block_matched(drop_down, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, user);
    gtk_string_list_splice(list, same, g_list_model_get_n_items(G_LIST_MODEL(list)) - same, strings + same);
    gtk_drop_down_set_selected(GTK_DROP_DOWN(drop_down), (guint)chosen);
    g_signal_handlers_unblock_matched(drop_down, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, user);
    gtk_widget_set_sensitive(drop_down, strings[0] != NULL);
}
