#include "editor/particles/particles.h"

#include "editor/core/editor.h"
#include "editor/core/watch.h"
#include "editor/documents/documents.h"
#include "editor/inspector/fields.h"
#include "editor/particles/editing.h"
#include "editor/project/edit_game.h"
#include "editor/scenes/properties.h"
#include "editor/scenes/selection.h"
#include "editor/scenes/value_json.h"
#include "editor/viewport/viewport.h"
#include "runtime/game.h"
#include <retick/editor/assets.h>

#define ASSETS "assets/"

static const char *preset_name(rk_particle_preset preset) {
    rk_value_spot spot = {RK_TYPE(rk_emitter)};
    rk_spot_enter(&spot, (rk_json_step){"preset"}, NULL);
    return spot.type->constants[preset].name;
}

const char *rk_particle_preset_title(rk_particle_preset preset, rk_arena *arena) {
    return rk_title_of(preset_name(preset) + strlen("RK_PARTICLES_"), arena);
}

static json_t *preset_fields(const rk_editor *editor, rk_particle_preset preset) {
    return rk_value_json_brief((rk_value_origin){rk_editor_catalog(editor)}, RK_TYPE(rk_particle_style),
                               (const uint8_t *)rk_particle_preset_style(preset));
}

static void announce(const rk_particle_editing *self) {
    RK_PUBLISH(self->editor->events, rk_particle_editing_changed, &(rk_particle_editing_changed){0});
}

static void take_style(void *user) {
    rk_particle_editing *self = user;
    const rk_particle_style *style = rk_open_style(self->editor, self->document);
    self->document = style != NULL ? self->document : NULL;
    rk_particle_preview_set_style(&self->preview, style != NULL ? style : rk_particle_preset_style(self->preset));
    announce(self);
}

static void show(rk_particle_editing *self, rk_document *document) {
    self->document = document;
    self->has_new_selection = false;
    rk_particle_preview_restart(&self->preview, true);
    take_style(self);
}

void rk_particle_editing_leave(rk_particle_editing *self) {
    show(self, NULL);
}

void rk_particle_editing_use_preset(rk_particle_editing *self, rk_particle_preset preset) {
    self->preset = preset;
    if (self->document != NULL) {
        json_t *root = rk_json_with(rk_document_root(self->document), &(rk_json_step){"fields"}, 1,
                                    preset_fields(self->editor, preset));
        rk_document_replace(self->document, root, "Use a particle preset", NULL);
    }
    show(self, self->document);
}

/// `path` starts from the project. False if it is no style.
static bool open_style(rk_particle_editing *self, const char *path) {
    rk_document *document =
        rk_ends_with_ignoring_case(path, ".data") ? rk_editor_open_document(self->editor, path, NULL) : NULL;
    const bool is_style = rk_open_style(self->editor, document) != NULL;
    if (is_style && document != self->document) {
        show(self, document);
    }
    return is_style;
}

static rk_handles selected_emitters(rk_document *scene) {
    size_t count = 0;
    const rk_handle *selected = rk_selected_entities(scene, &count);
    rk_handles emitters = {0};
    for (size_t i = 0; i < count; i++) {
        if (rk_outline_value(rk_outline_find(scene, selected[i]), "rk_emitter") != NULL) {
            rk_array_push(&emitters, selected[i]);
        }
    }
    return emitters;
}

static void follow_emitter(rk_particle_editing *self, rk_arena *arena) {
    rk_document *scene = rk_editor_active_document(self->editor);
    rk_handles emitters = selected_emitters(scene);
    if (emitters.count > 0) {
        const rk_emitter emitter =
            *(const rk_emitter *)rk_outline_value(rk_outline_find(scene, emitters.items[0]), "rk_emitter")->data;
        const rk_asset *asset = rk_catalog_find(rk_editor_catalog(self->editor), emitter.style.id);
        if (asset == NULL || !open_style(self, rk_arena_format(arena, ASSETS "%s", asset->path))) {
            self->preset = (size_t)emitter.preset < RK_PARTICLE_PRESET_COUNT ? emitter.preset : RK_PARTICLES_SPARKS;
            show(self, NULL);
        }
    }
    rk_array_free(&emitters);
}

void rk_particle_editing_follow_selection(rk_particle_editing *self) {
    if (!self->has_new_selection) {
        return;
    }
    self->has_new_selection = false;
    rk_arena arena = {0};
    if (rk_selection_is_of_assets(self->editor)) {
        open_style(self, rk_arena_format(&arena, ASSETS "%s", rk_selected_asset_at(self->editor, 0)));
    } else {
        follow_emitter(self, &arena);
    }
    rk_arena_free(&arena);
}

/// Takes `emitter`.
static bool add_emitter(rk_document *scene, json_t *emitter, rk_error *err) {
    const rk_vec2 at = rk_viewport_center(scene->editor);
    json_t *entity = json_pack("{ss s{s{s[oo]} so}}", "name", "particles", "components", "rk_transform", "position",
                               rk_json_of_float(at.x), rk_json_of_float(at.y), "rk_emitter", emitter);
    const rk_handle added = rk_outline_insert(scene, entity, 0, 0, err);
    rk_select_entities(scene, &added, added != 0);
    return added != 0;
}

bool rk_particle_editing_use_in_scene(rk_particle_editing *self) {
    rk_document *scene = rk_editor_active_document(self->editor);
    if (scene == NULL) {
        return false;
    }
    const bool has_file = self->document != NULL;
    const char *name = has_file ? self->document->path + strlen(ASSETS) : preset_name(self->preset);
    rk_handles emitters = selected_emitters(scene);
    rk_error err;
    bool ok = true;
    rk_editor_begin(self->editor, "Use particles");
    if (emitters.count == 0) {
        ok = add_emitter(scene, json_pack("{ss}", has_file ? "style" : "preset", name), &err);
    } else {
        ok = rk_property_set(scene, emitters.items, emitters.count, "rk_emitter.style",
                             has_file ? json_string(name) : json_null(), &err) &&
             (has_file ||
              rk_property_set(scene, emitters.items, emitters.count, "rk_emitter.preset", json_string(name), &err));
    }
    (ok ? rk_editor_commit : rk_editor_cancel)(self->editor);
    rk_array_free(&emitters);
    return ok || rk_editor_tell(self->editor, &err);
}

static bool open_in_panel(rk_editor *editor, void *user, rk_place place) {
    rk_particle_editing *self = user;
    const bool is_style = rk_starts_with(place.file, ASSETS) && open_style(self, place.file);
    if (is_style) {
        self->has_new_selection = false;
        rk_editor_show_panel(editor, "particles", true);
    }
    return is_style;
}

/// A copy of what is shown.
static char *create_style(rk_editor *editor, void *user, const char *name, rk_error *err) {
    (void)name;
    (void)err;
    const rk_particle_editing *self = user;
    rk_text text = {0};
    if (self->document != NULL) {
        rk_document_text(self->document, &text);
        return text.items;
    }
    json_t *root = json_pack("{si ss so}", "format", 1, "type", "rk_particle_style", "fields",
                             preset_fields(editor, self->preset));
    rk_source_write(&(rk_source){0}, root, &text);
    json_decref(root);
    return text.items;
}

static void note_selection(void *user) {
    rk_particle_editing *self = user;
    self->has_new_selection = true;
    announce(self);
}

static void follow_change(void *user, const rk_document_changed *event, rk_delivery *delivery) {
    (void)delivery;
    if (event->document == ((rk_particle_editing *)user)->document) {
        take_style(user);
    }
}

static void take_assets(void *user) {
    rk_particle_editing *self = user;
    rk_particle_preview_free(&self->preview);
    self->preview.assets = rk_editor_game(self->editor)->assets;
    take_style(self);
}

static void follow_reload(void *user, const rk_edit_asset_reloaded *event, rk_delivery *delivery) {
    (void)delivery;
    // Saving the style itself should not start it again.
    if (!rk_ends_with_ignoring_case(event->path, ".data")) {
        take_assets(user);
    }
}

static void destroy_editing(void *instance) {
    rk_particle_editing *self = instance;
    rk_particle_preview_free(&self->preview);
    free(self);
}

void rk_editor_add_particle_editing(rk_editor *editor) {
    rk_editor_add_open_styles(editor);
    rk_particle_editing *self = RK_NEW(rk_particle_editing, 1);
    *self = (rk_particle_editing){editor, .preset = RK_PARTICLES_FIRE};
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_particle_editing", self, .destroy = destroy_editing});
    take_assets(self);
    rk_editor_add_asset_opener(editor, &(rk_asset_opener_desc){"particles", self, open_in_panel});
    rk_editor_add_asset_factory(
        editor, &(rk_asset_factory_desc){"particle_style", self, "Particle Style", ".data", create_style});
    RK_EDITOR_WATCH(editor, rk_selection_changed, note_selection, self);
    RK_EDITOR_WATCH(editor, rk_document_closing, take_style, self);
    RK_EDITOR_WATCH(editor, rk_catalog_changed, take_style, self);
    RK_EDITOR_WATCH(editor, rk_edit_game_replaced, take_assets, self);
    RK_SUBSCRIBE(editor->events, rk_document_changed, follow_change, .user = self, .owner = self);
    RK_SUBSCRIBE(editor->events, rk_edit_asset_reloaded, follow_reload, .user = self, .owner = self);
}
