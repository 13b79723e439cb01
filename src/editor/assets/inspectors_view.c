// What the Inspector shows of any asset, and of an image.
#include "editor/assets/browser_view.h"

#include "assets/settings.h"
#include "base/hash.h"
#include "base/os/entries.h"
#include "base/text.h"
#include "editor/assets/assets.h"
#include "editor/assets/operations.h"
#include "editor/commands/commands_view.h"
#include "editor/core/editor.h"
#include "editor/project/edit_game.h"

#define ASSETS "assets/"
#define KEY_COLOR "transparent"
enum { THUMBNAIL_SIDE = 192 };

typedef struct following {
    const char *file;
    uint64_t stamp;
    void (*refresh)(void *user);
    void *user;
} following;

static const char *keep(GtkWidget *page, const char *text) {
    const size_t size = strlen(text) + 1;
    return memcpy(rk_widget_alloc(page, size), text, size);
}

static void refresh_if_changed(void *user) {
    following *self = user;
    g_autofree char *meta = g_strconcat(self->file, RK_META_ENDING, NULL);
    const rk_file_stamp stamps[] = {rk_file_stamp_of(self->file), rk_file_stamp_of(meta)};
    const uint64_t stamp = rk_hash_bytes(stamps, sizeof stamps);
    if (stamp != self->stamp) {
        self->stamp = stamp;
        self->refresh(self->user);
    }
}

static void refresh_anyway(void *user) {
    ((following *)user)->stamp = 0;
    refresh_if_changed(user);
}

void rk_asset_summary_follow(GtkWidget *page, rk_editor *editor, const char *path, void (*refresh)(void *user),
                             void *user) {
    g_autofree char *file = g_build_filename(rk_editor_folder(editor), path, NULL);
    following *self = RK_WIDGET_STATE(page, following);
    *self = (following){keep(page, file), 0, refresh, user};
    RK_WIDGET_WATCH(page, editor, rk_files_rearranged, refresh_anyway, self);
    RK_WIDGET_WATCH(page, editor, rk_project_file_changed, refresh_if_changed, self);
    refresh_anyway(self);
}

void rk_asset_summary_set(rk_editor *editor, const char *path, const char *key, json_t *value) {
    rk_error err;
    if (!rk_asset_set_setting(editor, path + strlen(ASSETS), key, value, &err)) {
        rk_editor_tell(editor, &err);
    }
}

typedef struct summary {
    rk_editor *editor;
    const char *path;
    GtkWidget *size, *guid, *picture;
} summary;

static void show_thumbnail(void *user, const rk_image *image) {
    g_autoptr(GdkTexture) texture = rk_thumbnail_texture_new(image);
    gtk_image_set_from_paintable(user, GDK_PAINTABLE(texture));
    gtk_widget_show(user);
}

static void show_summary(void *user) {
    const summary *self = user;
    const rk_asset *asset = rk_catalog_find_name(rk_editor_catalog(self->editor), self->path + strlen(ASSETS));
    const bool has_guid = asset != NULL && !rk_guid_is_zero(asset->meta.guid);
    g_autofree char *size = asset != NULL ? g_format_size(rk_file_stamp_of(asset->file).size) : NULL;
    rk_label_set(self->size, size);
    rk_label_set(self->guid, has_guid ? rk_guid_format(asset->meta.guid).text : NULL);
    gtk_widget_set_visible(gtk_widget_get_parent(self->size), asset != NULL);
    gtk_widget_set_visible(gtk_widget_get_parent(self->guid), has_guid);
    if (self->picture != NULL && asset != NULL) {
        rk_thumbnail_render(self->editor,
                            &(rk_thumbnail_order){self->path, THUMBNAIL_SIDE, show_thumbnail, self->picture,
                                                  rk_widget_as_owner(self->picture, self->editor)});
    }
}

static GtkWidget *add_fact(GtkWidget *page, const char *name, const char *text) {
    GtkWidget *label = rk_label_new(text, NULL);
    rk_box_add(page, rk_property_row_new(name, NULL, label));
    return label;
}

GtkWidget *rk_asset_summary_new(rk_editor *editor, const char *path, bool has_thumbnail) {
    const rk_asset_kind_desc *kind = rk_asset_kind_of(editor, path);
    const bool is_file = rk_catalog_find_name(rk_editor_catalog(editor), path + strlen(ASSETS)) != NULL;
    GtkWidget *page = rk_column_new(2, "asset-page");
    summary *self = RK_WIDGET_STATE(page, summary);
    *self = (summary){editor, keep(page, path)};
    if (has_thumbnail) {
        self->picture = rk_box_add(page, g_object_new(GTK_TYPE_IMAGE, "name", "thumbnail", "pixel-size", THUMBNAIL_SIDE,
                                                      "halign", GTK_ALIGN_CENTER, "visible", false, NULL));
    }
    GtkWidget *buttons = rk_box_add(page, rk_row_new(4, "asset-buttons"));
    rk_box_fill(buttons, rk_button_for_command(gtk_button_new_with_label("What Uses This?"), "assets.uses"));
    if (kind != NULL && rk_is_among(kind->id, RK_STRINGS("image", "sheet"))) {
        rk_box_fill(buttons, rk_button_for_command(gtk_button_new_with_label("Edit Sprites"), "sprites.edit"));
    }
    add_fact(page, "Kind", kind != NULL ? kind->title : is_file ? "Other" : "Folder");
    self->size = add_fact(page, "Size", NULL);
    self->guid = add_fact(page, "Guid", NULL);
    gtk_label_set_selectable(GTK_LABEL(self->guid), true);
    rk_asset_summary_follow(page, editor, path, show_summary, self);
    return page;
}

static GtkWidget *create_summary(rk_editor *editor, void *user, const char *path) {
    (void)user;
    return rk_asset_summary_new(editor, path, true);
}

typedef struct image_page {
    rk_editor *editor;
    const char *path, *file;
    GtkWidget *page, *pixels, *has_key, *key;
    rk_color corner; ///< The likeliest background.
    bool is_showing;
} image_page;

typedef struct measuring {
    image_page *page;
    char *file;
    uint32_t width, height;
    rk_color corner;
} measuring;

static void measure(void *user, const rk_work *work) {
    (void)work;
    measuring *job = user;
    rk_image image;
    if (rk_image_load(&image, job->file, NULL)) {
        *job = (measuring){job->page, job->file, image.width, image.height, *(const rk_color *)image.pixels};
        rk_image_free(&image);
    }
}

static void show_measures(void *user, bool cancelled) {
    g_autofree measuring *job = user;
    if (!cancelled) {
        g_autofree char *text = g_strdup_printf("%u \u00d7 %u", job->width, job->height);
        rk_label_set(job->page->pixels, job->width > 0 ? text : "It cannot be read");
        job->page->corner = job->corner;
    }
    g_free(job->file);
}

static void show_image(void *user) {
    image_page *self = user;
    json_t *settings = rk_import_settings(self->file);
    const char *key = json_string_value(json_object_get(settings, KEY_COLOR));
    self->is_showing = true;
    gtk_check_button_set_active(GTK_CHECK_BUTTON(self->has_key), key != NULL);
    rk_text_field_set(self->key, key);
    self->is_showing = false;
    json_decref(settings);
    measuring *job = g_new(measuring, 1);
    *job = (measuring){self, g_strdup(self->file)};
    rk_tasks_start(rk_editor_tasks(self->editor),
                   &(rk_work_desc){measure, show_measures, job, rk_widget_as_owner(self->page, self->editor)});
}

static void set_key(void *user, const char *text) {
    image_page *self = user;
    if (text[0] == '\0' || rk_setting_parse_color(text, &(rk_color){0})) {
        rk_asset_summary_set(self->editor, self->path, KEY_COLOR, text[0] != '\0' ? json_string(text) : NULL);
    } else {
        rk_editor_toast(self->editor, RK_LOG_WARNING, "Write a colour such as #ff00ff");
        show_image(self);
    }
}

static void flip_key(image_page *self) {
    g_autofree char *corner = g_strdup_printf("#%02x%02x%02x", self->corner.r, self->corner.g, self->corner.b);
    if (!self->is_showing) {
        set_key(self, gtk_check_button_get_active(GTK_CHECK_BUTTON(self->has_key)) ? corner : "");
    }
}

static GtkWidget *create_image_page(rk_editor *editor, void *user, const char *path) {
    (void)user;
    GtkWidget *page = rk_asset_summary_new(editor, path, true);
    g_autofree char *file = g_build_filename(rk_editor_folder(editor), path, NULL);
    image_page *self = RK_WIDGET_STATE(page, image_page);
    *self = (image_page){editor, keep(page, path), keep(page, file), page, add_fact(page, "Pixels", NULL)};
    GtkWidget *key = rk_row_new(4, NULL);
    self->has_key = rk_box_add(key, rk_named(gtk_check_button_new(), "has-key"));
    self->key = rk_box_fill(key, rk_named(rk_text_field_new(set_key, self), "key"));
    gtk_entry_set_placeholder_text(GTK_ENTRY(self->key), "None");
    g_signal_connect_swapped(self->has_key, "toggled", G_CALLBACK(flip_key), self);
    const char *tooltip = "A colour that is not drawn. The box takes that of the top-left pixel.";
    rk_box_add(page, rk_section_new("Import", rk_property_row_new("Transparent", tooltip, key), NULL));
    rk_asset_summary_follow(page, editor, path, show_image, self);
    return page;
}

void rk_editor_add_asset_inspectors(rk_editor *editor) {
    rk_editor_add_asset_inspector(editor, &(rk_asset_inspector_desc){"summary", .create = create_summary});
    rk_editor_add_asset_inspector(editor, &(rk_asset_inspector_desc){"image", NULL, "image", create_image_page});
    rk_editor_add_asset_inspector(editor, &(rk_asset_inspector_desc){"sound", NULL, "sound", rk_sound_inspector_new});
}
