#include "editor/inspector/form_view.h"

#include "editor/core/extensions.h"

#define FORM_KEY "rk-form"

typedef struct form_view {
    rk_form_desc desc;
    rk_inspection inspection;
    GtkWidget *panel, *cards;
    rk_document *document;
    rk_handle entity;
    guint tick;
    bool has_old_cards;
} form_view;

static form_view *view_of(GtkWidget *form) {
    return g_object_get_data(G_OBJECT(form), FORM_KEY);
}

GtkWidget *rk_form_add_card(GtkWidget *form, const char *title, const char *const *fields, GtkWidget *tools) {
    form_view *view = view_of(form);
    return rk_box_add(view->cards, rk_field_card_new(&view->inspection, form, view->desc.type, title, fields, tools));
}

static void fill(form_view *view) {
    rk_widget_disown(view->cards, view->inspection.editor);
    rk_box_clear(view->cards);
    view->desc.fill(view->desc.user, view->panel);
    view->has_old_cards = false;
}

static gboolean refresh(GtkWidget *panel, GdkFrameClock *clock, void *user) {
    (void)clock;
    form_view *view = user;
    rk_inspection *inspection = &view->inspection;
    if (inspection->has_other_subject || view->has_old_cards) {
        rk_panel_commit_typing(panel);
    }
    if (view->has_old_cards) {
        fill(view);
    }
    rk_inspection_read(inspection, view->document, view->entity, view->desc.type);
    inspection->has_other_subject = false;
    inspection->is_showing = true;
    for (GtkWidget *at = gtk_widget_get_first_child(view->cards); at != NULL; at = gtk_widget_get_next_sibling(at)) {
        rk_group_section_show(at);
    }
    inspection->is_showing = false;
    gtk_widget_set_visible(view->cards, inspection->groups.count > 0);
    view->tick = 0;
    return G_SOURCE_REMOVE;
}

static void schedule(void *user) {
    form_view *view = user;
    rk_widget_schedule(view->panel, &view->tick, refresh, view);
}

void rk_form_aim(GtkWidget *form, rk_document *document, rk_handle entity) {
    form_view *view = view_of(form);
    view->inspection.has_other_subject |= document != view->document || entity != view->entity;
    view->document = document;
    view->entity = entity;
    schedule(view);
}

static void drop_document(void *user, const rk_document_closing *event, rk_delivery *delivery) {
    (void)delivery;
    form_view *view = user;
    if (event->document == view->inspection.document) {
        rk_inspection_read(&view->inspection, NULL, 0, view->desc.type);
    }
    if (event->document == view->document) {
        rk_form_aim(view->panel, NULL, 0);
    }
}

static void follow_extensions(void *user, const rk_extensions_changed *event, rk_delivery *delivery) {
    (void)delivery;
    form_view *view = user;
    if (strcmp(event->point, "rk_property_editor_desc") == 0) {
        view->has_old_cards = true;
        schedule(view);
    }
}

static void free_form(void *state) {
    form_view *view = state;
    rk_inspection_free(&view->inspection);
    free(view);
}

GtkWidget *rk_form_new(rk_editor *editor, const rk_form_desc *desc) {
    GtkWidget *panel = rk_column_new(0, "inspector");
    form_view *view = RK_NEW(form_view, 1);
    *view = (form_view){*desc,
                        {editor, RK_EDITOR_SERVICE(editor, rk_live)},
                        panel,
                        rk_box_add(panel, rk_column_new(0, "cards")),
                        .has_old_cards = true};
    g_object_set_data_full(G_OBJECT(panel), FORM_KEY, view, free_form);
    rk_panel_add_field_action(panel, &view->inspection);
    g_signal_connect_swapped(panel, "map", G_CALLBACK(schedule), view);
    RK_WIDGET_WATCH(panel, editor, rk_inspection_outdated, schedule, view);
    RK_WIDGET_SUBSCRIBE(panel, editor, rk_document_closing, drop_document, view);
    RK_WIDGET_SUBSCRIBE(panel, editor, rk_extensions_changed, follow_extensions, view);
    return panel;
}
