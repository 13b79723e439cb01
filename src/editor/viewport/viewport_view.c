#include "editor/viewport/viewport_view.h"

#include "editor/commands/commands.h"
#include "editor/commands/commands_view.h"
#include "editor/core/extensions.h"
#include "editor/dock/dock.h"
#include "editor/viewport/canvas_view.h"
#include "editor/widgets/parts.h"
#include <math.h>

typedef struct viewport_view {
    rk_viewport_model *model;
    GtkWidget *tools, *toggles, *position, *zoom, *hint, *canvas;
} viewport_view;

static void run_command(const viewport_view *view, GtkWidget *button) {
    rk_editor_run_command(view->model->editor, gtk_widget_get_name(button));
}

/// It is named after its command.
static GtkWidget *add_button(viewport_view *view, GtkWidget *row, const char *id) {
    const rk_editor_command_desc *command = RK_FIND_EXTENSION(view->model->editor, rk_editor_command_desc, id);
    if (command == NULL) {
        return NULL;
    }
    g_autofree char *keys = rk_shortcut_label(rk_command_shortcut(view->model->editor, command));
    g_autofree char *tooltip =
        *keys != '\0' ? g_strdup_printf("%s (%s)", command->title, keys) : g_strdup(command->title);
    GtkWidget *button = command->icon != NULL
                            ? rk_icon_button_new(command->icon, tooltip, G_CALLBACK(run_command), view)
                            : rk_button_new(command->title, G_CALLBACK(run_command), view);
    gtk_widget_add_css_class(button, "flat");
    gtk_widget_set_focus_on_click(button, false);
    return rk_box_add(row, rk_named(button, id));
}

static void show_checks(const viewport_view *view, GtkWidget *row) {
    rk_editor *editor = view->model->editor;
    rk_arena arena = {0};
    for (GtkWidget *button = gtk_widget_get_first_child(row); button != NULL;
         button = gtk_widget_get_next_sibling(button)) {
        const rk_editor_command_desc *command =
            RK_FIND_EXTENSION(editor, rk_editor_command_desc, gtk_widget_get_name(button));
        const rk_command_state state =
            command != NULL ? rk_command_state_of(editor, command, &arena) : (rk_command_state){0};
        rk_widget_set_style(button, "in-use", state.is_checked);
        gtk_widget_set_visible(button, command == NULL || state.is_enabled);
    }
    rk_arena_free(&arena);
}

static void refresh(void *user) {
    const viewport_view *view = user;
    const rk_viewport_model *model = view->model;
    const bool has_document = rk_viewport_shows_anything(model);
    g_autofree char *zoom = g_strdup_printf("%ld%%", lround(model->camera.zoom * 100));
    g_autofree char *position = g_strdup_printf("%ld, %ld", lroundf(model->pointer.at.x), lroundf(model->pointer.at.y));
    gtk_button_set_label(GTK_BUTTON(view->zoom), zoom);
    gtk_inscription_set_text(GTK_INSCRIPTION(view->position), model->has_pointer && has_document ? position : "");
    gtk_widget_set_visible(view->hint, !has_document);
    show_checks(view, view->tools);
    show_checks(view, view->toggles);
}

static void fill_tools(viewport_view *view) {
    rk_box_clear(view->tools);
    RK_EACH_EXTENSION(view->model->editor, rk_viewport_tool_desc, tool) {
        g_autofree char *id = g_strconcat("tool.", tool->id, NULL);
        add_button(view, view->tools, id);
    }
    refresh(view);
}

static void follow_extensions(void *user, const rk_extensions_changed *event, rk_delivery *delivery) {
    (void)delivery;
    if (event->point == NULL || strcmp(event->point, "rk_viewport_tool_desc") == 0) {
        fill_tools(user);
    }
}

typedef struct step_field {
    rk_viewport_model *model;
    float *step;
} step_field;

static void set_step(void *user, double value) {
    const step_field *field = user;
    *field->step = (float)value;
    rk_viewport_refresh(field->model, false);
}

static void add_step_row(GtkWidget *column, step_field what, const char *label, rk_number_field_desc desc) {
    step_field *field = RK_WIDGET_STATE(column, step_field);
    *field = what;
    desc.user = field;
    desc.changed = set_step;
    GtkWidget *widget = rk_number_field_new(what.model->editor, &desc);
    g_autofree char *name = g_strconcat("step:", label, NULL);
    gtk_widget_set_name(widget, name);
    rk_number_field_set(widget, *what.step, false);
    rk_box_add(column, rk_property_row_new(label, NULL, widget));
}

static GtkWidget *steps_button_new(rk_viewport_model *model) {
    rk_viewport_settings *settings = &model->settings;
    GtkWidget *column = rk_column_new(2, NULL);
    gtk_widget_set_size_request(column, 220, -1);
    add_step_row(column, (step_field){model, &settings->grid_step}, "Grid",
                 (rk_number_field_desc){.min = 1, .max = 4096, .is_whole = true, .unit = "px"});
    add_step_row(column, (step_field){model, &settings->degrees_step}, "Angle",
                 (rk_number_field_desc){.min = 0.5, .max = 180, .step = 0.5, .unit = "\u00b0"});
    add_step_row(column, (step_field){model, &settings->scale_step}, "Scale",
                 (rk_number_field_desc){.min = 0.02, .max = 16, .step = 0.01});
    GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", column, "has-arrow", false, NULL);
    return g_object_new(GTK_TYPE_MENU_BUTTON, "popover", popover, "has-frame", false, "icon-name", "pan-down-symbolic",
                        "tooltip-text", "Steps of snapping", "name", "viewport.steps", NULL);
}

static GtkWidget *toolbar_new(viewport_view *view) {
    GtkWidget *bar = rk_row_new(6, "tool-row");
    view->tools = rk_box_add(bar, rk_row_new(2, NULL));
    rk_box_add(bar, gtk_separator_new(GTK_ORIENTATION_VERTICAL));
    view->toggles = rk_box_add(bar, rk_row_new(2, NULL));
    add_button(view, view->toggles, "viewport.snap");
    rk_box_add(view->toggles, steps_button_new(view->model));
    add_button(view, view->toggles, "viewport.grid");
    add_button(view, view->toggles, "viewport.icons");
    add_button(view, view->toggles, "viewport.lighting");
    add_button(view, view->toggles, "viewport.preview");
    // An inscription, since a label would have the window laid out at each move of the pointer.
    view->position = rk_box_add(bar, g_object_new(GTK_TYPE_INSCRIPTION, "xalign", 1.0, "hexpand", true, "text-overflow",
                                                  GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL));
    gtk_widget_add_css_class(view->position, "dim-label");
    view->zoom = add_button(view, bar, "viewport.zoom_reset");
    gtk_widget_set_tooltip_text(view->zoom, "Actual Size");
    add_button(view, bar, "viewport.frame");
    return bar;
}

/// Rather than the first button, since a tool's keys only come by way of the canvas.
static void take_focus(void *user, const rk_panel_wanted *event, rk_delivery *delivery) {
    (void)delivery;
    if (event->takes_focus && strcmp(event->panel, "scene") == 0) {
        gtk_widget_grab_focus(((const viewport_view *)user)->canvas);
    }
}

static GtkWidget *create(rk_editor *editor, void *user) {
    (void)user;
    GtkWidget *panel = rk_column_new(0, NULL);
    viewport_view *view = RK_WIDGET_STATE(panel, viewport_view);
    view->model = rk_viewport_of(editor);
    rk_box_add(panel, toolbar_new(view));
    view->canvas = rk_scene_canvas_new(editor);
    GtkWidget *overlay =
        rk_box_add(panel, g_object_new(GTK_TYPE_OVERLAY, "child", view->canvas, "vexpand", true, NULL));
    view->hint = rk_label_new("Open a scene or a prefab, or make one, from the File menu.", "toast");
    g_object_set(view->hint, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), view->hint);
    fill_tools(view);
    RK_WIDGET_WATCH(panel, editor, rk_viewport_changed, refresh, view);
    RK_WIDGET_SUBSCRIBE(panel, editor, rk_extensions_changed, follow_extensions, view);
    RK_SUBSCRIBE(rk_editor_events(editor), rk_panel_wanted, take_focus, .user = view, .priority = -1,
                 .owner = rk_widget_as_owner(panel, editor));
    return panel;
}

void rk_editor_add_viewport_view(rk_editor *editor) {
    rk_editor_add_panel(editor, &(rk_panel_desc){"scene", NULL, "Scene", create, RK_DOCK_CENTRE, "rk-sprite-symbolic"});
}
