#include "editor/lighting/lighting.h"

#include "editor/inspector/form_view.h"
#include "editor/lighting/editing.h"
#include "editor/prefabs/library.h"
#include "editor/scenes/edit_world.h"
#include "editor/viewport/viewport.h"
#include "editor/widgets/choices.h"
#include "editor/widgets/dialogs.h"
#include <retick/requests.h>

enum { SWATCH_WIDTH = 36, SWATCH_HEIGHT = 20 };

static const rk_light_quality qualities[] = {RK_LIGHTING_OFF, RK_LIGHTING_LOW, RK_LIGHTING_MEDIUM, RK_LIGHTING_HIGH};

typedef struct lighting_view {
    rk_editor *editor;
    GtkWidget *panel, *previews, *qualities, *summary, *notes[RK_LIGHT_LIMIT_COUNT];
    GtkWidget *scene_part, *presets, *save, *form;
    const rk_ambient_choice *choices; ///< NULL while they are out of date.
    size_t choice_count;
    rk_arena arena; ///< Of the choices.
    guint tick;
} lighting_view;

static void draw_swatch(GtkDrawingArea *area, cairo_t *cairo, int width, int height, void *user) {
    (void)area;
    const rk_color *color = user;
    cairo_rectangle(cairo, 0, 0, width, height);
    cairo_set_source_rgb(cairo, color->r / 255.0, color->g / 255.0, color->b / 255.0);
    cairo_fill_preserve(cairo);
    cairo_set_source_rgba(cairo, 0.5, 0.5, 0.5, 0.6);
    cairo_stroke(cairo);
}

static GtkWidget *swatch_new(rk_color color) {
    GtkWidget *area =
        g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", SWATCH_WIDTH, "content-height", SWATCH_HEIGHT, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw_swatch, g_memdup2(&color, sizeof color), g_free);
    return area;
}

static void show_presets(lighting_view *view) {
    if (view->choices == NULL) {
        rk_choices_clear(view->presets);
        rk_arena_free(&view->arena);
        view->choices = rk_ambient_choices(view->editor, &view->arena, &view->choice_count);
        for (const rk_ambient_choice *at = view->choices; at < view->choices + view->choice_count; at++) {
            rk_choices_add(view->presets, at->title, swatch_new(rk_ambient_color(&at->ambient)));
        }
    }
    size_t in_use = RK_NO_CHOICE;
    for (size_t i = 0; i < view->choice_count; i++) {
        in_use = rk_ambient_is_in_use(view->editor, &view->choices[i]) ? i : in_use;
    }
    rk_choices_mark(view->presets, in_use);
}

static const char *summary_of(const lighting_view *view, rk_arena *arena) {
    const rk_viewport_model *viewport = rk_viewport_of(view->editor);
    const rk_light_tally *tally = &viewport->light_tally;
    if (rk_editor_active_document(view->editor) == NULL) {
        return "Open a scene to light it.";
    }
    if (rk_ambient_entity(view->editor) == 0 && tally->in_view == 0) {
        return "This scene is unlit. Choose a preset to switch its lighting on.";
    }
    if (viewport->light_quality == RK_LIGHTING_OFF || !viewport->settings.shows_lighting) {
        return viewport->settings.shows_lighting ? "The game is drawn unlit." : "The Scene panel's lighting is off.";
    }
    return rk_arena_format(arena, "%u light%s in view, %u with shadows.", tally->in_view,
                           tally->in_view == 1 ? "" : "s", tally->with_shadows);
}

static void show_tally(const lighting_view *view) {
    const rk_viewport_model *viewport = rk_viewport_of(view->editor);
    rk_arena arena = {0};
    rk_label_set(view->summary, summary_of(view, &arena));
    for (rk_light_limit limit = 0; limit < RK_LIGHT_LIMIT_COUNT; limit++) {
        const uint32_t count = viewport->light_tally.over[limit];
        gtk_widget_set_visible(view->notes[limit], count > 0);
        if (count > 0) {
            const rk_error warning = rk_light_limit_warning(limit, viewport->light_quality);
            rk_label_set(view->notes[limit], rk_arena_format(&arena, "%u over a limit: %s.", count, warning.message));
        }
    }
    rk_arena_free(&arena);
}

static gboolean refresh(GtkWidget *panel, GdkFrameClock *clock, void *user) {
    (void)panel;
    (void)clock;
    lighting_view *view = user;
    rk_editor *editor = view->editor;
    size_t quality = 0;
    while (quality + 1 < RK_COUNT(qualities) && qualities[quality] != rk_editor_light_quality(editor)) {
        quality++;
    }
    rk_choices_mark(view->qualities, quality);
    rk_choices_mark(view->previews, rk_viewport_of(editor)->light_preview);
    gtk_widget_set_sensitive(view->scene_part, rk_editor_active_document(editor) != NULL);
    gtk_widget_set_sensitive(view->save, rk_ambient_entity(editor) != 0);
    show_presets(view);
    show_tally(view);
    view->tick = 0;
    return G_SOURCE_REMOVE;
}

static void schedule(void *user) {
    lighting_view *view = user;
    rk_widget_schedule(view->panel, &view->tick, refresh, view);
}

static void follow_scene(void *user) {
    lighting_view *view = user;
    if (gtk_widget_get_mapped(view->panel)) {
        const rk_handle ambient = rk_ambient_entity(view->editor);
        rk_form_aim(view->form, ambient != 0 ? rk_editor_active_document(view->editor) : NULL, ambient);
        schedule(view);
    }
}

static void follow_prefabs(void *user) {
    lighting_view *view = user;
    view->choices = NULL;
    schedule(view);
}

static void choose_preview(void *editor, size_t index) {
    rk_editor_preview_lights(editor, (rk_light_preview)index);
}

static void choose_quality(void *editor, size_t index) {
    rk_editor_set_light_quality(editor, qualities[index]);
}

static void choose_light(void *editor, size_t index) {
    rk_editor_add_light(editor, (rk_light_preset)(RK_LIGHT_TORCH + index));
}

static void choose_preset(void *user, size_t index) {
    const lighting_view *view = user;
    if (view->choices != NULL) {
        rk_ambient_use(view->editor, &view->choices[index]);
    }
}

static void ask_to_save(rk_editor *editor) {
    rk_ask_name(editor, "Save Lighting Preset", "It becomes a prefab in assets/" RK_AMBIENT_PRESET_FOLDER,
                rk_ambient_save);
}

static void fill_form(void *user, GtkWidget *form) {
    (void)user;
    rk_form_add_card(form, "Ambient", RK_STRINGS("color", "preset", "tiles_cast_shadows"), NULL);
    rk_form_add_card(form, "Layers",
                     RK_STRINGS("first_lit_layer", "last_lit_layer", "first_emissive_layer", "last_emissive_layer"),
                     NULL);
}

static GtkWidget *add_switcher(GtkWidget *page, const char *label, GtkWidget *choices, const char *const *titles) {
    for (; *titles != NULL; titles++) {
        rk_choices_add(choices, *titles, NULL);
    }
    gtk_widget_add_css_class(choices, "switcher");
    GtkWidget *row = rk_box_add(page, rk_property_row_new(label, NULL, choices));
    g_object_set(gtk_widget_get_first_child(row), "width-chars", 7, "max-width-chars", 7, NULL);
    return choices;
}

static void add_scene_part(lighting_view *view, GtkWidget *page) {
    rk_editor *editor = view->editor;
    view->scene_part = rk_box_add(page, rk_column_new(0, "cards"));
    view->presets = rk_named(rk_choices_new(choose_preset, view), "ambient-presets");
    view->save = rk_icon_button_new("list-add-symbolic", "Save as a preset", G_CALLBACK(ask_to_save), editor);
    rk_box_add(view->scene_part, rk_section_new("Presets", view->presets, rk_named(view->save, "save-preset")));
    view->form =
        rk_box_add(view->scene_part, rk_form_new(editor, &(rk_form_desc){RK_TYPE(rk_ambient), NULL, fill_form}));
    GtkWidget *lights = rk_named(rk_choices_new(choose_light, editor), "new-lights");
    rk_arena arena = {0};
    for (rk_light_preset preset = RK_LIGHT_TORCH; preset <= RK_LIGHT_MOON; preset++) {
        rk_choices_add(lights, rk_light_preset_title(preset, &arena), NULL);
    }
    rk_arena_free(&arena);
    rk_box_add(view->scene_part, rk_section_new("Add a Light", lights, NULL));
}

static void free_view(void *state) {
    lighting_view *view = state;
    rk_arena_free(&view->arena);
    free(view);
}

static GtkWidget *create(rk_editor *editor, void *user) {
    (void)user;
    GtkWidget *page = rk_column_new(2, NULL);
    GtkWidget *panel = rk_scroller_new(page);
    lighting_view *view = RK_NEW(lighting_view, 1);
    *view = (lighting_view){editor, panel};
    g_object_set_data_full(G_OBJECT(panel), "rk-lighting", view, free_view);
    gtk_widget_set_margin_top(page, 4);
    view->previews =
        add_switcher(page, "Show", rk_choices_new(choose_preview, editor), RK_STRINGS("Lit", "Light Map", "Shadows"));
    view->qualities = add_switcher(page, "Quality", rk_choices_new(choose_quality, editor),
                                   RK_STRINGS("Off", "Low", "Medium", "High"));
    view->summary = rk_box_add(page, rk_note_new("", "panel-note"));
    for (size_t i = 0; i < RK_LIGHT_LIMIT_COUNT; i++) {
        view->notes[i] = rk_box_add(page, rk_named(rk_note_new("", "limit-note"), "limit"));
        gtk_widget_set_visible(view->notes[i], false);
    }
    add_scene_part(view, page);

    g_signal_connect_swapped(panel, "map", G_CALLBACK(follow_scene), view);
    RK_WIDGET_WATCH(panel, editor, rk_edit_world_changed, follow_scene, view);
    RK_WIDGET_WATCH(panel, editor, rk_viewport_changed, schedule, view);
    RK_WIDGET_WATCH(panel, editor, rk_light_tally_changed, schedule, view);
    RK_WIDGET_WATCH(panel, editor, rk_prefab_library_emptied, follow_prefabs, view);
    return panel;
}

void rk_editor_add_lighting_views(rk_editor *editor) {
    rk_editor_add_panel(editor, &(rk_panel_desc){"lighting", NULL, "Lighting", create, RK_DOCK_RIGHT,
                                                 "rk-light-symbolic", .starts_closed = true});
}
