#include "editor/shell/app.h"

#include "base/os/file.h"
#include "editor/features.h"
#include "editor/hub/hub_view.h"
#include "editor/hub/projects.h"
#include "editor/shell/codes.h"
#include "editor/shell/shell.h"
#include <rk_editor_resources.h>

/// Below drawing, so that a service that keeps asking for more cannot hold frames up.
#define PUMP_PRIORITY G_PRIORITY_DEFAULT_IDLE

static GtkCssProvider *add_style(void) {
    GtkCssProvider *provider = gtk_css_provider_new();
    gtk_style_context_add_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(provider),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
    return provider;
}

static void dispose_icon(GObject *icon) {
    if (g_main_context_is_owner(NULL)) {
        G_OBJECT_CLASS(g_type_class_peek(G_TYPE_OBJECT))->dispose(icon);
    } else {
        g_object_ref(icon);
    }
}

/// GTK loads icons on other threads, and its cache does not hold them. If such a thread frees one while the UI thread
/// finds it in the cache, that uses freed memory. So an icon that another thread lets go of last stays for good.
static void keep_icons_from_other_threads(void) {
    GObjectClass *icons = g_type_class_ref(GTK_TYPE_ICON_PAINTABLE);
    if (icons->dispose == G_OBJECT_CLASS(g_type_class_peek(G_TYPE_OBJECT))->dispose) {
        icons->dispose = dispose_icon;
    }
}

rk_app *rk_app_create(rk_error *err) {
    // Without a GPU, GTK would draw through a software OpenGL, at a tenth of cairo's speed.
    if (rk_path_kind_of("/dev/dri") == RK_PATH_MISSING) {
        g_setenv("GSK_RENDERER", "cairo", false);
    }
    // By this name a desktop finds the window's entry and icon.
    g_set_prgname("retick");
    if (!gtk_init_check()) {
        rk_fail(err, RK_CODE_EDITOR_NO_DISPLAY, (rk_place){0},
                "the editor cannot open a window; start it on a desktop, or set DISPLAY");
        return NULL;
    }
    adw_init();
    gtk_window_set_default_icon_name("retick");
    keep_icons_from_other_threads();
    rk_editor_register_resource();
    gtk_icon_theme_add_resource_path(gtk_icon_theme_get_for_display(gdk_display_get_default()), "/retick/icons");
    rk_app *app = RK_NEW(rk_app, 1);
    app->style = add_style();
    app->font = add_style();
    gtk_css_provider_load_from_resource(app->style, "/retick/shell/style.css");
    rk_user_settings *settings = rk_user_settings_load();
    rk_app_use_settings(app, settings);
    rk_user_settings_free(settings);
    return app;
}

void rk_app_use_settings(rk_app *app, const rk_user_settings *settings) {
    static const AdwColorScheme schemes[] = {ADW_COLOR_SCHEME_DEFAULT, ADW_COLOR_SCHEME_FORCE_LIGHT,
                                             ADW_COLOR_SCHEME_FORCE_DARK};
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(), schemes[rk_user_theme(settings)]);
    if (app->font_size != rk_user_font_size(settings)) {
        app->font_size = rk_user_font_size(settings);
        g_autofree char *css = g_strdup_printf("window, popover, tooltip { font-size: %dpx; }", app->font_size);
        gtk_css_provider_load_from_data(app->font, css, -1);
    }
}

static void close_hub(rk_app *app) {
    if (app->hub != NULL) {
        gtk_window_destroy(GTK_WINDOW(g_steal_pointer(&app->hub)));
    }
}

void rk_app_destroy(rk_app *app) {
    rk_app_close_project(app);
    close_hub(app);
    g_clear_handle_id(&app->change, g_source_remove);
    GtkCssProvider *providers[] = {app->style, app->font};
    for (size_t i = 0; i < RK_COUNT(providers); i++) {
        gtk_style_context_remove_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(providers[i]));
        g_object_unref(providers[i]);
    }
    rk_editor_unregister_resource();
    g_free(app->next_project);
    free(app);
}

static gboolean pump(void *user) {
    rk_app *app = user;
    app->pump = 0;
    const uint32_t wait_ms = rk_editor_pump(app->editor);
    // Unless a service has woken it meanwhile.
    if (app->pump == 0) {
        app->pump = g_timeout_add_full(PUMP_PRIORITY, wait_ms, pump, app, NULL);
    }
    return G_SOURCE_REMOVE;
}

static void wake(void *user) {
    rk_app *app = user;
    if (app->editor != NULL) {
        g_clear_handle_id(&app->pump, g_source_remove);
        app->pump = g_idle_add_full(PUMP_PRIORITY, pump, app, NULL);
    }
}

void rk_app_close_project(rk_app *app) {
    rk_editor *editor = g_steal_pointer(&app->editor);
    g_clear_handle_id(&app->pump, g_source_remove);
    if (editor != NULL) {
        rk_shell_close(editor);
        rk_editor_close(editor);
    }
}

bool rk_app_open(rk_app *app, const char *project, bool is_trusted, rk_error *err) {
    rk_app_close_project(app);
    app->editor = rk_editor_open(&(rk_editor_desc){project, is_trusted, wake, app}, err);
    if (app->editor == NULL) {
        return false;
    }
    rk_projects_set_recent(RK_EDITOR_SERVICE(app->editor, rk_user_settings), rk_editor_folder(app->editor), true);
    rk_shell_open(app->editor, app);
    close_hub(app);
    wake(app);
    return true;
}

static gboolean change(void *user) {
    rk_app *app = user;
    g_autofree char *project = g_steal_pointer(&app->next_project);
    app->change = 0;
    rk_app_close_project(app);
    app->has_quit = app->quits_next;
    if (!app->has_quit && (project == NULL || !rk_app_open(app, project, app->trusts_next, NULL))) {
        rk_hub_start(app, NULL, false, NULL);
    }
    return G_SOURCE_REMOVE;
}

void rk_app_go_to(rk_app *app, const char *project, bool is_trusted) {
    g_free(app->next_project);
    app->next_project = g_strdup(project);
    app->trusts_next = is_trusted;
    app->change = app->change != 0 ? app->change : g_idle_add(change, app);
}

void rk_app_quit(rk_app *app) {
    app->quits_next = true;
    rk_app_go_to(app, NULL, false);
}
