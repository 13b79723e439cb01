#include "editor/hub/hub_view.h"

#include "base/os/path.h"
#include "editor/hub/projects.h"
#include "editor/widgets/dialogs.h"
#include "runtime/project.h"
#include "toolchain/templates.h"

#define FOLDER_KEY "rk-folder"
#define TEMPLATE_KEY "rk-template"

typedef struct hub {
    rk_app *app;
    GtkWidget *folder, *problem;
    const rk_template *template; ///< The chosen one.
} hub;

static void trust(const char *folder) {
    rk_user_settings *settings = rk_user_settings_load();
    rk_projects_trust(settings, folder);
    rk_user_settings_free(settings);
}

static void on_trust_answered(rk_app *app, const char *answer, GObject *dialog) {
    const bool trusts = strcmp(answer, "Trust") == 0;
    if (trusts) {
        trust(g_object_get_data(dialog, FOLDER_KEY));
    }
    if (strcmp(answer, "Cancel") != 0) {
        rk_app_go_to(app, g_object_get_data(dialog, FOLDER_KEY), trusts);
    }
}

static void open_folder(const hub *self, const char *folder) {
    rk_error err;
    if (!rk_hub_start(self->app, folder, false, &err)) {
        rk_label_set(self->problem, err.message);
    }
}

static void open_recent(const hub *self, GObject *card) {
    open_folder(self, g_object_get_data(card, FOLDER_KEY));
}

static void open_typed(const hub *self) {
    open_folder(self, gtk_editable_get_text(GTK_EDITABLE(self->folder)));
}

static void create_typed(const hub *self) {
    rk_arena arena = {0};
    rk_error err = {.message = "Name a new or empty folder."};
    const char *folder = gtk_editable_get_text(GTK_EDITABLE(self->folder));
    if (folder[0] != '\0' && rk_template_write(self->template, folder, &err)) {
        trust(rk_path_absolute(&arena, folder));
        open_typed(self);
    } else {
        rk_label_set(self->problem, err.message);
    }
    rk_arena_free(&arena);
}

static GtkWidget *build_card(hub *self, const char *folder) {
    GtkWidget *row = rk_row_new(12, NULL);
    g_autofree char *file = g_build_filename(folder, ".retick/editor/thumbnail.png", NULL);
    g_autoptr(GdkTexture) thumbnail = gdk_texture_new_from_filename(file, NULL);
    GtkWidget *picture =
        rk_box_add(row, thumbnail != NULL ? gtk_image_new_from_paintable(GDK_PAINTABLE(thumbnail))
                                          : gtk_image_new_from_icon_name("applications-games-symbolic"));
    gtk_image_set_pixel_size(GTK_IMAGE(picture), thumbnail != NULL ? 80 : 32);
    gtk_widget_set_size_request(picture, 80, 64);
    GtkWidget *names = rk_box_fill(row, rk_column_new(2, NULL));
    gtk_widget_set_valign(names, GTK_ALIGN_CENTER);
    rk_box_add(names, rk_label_new(rk_path_name(folder), "heading"));
    rk_box_add(names, rk_label_new(folder, "dim-label"));
    GtkWidget *card = rk_named(rk_button_new("", G_CALLBACK(open_recent), self), "recent");
    g_object_set(card, "child", row, "has-frame", false, NULL);
    g_object_set_data_full(G_OBJECT(card), FOLDER_KEY, g_strdup(folder), g_free);
    return card;
}

static void choose_template(hub *self, GtkToggleButton *card) {
    if (gtk_toggle_button_get_active(card)) {
        self->template = &rk_templates[GPOINTER_TO_SIZE(g_object_get_data(G_OBJECT(card), TEMPLATE_KEY))];
    }
}

static GtkWidget *build_templates(hub *self) {
    GtkWidget *row = rk_row_new(6, NULL);
    gtk_box_set_homogeneous(GTK_BOX(row), true);
    for (size_t i = 0; i < RK_TEMPLATE_COUNT; i++) {
        GtkWidget *texts = rk_column_new(4, NULL);
        g_object_set(texts, "margin-top", 6, "margin-bottom", 6, NULL);
        rk_box_add(texts, rk_label_new(rk_templates[i].name, "heading"));
        g_object_set(rk_box_add(texts, rk_label_new(rk_templates[i].summary, "caption")), "ellipsize",
                     PANGO_ELLIPSIZE_NONE, "wrap", true, "max-width-chars", 20, NULL);
        GtkWidget *card = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", texts, "active", i == 0, "group",
                                       gtk_widget_get_first_child(row), NULL);
        g_object_set_data(G_OBJECT(card), TEMPLATE_KEY, GSIZE_TO_POINTER(i));
        g_signal_connect_swapped(card, "toggled", G_CALLBACK(choose_template), self);
        rk_box_add(row, card);
    }
    return row;
}

static gboolean on_close_request(rk_app *app) {
    rk_app_quit(app);
    return true;
}

static void show_hub(rk_app *app, const rk_user_settings *settings) {
    GtkWidget *column = rk_column_new(0, NULL);
    app->hub = rk_named(adw_window_new(), "hub");
    g_object_set(app->hub, "title", "Retick", "default-width", 760, "default-height", 600, "content", column, NULL);
    g_signal_connect_swapped(app->hub, "close-request", G_CALLBACK(on_close_request), app);
    hub *self = RK_WIDGET_STATE(app->hub, hub);
    *self = (hub){app, rk_named(gtk_entry_new(), "folder"), rk_named(rk_label_new("", "error"), "problem"),
                  &rk_templates[0]};
    rk_box_add(column, adw_header_bar_new());
    GtkWidget *content = rk_box_fill(column, rk_column_new(8, "dialog-content"));
    GtkWidget *tools = rk_box_add(content, rk_row_new(6, NULL));
    gtk_entry_set_placeholder_text(GTK_ENTRY(rk_box_fill(tools, self->folder)),
                                   "A project's folder, or one for a new project");
    g_signal_connect_swapped(self->folder, "activate", G_CALLBACK(open_typed), self);
    rk_box_add(tools, rk_browse_button_new(self->folder));
    rk_box_add(tools, rk_button_new("Open", G_CALLBACK(open_typed), self));
    gtk_widget_add_css_class(rk_box_add(tools, rk_button_new("New Project", G_CALLBACK(create_typed), self)),
                             "suggested-action");
    rk_box_add(content, rk_label_new("Template for a new project", "heading"));
    rk_box_add(content, build_templates(self));
    rk_box_add(content, self->problem);
    rk_box_add(content, rk_label_new(rk_projects_recent(settings, 0) != NULL ? "Recent projects" : "No projects yet",
                                     "heading"));
    GtkWidget *cards = rk_column_new(2, NULL);
    for (size_t i = 0; rk_projects_recent(settings, i) != NULL; i++) {
        if (g_file_test(rk_projects_recent(settings, i), G_FILE_TEST_IS_DIR)) {
            rk_box_add(cards, build_card(self, rk_projects_recent(settings, i)));
        }
    }
    rk_box_add(content, rk_scroller_new(cards));
    gtk_window_present(GTK_WINDOW(app->hub));
}

bool rk_hub_start(rk_app *app, const char *project, bool trusts, rk_error *err) {
    rk_arena arena = {0};
    rk_user_settings *settings = rk_user_settings_load();
    const char *folder = project != NULL ? rk_project_locate(&arena, project, err) : NULL;
    const bool ok = project == NULL || folder != NULL;
    folder = folder != NULL ? rk_path_absolute(&arena, folder) : NULL;
    const bool is_settled = folder != NULL && (trusts || rk_projects_is_trusted(settings, folder));
    if (ok && !is_settled && app->hub == NULL) {
        show_hub(app, settings);
    }
    if (is_settled) {
        rk_app_go_to(app, folder, true);
    } else if (folder != NULL) {
        const char *body =
            rk_arena_format(&arena, "%s\n\nIts scripts and plugins can do all that you can on this computer.", folder);
        GtkWidget *dialog =
            rk_ask(app->hub, "Trust this project?", body,
                   (const char *[]){"Cancel", "Trust", "Open Without Code", NULL}, G_CALLBACK(on_trust_answered), app);
        g_object_set_data_full(G_OBJECT(dialog), FOLDER_KEY, g_strdup(folder), g_free);
    }
    rk_user_settings_free(settings);
    rk_arena_free(&arena);
    return ok;
}
