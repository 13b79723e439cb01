#include "editor/particles/editing.h"

#include "editor/core/editor.h"
#include "editor/documents/documents.h"
#include "editor/project/edit_game.h"
#include "editor/scenes/edit_world.h"
#include "editor/scenes/properties.h"
#include "editor/viewport/viewport.h"
#include "runtime/game.h"

/// Before the panel and the viewport hear of a change.
#define PRIORITY 50

typedef struct open_style {
    rk_document *document;
    rk_particle_style_ref file; ///< That it stands in for, or zero.
    const rk_particle_style *style;
    rk_arena arena;
} open_style;

typedef struct rk_open_styles {
    rk_editor *editor;
    RK_ARRAY(open_style) all;
} rk_open_styles;

static size_t index_of(const rk_open_styles *self, const rk_document *document) {
    size_t index = 0;
    while (index < self->all.count && self->all.items[index].document != document) {
        index++;
    }
    return index;
}

const rk_particle_style *rk_open_style(const rk_editor *editor, const rk_document *document) {
    const rk_open_styles *self = RK_EDITOR_SERVICE(editor, rk_open_styles);
    const size_t index = index_of(self, document);
    return index < self->all.count ? self->all.items[index].style : NULL;
}

static void stand_in(const rk_open_styles *self, rk_particle_style_ref file, const rk_particle_style *style) {
    if (file.id != 0) {
        rk_particles_stand_in(RK_SERVICE(rk_editor_game(self->editor)->frame.services, rk_particles, NULL), file,
                              style);
    }
}

static void forget(rk_open_styles *self, const rk_document *document) {
    const size_t index = index_of(self, document);
    if (index < self->all.count) {
        stand_in(self, self->all.items[index].file, NULL);
        rk_arena_free(&self->all.items[index].arena);
        rk_array_remove(&self->all, index, (size_t)1);
        rk_viewport_refresh(rk_viewport_of(self->editor), true);
    }
}

static void read_style(rk_open_styles *self, rk_document *document) {
    forget(self, document);
    if (rk_data_type(document) != RK_TYPE(rk_particle_style)) {
        return;
    }
    const rk_asset *asset =
        rk_starts_with(document->path, "assets/")
            ? rk_catalog_find_name(rk_editor_catalog(self->editor), document->path + strlen("assets/"))
            : NULL;
    open_style added = {document, {asset != NULL ? asset->id : 0}};
    added.style = rk_data_value(document, &added.arena);
    rk_array_push(&self->all, added);
    stand_in(self, added.file, added.style);
    rk_viewport_refresh(rk_viewport_of(self->editor), true);
}

static void follow_opening(void *user, const rk_document_opened *event, rk_delivery *delivery) {
    (void)delivery;
    read_style(user, event->document);
}

static void follow_change(void *user, const rk_document_changed *event, rk_delivery *delivery) {
    (void)delivery;
    read_style(user, event->document);
}

static void follow_closing(void *user, const rk_document_closing *event, rk_delivery *delivery) {
    (void)delivery;
    forget(user, event->document);
}

/// A style, or an image that it names, may have come or moved.
static void follow_catalog(void *user, const rk_catalog_changed *event, rk_delivery *delivery) {
    (void)event;
    (void)delivery;
    rk_open_styles *self = user;
    rk_document *document = NULL;
    for (size_t i = 0; (document = rk_editor_document_at(self->editor, i)) != NULL; i++) {
        read_style(self, document);
    }
}

/// Each scene has particles of its own.
static void follow_world(void *user, const rk_edit_world_changed *event, rk_delivery *delivery) {
    (void)delivery;
    const rk_open_styles *self = user;
    for (size_t i = 0; event->is_new && i < self->all.count; i++) {
        stand_in(self, self->all.items[i].file, self->all.items[i].style);
    }
}

static void destroy_styles(void *instance) {
    rk_open_styles *self = instance;
    rk_array_free(&self->all);
    free(self);
}

void rk_editor_add_open_styles(rk_editor *editor) {
    rk_open_styles *self = RK_NEW(rk_open_styles, 1);
    self->editor = editor;
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_open_styles", self, .destroy = destroy_styles});
    rk_events *events = editor->events;
    RK_SUBSCRIBE(events, rk_document_opened, follow_opening, .user = self, .priority = PRIORITY, .owner = self);
    RK_SUBSCRIBE(events, rk_document_changed, follow_change, .user = self, .priority = PRIORITY, .owner = self);
    RK_SUBSCRIBE(events, rk_document_closing, follow_closing, .user = self, .priority = PRIORITY, .owner = self);
    RK_SUBSCRIBE(events, rk_catalog_changed, follow_catalog, .user = self, .priority = PRIORITY, .owner = self);
    RK_SUBSCRIBE(events, rk_edit_world_changed, follow_world, .user = self, .priority = PRIORITY, .owner = self);
}
