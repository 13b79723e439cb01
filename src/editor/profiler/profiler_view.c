#include "editor/profiler/profiler_view.h"

#include "editor/profiler/profiler.h"
#include "editor/widgets/parts.h"

enum { MOST_ROWS = 200, CELL_WIDTH = 84 };

static const char *const titles[RK_PROFILE_COLUMN_COUNT] = {"Name", "Kind",    "Median", "95%",
                                                            "99%",  "Longest", "Frames"};

typedef struct heading {
    rk_editor_profiler *profiler;
    rk_profile_column column;
    GtkWidget *label;
} heading;

typedef struct profiler_view {
    rk_editor_profiler *profiler;
    heading headings[RK_PROFILE_COLUMN_COUNT];
    GtkWidget *rows, *nothing;
} profiler_view;

static void add_cell(GtkWidget *row, GtkWidget *cell, GtkWidget *label, rk_profile_column column) {
    gtk_label_set_xalign(GTK_LABEL(label), column > RK_PROFILE_KIND ? 1 : 0);
    gtk_label_set_max_width_chars(GTK_LABEL(label), 1);
    gtk_widget_set_size_request(cell, column == RK_PROFILE_KIND ? CELL_WIDTH * 3 / 2 : CELL_WIDTH, -1);
    (column == RK_PROFILE_NAME ? rk_box_fill : rk_box_add)(row, cell);
}

static GtkWidget *build_row(void) {
    GtkWidget *row = rk_row_new(0, "profile-row");
    for (rk_profile_column column = 0; column < RK_PROFILE_COLUMN_COUNT; column++) {
        GtkWidget *label = rk_label_new(NULL, column == RK_PROFILE_KIND ? "dim-label" : "numeric");
        add_cell(row, label, label, column);
    }
    return row;
}

static char *format_time(double ns) {
    return ns < 1e6 ? g_strdup_printf("%.1f µs", ns / 1e3) : g_strdup_printf("%.2f ms", ns / 1e6);
}

static void fill_row(GtkWidget *row, const rk_profile_row *times) {
    GtkWidget *cell = gtk_widget_get_first_child(row);
    for (rk_profile_column column = 0; column < RK_PROFILE_COLUMN_COUNT; column++) {
        const double number = (double)times->numbers[column];
        g_autofree char *text = column == RK_PROFILE_FRAMES ? g_strdup_printf("%.0f", number) : format_time(number);
        rk_label_set(cell, column == RK_PROFILE_NAME ? times->name : column == RK_PROFILE_KIND ? times->kind : text);
        cell = gtk_widget_get_next_sibling(cell);
    }
}

static void refresh(void *user) {
    const profiler_view *view = user;
    const rk_editor_profiler *profiler = view->profiler;
    for (rk_profile_column column = 0; column < RK_PROFILE_COLUMN_COUNT; column++) {
        const char *arrow = (column > RK_PROFILE_KIND) != profiler->is_reversed ? " ↓" : " ↑";
        g_autofree char *title = g_strconcat(titles[column], column == profiler->order ? arrow : "", NULL);
        rk_label_set(view->headings[column].label, title);
    }
    GtkWidget *row = gtk_widget_get_first_child(view->rows);
    for (size_t i = 0; i < profiler->rows.count && i < MOST_ROWS; i++) {
        row = row != NULL ? row : rk_box_add(view->rows, build_row());
        fill_row(row, &profiler->rows.items[i]);
        gtk_widget_set_visible(row, true);
        row = gtk_widget_get_next_sibling(row);
    }
    for (; row != NULL; row = gtk_widget_get_next_sibling(row)) {
        gtk_widget_set_visible(row, false);
    }
    gtk_widget_set_visible(view->nothing, profiler->rows.count == 0);
}

static void sort(const heading *clicked) {
    rk_editor_profiler_sort(clicked->profiler, clicked->column);
}

static void on_mapping(rk_editor_profiler *profiler, GtkWidget *root) {
    profiler->is_wanted = gtk_widget_get_mapped(root);
}

static GtkWidget *create_panel(rk_editor *editor, void *user) {
    (void)user;
    GtkWidget *root = rk_column_new(0, NULL);
    profiler_view *view = RK_WIDGET_STATE(root, profiler_view);
    view->profiler = RK_EDITOR_SERVICE(editor, rk_editor_profiler);
    GtkWidget *header = rk_box_add(root, rk_row_new(0, "profile-header"));
    for (rk_profile_column column = 0; column < RK_PROFILE_COLUMN_COUNT; column++) {
        view->headings[column] = (heading){view->profiler, column, rk_label_new(NULL, NULL)};
        GtkWidget *button = rk_button_new("", G_CALLBACK(sort), &view->headings[column]);
        gtk_button_set_child(GTK_BUTTON(button), view->headings[column].label);
        gtk_widget_add_css_class(button, "flat");
        add_cell(header, button, view->headings[column].label, column);
    }
    GtkWidget *body = rk_column_new(0, NULL);
    view->rows = rk_box_add(body, rk_column_new(0, NULL));
    view->nothing = rk_box_fill(body, rk_label_new("Play the game to see where each frame's time goes", "dim-label"));
    gtk_label_set_xalign(GTK_LABEL(view->nothing), 0.5F);
    rk_box_add(root, rk_scroller_new(body));
    g_signal_connect_data(root, "map", G_CALLBACK(on_mapping), view->profiler, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_data(root, "unmap", G_CALLBACK(on_mapping), view->profiler, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    RK_WIDGET_WATCH(root, editor, rk_profile_changed, refresh, view);
    refresh(view);
    return root;
}

void rk_editor_add_profiler_panel(rk_editor *editor) {
    rk_editor_add_panel(
        editor, &(rk_panel_desc){"profiler", NULL, "Profiler", create_panel, RK_DOCK_BOTTOM, "profiler-symbolic"});
}
