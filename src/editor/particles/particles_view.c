#include "editor/particles/particles.h"

#include "editor/curves/graph_view.h"
#include "editor/inspector/form_view.h"
#include "editor/particles/preview_view.h"
#include "editor/widgets/choices.h"

enum { PICTURE_SIDE = 64, CARDS_WIDTH = 340 };

typedef struct card_view {
    struct particles_view *panel;
    const rk_particle_card *card;
    GtkWidget *section, *reset;
    bool was_used;
} card_view;

typedef struct particles_view {
    rk_particle_editing *model;
    GtkWidget *panel, *title, *leave, *use, *shelf, *gallery, *hint, *form;
    card_view cards[RK_PARTICLE_CARD_COUNT];
    const rk_document *folded_for;
    bool had_document;
} particles_view;

static void unfold(GtkWidget *section, bool is_open) {
    gtk_expander_set_expanded(GTK_EXPANDER(gtk_widget_get_first_child(gtk_widget_get_first_child(section))), is_open);
}

/// A card that comes into use unfolds. One that goes out of use may be what the maker is working on, and stays.
static void show_cards(particles_view *view) {
    rk_document *document = view->model->document;
    for (card_view *at = view->cards; document != NULL && at < view->cards + RK_PARTICLE_CARD_COUNT; at++) {
        if (at->section == NULL) {
            return;
        }
        const bool is_used = rk_particle_card_is_used(at->card, document);
        if (document != view->folded_for || (is_used && !at->was_used)) {
            unfold(at->section, is_used);
        }
        at->was_used = is_used;
        rk_widget_set_style(at->section, "unused", !is_used);
        gtk_widget_set_sensitive(at->reset, is_used);
    }
    view->folded_for = document;
}

static void reset_card(const card_view *card) {
    rk_document *document = card->panel->model->document;
    if (document != NULL) {
        rk_particle_card_reset(card->card, document);
    }
}

static void fill_form(void *user, GtkWidget *form) {
    particles_view *view = user;
    for (size_t i = 0; i < RK_PARTICLE_CARD_COUNT; i++) {
        card_view *card = &view->cards[i];
        *card = (card_view){view, &rk_particle_cards[i]};
        card->reset =
            rk_named(rk_icon_button_new("edit-undo-symbolic", "Reset", G_CALLBACK(reset_card), card), "reset");
        g_autofree char *name = g_strconcat("card:", card->card->title, NULL);
        card->section = rk_named(rk_form_add_card(form, card->card->title, card->card->fields, card->reset), name);
    }
    view->folded_for = NULL;
    show_cards(view);
}

static void refresh(void *user) {
    particles_view *view = user;
    rk_particle_editing *model = view->model;
    if (!gtk_widget_get_mapped(view->panel)) {
        return;
    }
    rk_particle_editing_follow_selection(model);
    rk_document *document = model->document;
    rk_arena arena = {0};
    rk_label_set(view->title,
                 document != NULL
                     ? rk_arena_format(&arena, "%s%s", rk_document_path(document) + strlen("assets/"),
                                       rk_document_has_unsaved_edits(document) ? " \u2022" : "")
                     : rk_arena_format(&arena, "%s, a preset", rk_particle_preset_title(model->preset, &arena)));
    rk_arena_free(&arena);
    gtk_widget_set_visible(view->leave, document != NULL);
    gtk_widget_set_visible(view->hint, document == NULL);
    gtk_widget_set_sensitive(view->use, rk_editor_active_document(model->editor) != NULL);
    gtk_widget_set_tooltip_text(view->gallery, document != NULL ? "Replace this style's fields with a preset's" : NULL);
    rk_choices_mark(view->gallery, document == NULL ? model->preset : RK_NO_CHOICE);
    if (view->had_document != (document != NULL)) {
        view->had_document = document != NULL;
        unfold(view->shelf, document == NULL);
    }
    rk_form_aim(view->form, document, 0);
    show_cards(view);
}

static void use_preset(void *user, size_t index) {
    const particles_view *view = user;
    rk_particle_editing_use_preset(view->model, (rk_particle_preset)index);
}

static GtkWidget *gallery_new(particles_view *view) {
    GtkWidget *gallery = rk_named(rk_choices_new(use_preset, view), "gallery");
    rk_arena arena = {0};
    for (rk_particle_preset preset = 0; preset < RK_PARTICLE_PRESET_COUNT; preset++) {
        g_autoptr(GdkTexture) texture = rk_texture_of_image(rk_particle_preset_picture(preset, 2 * PICTURE_SIDE));
        rk_choices_add(gallery, rk_particle_preset_title(preset, &arena),
                       g_object_new(GTK_TYPE_IMAGE, "paintable", texture, "pixel-size", PICTURE_SIDE, NULL));
    }
    rk_arena_free(&arena);
    return gallery;
}

static void ask_for_style(rk_editor *editor) {
    rk_editor_run_command(editor, "create.particle_style");
}

static void leave(rk_particle_editing *model) {
    rk_particle_editing_leave(model);
}

static void use_in_scene(rk_particle_editing *model) {
    rk_particle_editing_use_in_scene(model);
}

static GtkWidget *toolbar_new(particles_view *view) {
    rk_particle_editing *model = view->model;
    GtkWidget *bar = rk_row_new(4, "tool-row");
    view->leave =
        rk_box_add(bar, rk_icon_button_new("go-previous-symbolic", "Back to the presets", G_CALLBACK(leave), model));
    view->title = rk_box_fill(bar, rk_label_new("", NULL));
    gtk_widget_set_margin_start(view->title, 4);
    view->use = rk_box_add(bar, rk_button_new("Use in Scene", G_CALLBACK(use_in_scene), model));
    gtk_widget_set_tooltip_text(view->use, "Give it to the selected emitters, or else to a new entity");
    GtkWidget *copy = rk_box_add(bar, rk_button_new("New Style\u2026", G_CALLBACK(ask_for_style), model->editor));
    gtk_widget_set_tooltip_text(copy, "Copy what is shown into a new file");
    return bar;
}

static GtkWidget *create(rk_editor *editor, void *user) {
    (void)user;
    GtkWidget *panel = rk_column_new(0, NULL);
    particles_view *view = RK_WIDGET_STATE(panel, particles_view);
    *view = (particles_view){RK_EDITOR_SERVICE(editor, rk_particle_editing), panel};
    rk_box_add(panel, toolbar_new(view));
    GtkWidget *body = rk_box_fill(panel, rk_row_new(0, NULL));
    rk_box_fill(body, rk_particle_preview_view_new(view->model));

    GtkWidget *page = rk_column_new(0, NULL);
    view->gallery = gallery_new(view);
    view->shelf =
        rk_box_add(rk_box_add(page, rk_column_new(0, "cards")), rk_section_new("Presets", view->gallery, NULL));
    view->hint = rk_box_add(page, rk_note_new("A preset cannot be changed. New Style copies it into a file that can. "
                                              "To edit a style that you have, open it, or select its emitter.",
                                              "panel-note"));
    view->form = rk_box_add(page, rk_form_new(editor, &(rk_form_desc){RK_TYPE(rk_particle_style), view, fill_form}));
    GtkWidget *side = rk_box_add(body, rk_scroller_new(page));
    gtk_widget_add_css_class(side, "side-column");
    g_object_set(side, "width-request", CARDS_WIDTH, "hexpand", false, NULL);

    g_signal_connect_swapped(panel, "map", G_CALLBACK(refresh), view);
    RK_WIDGET_WATCH(panel, editor, rk_particle_editing_changed, refresh, view);
    RK_WIDGET_WATCH(panel, editor, rk_document_saved, refresh, view);
    RK_WIDGET_WATCH(panel, editor, rk_document_activated, refresh, view);
    return panel;
}

void rk_editor_add_particle_views(rk_editor *editor) {
    rk_editor_add_curve_editors(editor);
    rk_editor_add_panel(editor, &(rk_panel_desc){"particles", NULL, "Particles", create, RK_DOCK_CENTRE,
                                                 "rk-emitter-symbolic", .starts_closed = true});
}
