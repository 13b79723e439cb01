// Which sheet is open, and how its unsaved text reaches the edit game.
#include "editor/sprites/sprites.h"

#include "base/hash.h"
#include "base/os/path.h"
#include "editor/assets/codes.h"
#include "editor/assets/operations.h"
#include "editor/core/editor.h"
#include "editor/core/history.h"
#include "editor/core/watch.h"
#include "editor/documents/documents.h"
#include "editor/project/edit_game.h"
#include "editor/scenes/selection.h"
#include "editor/settings/state_file.h"
#include "modules/sprite/sheet_art.h"
#include "runtime/game.h"
#include <retick/editor/assets.h>
#include <retick/editor/commands.h>

#define ASSETS "assets/"
#define ENDING ".sheet"
#define STATE_FILE "sprites.json"

void rk_sprites_announce(const rk_sprites *sprites) {
    RK_PUBLISH(sprites->editor->events, rk_sprites_changed, &(rk_sprites_changed){0});
}

json_t *rk_sprites_root(const rk_sprites *sprites) {
    return json_incref(sprites->document->root);
}

bool rk_sprites_refuse(const rk_sprites *sprites, const char *why) {
    rk_error err;
    rk_fail(&err, RK_CODE_SHEET_EDIT_REFUSED, (rk_place){sprites->document->path}, "%s", why);
    rk_editor_tell(sprites->editor, &err);
    rk_sprites_announce(sprites);
    return false;
}

static bool is_sheet(const char *path) {
    return rk_starts_with(path, ASSETS) && rk_ends_with_ignoring_case(path, ENDING);
}

static void keep_first_error(void *user, const rk_error *problem) {
    rk_error *kept = user;
    if (kept->code == 0 && problem->severity == RK_SEVERITY_ERROR) {
        *kept = *problem;
    }
}

/// Has the edit game read `root` as the document's file, or for NULL the file itself.
static const rk_loaded_asset *import(const rk_document *document, json_t *root, rk_error *problem) {
    rk_text text = {0};
    if (root != NULL) {
        rk_source_write(&document->source, root, &text);
    }
    problem->code = 0;
    const rk_loaded_asset *loaded =
        rk_assets_stand_in(rk_editor_game(document->editor)->assets, document->path + strlen(ASSETS), text.items,
                           &(rk_report){keep_first_error, problem});
    rk_array_free(&text);
    return loaded;
}

static json_t *unsaved_root(const rk_document *document) {
    return rk_document_has_unsaved_edits(document) ? document->root : NULL;
}

static void let_go(void *user) {
    rk_sprites *self = user;
    rk_asset_release(self->loaded);
    rk_asset_release(self->image);
    free(self->drawn);
    self->loaded = NULL;
    self->image = NULL;
    self->drawn = NULL;
    self->file = NULL;
    self->texture = NULL;
}

static uint32_t count_frames(const rk_sheet_file *file, const rk_texture *texture) {
    const rk_region cell = file->sheet.usual.source;
    const uint64_t cells =
        rk_grid_cell_count(texture, &(rk_slicing){false, cell.width, cell.height, file->margin, file->spacing});
    const uint32_t usable = cells < RK_MAX_SHEET_FRAMES ? (uint32_t)cells : RK_MAX_SHEET_FRAMES;
    return file->aseprite == NULL && usable > file->sheet.frame_count ? usable : file->sheet.frame_count;
}

/// An undo, or another program, may have taken away what was selected.
static void mend_selection(rk_sprites *self) {
    size_t kept = 0;
    for (size_t i = 0; i < self->selected.count; i++) {
        self->selected.items[kept] = self->selected.items[i];
        kept += self->selected.items[i] < self->frame_count;
    }
    self->selected.count = kept;
    if (kept == 0) {
        rk_array_push(&self->selected, 0);
    }
    const rk_sheet *sheet = &self->file->sheet;
    self->clip = self->clip < sheet->clip_count || sheet->clip_count == 0 ? self->clip : sheet->clip_count - 1;
    const rk_clip *clip = rk_sprites_clip(self);
    self->step = clip == NULL ? 0 : self->step < clip->step_count ? self->step : clip->step_count - 1;
}

static rk_slicing usual_slicing(const rk_sprites *self) {
    const rk_region cell = self->file->sheet.usual.source;
    const rk_slicing guess = rk_guess_grid(self->texture);
    return cell.width > 0
               ? (rk_slicing){false,
                              cell.width,
                              cell.height,
                              self->file->margin,
                              self->file->spacing,
                              .least_side = guess.least_side}
               : (rk_slicing){self->frame_count > 1, guess.width, guess.height, .least_side = guess.least_side};
}

/// Takes `loaded`, which is NULL if `problem` says why.
static void show_version(rk_sprites *self, const rk_loaded_asset *loaded, const rk_error *problem) {
    const rk_sheet_file *file = loaded != NULL ? loaded->value : NULL;
    const uint64_t old_picture = self->texture != NULL ? self->texture->id : 0;
    rk_texture *drawn = rk_sheets_draw_alike(file, self->file) ? self->drawn : NULL;
    self->drawn = drawn != NULL ? NULL : self->drawn;
    let_go(self);
    self->loaded = loaded;
    self->problem = *problem;
    if (file != NULL && file->aseprite != NULL) {
        self->drawn = drawn != NULL ? drawn : rk_sheet_draw_frames(file, &self->problem);
    } else if (file != NULL) {
        self->image = rk_assets_load_id(rk_editor_game(self->editor)->assets, file->image.id, "image",
                                        &(rk_report){keep_first_error, &self->problem});
    }
    self->texture = self->image != NULL ? self->image->value : self->drawn;
    self->file = self->texture != NULL ? file : NULL;
    if (self->file != NULL) {
        self->frame_count = count_frames(self->file, self->texture);
        rk_sheet_check_sources(self->file, self->texture, &self->problem);
        mend_selection(self);
    }
    if (self->file != NULL && self->slicing.width == 0) {
        self->slicing = usual_slicing(self);
    }
    if (self->file != NULL && self->texture->id != old_picture) {
        rk_sprites_plan_cuts(self);
    }
    rk_sprites_announce(self);
}

/// `tells_game` has the viewport show it too.
static void take_up(rk_sprites *self, const rk_document *document, json_t *root, bool tells_game) {
    rk_error problem;
    const rk_loaded_asset *loaded = import(document, root, &problem);
    if (loaded != NULL && tells_game) {
        self->is_announcing = true;
        RK_PUBLISH(rk_editor_game(self->editor)->events, rk_asset_reloaded,
                   &(rk_asset_reloaded){loaded->id, document->path + strlen(ASSETS)});
        self->is_announcing = false;
    }
    if (document == self->document) {
        show_version(self, loaded, &problem);
    } else {
        rk_asset_release(loaded);
    }
}

static void show_document(rk_sprites *self, rk_document *document) {
    if (document == self->document) {
        return;
    }
    rk_sprites_cancel(self);
    self->document = document;
    self->selected.count = 0;
    self->clip = 0;
    self->step = 0;
    self->tool = RK_SPRITE_FRAMES;
    self->slicing = (rk_slicing){0};
    self->cuts.count = 0;
    self->wants_fitting = true;
    if (document == NULL) {
        show_version(self, NULL, &(rk_error){0});
        return;
    }
    take_up(self, document, unsaved_root(document), false);
    if (self->file != NULL && rk_sprites_are_listed(self) && self->frame_count == 1 &&
        self->file->sheet.clip_count == 0) {
        rk_sprites_use_tool(self, RK_SPRITE_SLICE);
    }
}

bool rk_sprites_edit(rk_sprites *sprites, json_t *root, const char *label, const char *subject) {
    rk_document *document = sprites->document;
    rk_error problem;
    const rk_loaded_asset *trial = import(document, root, &problem);
    const rk_sheet_file *file = trial != NULL ? trial->value : NULL;
    // Frames that lie outside another picture are for the maker to cut anew.
    const bool must_fit = file != NULL && sprites->file != NULL && sprites->problem.code == 0 &&
                          file->image.id == sprites->file->image.id;
    const bool ok = file != NULL && (!must_fit || rk_sheet_check_sources(file, sprites->texture, &problem));
    rk_asset_release(trial);
    const json_t *before = document->root;
    rk_arena arena = {0};
    rk_document_replace(document, ok ? json_incref(root) : NULL, label,
                        subject != NULL ? rk_arena_format(&arena, "%s\n%s\n%s", document->path, label, subject) : NULL);
    if (document->root == before) {
        take_up(sprites, document, unsaved_root(document), false);
    }
    rk_arena_free(&arena);
    json_decref(root);
    return ok || rk_sprites_refuse(sprites, problem.message);
}

/// NULL if it cannot be read.
static json_t *new_sheet(const rk_editor *editor, const char *path, rk_error *err) {
    if (rk_ends_with_ignoring_case(path, ".aseprite") || rk_ends_with_ignoring_case(path, ".ase")) {
        return json_pack("{si ss}", "format", RK_SHEET_FORMAT, "aseprite", path);
    }
    rk_arena arena = {0};
    rk_image image;
    json_t *root = NULL;
    if (rk_image_load(&image, rk_arena_format(&arena, "%s/" ASSETS "%s", rk_editor_folder(editor), path), err)) {
        root = json_pack("{si ss s[{s[iiii]}]}", "format", RK_SHEET_FORMAT, "image", path, "frames", "source", 0, 0,
                         (int)image.width, (int)image.height);
        rk_image_free(&image);
    }
    rk_arena_free(&arena);
    return root;
}

/// The first that names the picture, or else a new one beside it. NULL on failure.
static const char *sheet_for(rk_editor *editor, const char *path, rk_arena *arena, rk_error *err) {
    rk_strings users = {0};
    rk_assets_list_users(editor, (rk_path_list){&path, 1}, arena, &users);
    const char *found = NULL;
    for (size_t i = users.count; i-- > 0;) {
        found = rk_ends_with_ignoring_case(users.items[i], ENDING) ? users.items[i] : found;
    }
    rk_array_free(&users);
    rk_fail(err, RK_CODE_BAD_ASSET_NAME, (rk_place){0}, "a sheet cannot name that file; give it a name in UTF-8");
    json_t *root = found == NULL ? new_sheet(editor, path, err) : NULL;
    if (root != NULL) {
        rk_text text = {0};
        rk_source_write(&(rk_source){0}, root, &text);
        const char *ending = strrchr(rk_path_name(path), '.');
        const int stem = (int)(ending != NULL ? (size_t)(ending - path) : strlen(path));
        found = rk_free_asset_path(editor, rk_arena_format(arena, "%.*s" ENDING, stem, path), arena);
        found = rk_asset_add(editor, found, text.items, err) ? found : NULL;
        rk_array_free(&text);
        json_decref(root);
    }
    return found;
}

static void remember(const rk_document *document) {
    rk_arena arena = {0};
    json_t *state = json_pack("{so*}", "open", json_string(document->path));
    rk_state_file_write(rk_editor_state_file(document->editor, &arena, STATE_FILE), state, NULL);
    json_decref(state);
    rk_arena_free(&arena);
}

void rk_sprites_restore(rk_sprites *sprites) {
    rk_arena arena = {0};
    json_t *state = rk_state_file_read(rk_editor_state_file(sprites->editor, &arena, STATE_FILE));
    const char *path = json_string_value(json_object_get(state, "open"));
    rk_document *document = sprites->document == NULL && path != NULL && is_sheet(path)
                                ? rk_editor_open_document(sprites->editor, path, NULL)
                                : NULL;
    if (document != NULL && is_sheet(document->path)) {
        show_document(sprites, document);
    }
    json_decref(state);
    rk_arena_free(&arena);
}

bool rk_sprites_open(rk_sprites *sprites, const char *path) {
    rk_editor *editor = sprites->editor;
    rk_arena arena = {0};
    rk_error err;
    const char *sheet = rk_ends_with_ignoring_case(path, ENDING) ? path : sheet_for(editor, path, &arena, &err);
    rk_document *document =
        sheet != NULL ? rk_editor_open_document(editor, rk_arena_format(&arena, ASSETS "%s", sheet), &err) : NULL;
    rk_arena_free(&arena);
    if (document == NULL) {
        return rk_editor_tell(editor, &err);
    }
    show_document(sprites, document);
    remember(document);
    rk_editor_show_panel(editor, "sprites", true);
    RK_PUBLISH(editor->events, rk_sprites_opened, &(rk_sprites_opened){0});
    return true;
}

static bool open_sheet(rk_editor *editor, void *user, rk_place place) {
    (void)editor;
    if (is_sheet(place.file)) {
        rk_sprites_open(user, place.file + strlen(ASSETS));
    }
    return is_sheet(place.file);
}

static bool has_picture_selected(rk_editor *editor, void *user) {
    (void)user;
    const char *path = rk_selected_asset_at(editor, 0);
    const rk_asset *asset = path != NULL ? rk_catalog_find(rk_editor_catalog(editor), rk_hash_name(path)) : NULL;
    return asset != NULL && asset->kind != NULL && rk_is_among(asset->kind, RK_STRINGS("image", "sheet"));
}

static void open_selected(rk_editor *editor, void *user) {
    rk_sprites_open(user, rk_selected_asset_at(editor, 0));
}

static void follow_edit(void *user, const rk_document_changed *event, rk_delivery *delivery) {
    (void)delivery;
    rk_sprites *self = user;
    if (is_sheet(event->document->path)) {
        take_up(self, event->document, unsaved_root(event->document), true);
        // Such as one that has been recovered, and would otherwise show nowhere.
        show_document(self, self->document != NULL ? self->document : event->document);
    }
}

static void follow_save(void *user, const rk_document_saved *event, rk_delivery *delivery) {
    (void)delivery;
    if (is_sheet(event->document->path)) {
        take_up(user, event->document, NULL, false);
    }
}

static void follow_move(void *user, const rk_document_moving *event, rk_delivery *delivery) {
    (void)user;
    (void)delivery;
    if (is_sheet(event->document->path)) {
        rk_asset_release(import(event->document, NULL, &(rk_error){0}));
    }
}

static void follow_closing(void *user, const rk_document_closing *event, rk_delivery *delivery) {
    (void)delivery;
    rk_sprites *self = user;
    if (event->document == self->document) {
        show_document(self, NULL);
    }
    if (is_sheet(event->document->path) && rk_document_has_unsaved_edits(event->document)) {
        take_up(self, event->document, NULL, true);
    }
}

static void follow_history(void *user, const rk_history_visiting *event, rk_delivery *delivery) {
    (void)delivery;
    if (is_sheet(event->document->path)) {
        show_document(user, event->document);
    }
}

static void follow_game(void *user) {
    rk_sprites *self = user;
    const rk_document *document = NULL;
    for (size_t i = 0; (document = rk_editor_document_at(self->editor, i)) != NULL; i++) {
        if (document == self->document || (is_sheet(document->path) && rk_document_has_unsaved_edits(document))) {
            take_up(self, document, unsaved_root(document), rk_document_has_unsaved_edits(document));
        }
    }
}

static void follow_asset(void *user, const rk_edit_asset_reloaded *event, rk_delivery *delivery) {
    (void)delivery;
    rk_sprites *self = user;
    const bool concerns_it = self->document != NULL && !self->is_announcing &&
                             (self->file == NULL || self->file->image.id == rk_hash_name(event->path) ||
                              strcmp(event->path, self->document->path + strlen(ASSETS)) == 0);
    if (concerns_it) {
        take_up(self, self->document, unsaved_root(self->document), false);
    }
}

/// It, or its picture, may have come or gone.
static void follow_catalog(void *user) {
    rk_sprites *self = user;
    if (self->document != NULL && self->document->is_trashed) {
        show_document(self, NULL);
    } else if (self->document != NULL) {
        take_up(self, self->document, unsaved_root(self->document), false);
    }
}

static void destroy_sprites(void *instance) {
    rk_sprites *self = instance;
    let_go(self);
    rk_array_free(&self->selected);
    rk_array_free(&self->cuts);
    rk_sketch_free(&self->sketch);
    free(self);
}

void rk_editor_add_sprite_editing(rk_editor *editor) {
    rk_sprites *self = RK_NEW(rk_sprites, 1);
    *self = (rk_sprites){editor, .is_for_all = {[RK_SPRITE_PIVOT] = true, [RK_SPRITE_BORDERS] = true},
                         .camera = {.zoom = 1}};
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_sprites", self, .destroy = destroy_sprites});
    rk_editor_add_asset_opener(editor, &(rk_asset_opener_desc){"sheet", self, open_sheet});
    rk_editor_add_command(editor, &(rk_editor_command_desc){"sprites.edit", self, "Edit Sprites", open_selected,
                                                            "Project/Assets", 10, .is_enabled = has_picture_selected});
    rk_events *events = editor->events;
    RK_SUBSCRIBE(events, rk_document_changed, follow_edit, .user = self, .owner = self);
    RK_SUBSCRIBE(events, rk_document_saved, follow_save, .user = self, .owner = self);
    RK_SUBSCRIBE(events, rk_document_moving, follow_move, .owner = self);
    RK_SUBSCRIBE(events, rk_document_closing, follow_closing, .user = self, .owner = self);
    RK_SUBSCRIBE(events, rk_history_visiting, follow_history, .user = self, .owner = self);
    RK_SUBSCRIBE(events, rk_edit_asset_reloaded, follow_asset, .user = self, .owner = self);
    RK_EDITOR_WATCH(editor, rk_catalog_changed, follow_catalog, self);
    RK_EDITOR_WATCH(editor, rk_edit_game_replacing, let_go, self);
    RK_EDITOR_WATCH(editor, rk_edit_game_replaced, follow_game, self);
}
