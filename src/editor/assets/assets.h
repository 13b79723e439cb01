#pragma once
#include "assets/image.h"
#include "audio/clip.h"
#include <retick/editor/assets.h>

// The editor's side of <retick/editor/assets.h>. Paths start from the project.

/// With the engine's own kinds, openers, thumbnails and factories.
void rk_editor_add_assets(rk_editor *editor);
void rk_editor_add_assets_view(rk_editor *editor);

/// NULL if it is of none.
const rk_asset_kind_desc *rk_asset_kind_of(const rk_editor *editor, const char *path);
/// Never NULL.
const char *rk_asset_icon(const rk_editor *editor, const char *path);
/// Returns a floating widget, or NULL if none could be made.
GtkWidget *rk_asset_inspector_create(rk_editor *editor, const char *path);

// factories.c

void rk_editor_add_own_factories(rk_editor *editor);
/// Writes the file, and opens it. `name` starts from the factory's folder, and needs no extension.
bool rk_asset_create(rk_editor *editor, const rk_asset_factory_desc *factory, const char *name, rk_error *err);
/// The same for a data asset of the type with that name.
bool rk_data_asset_create(rk_editor *editor, const char *type, const char *name, rk_error *err);

// thumbnails.c

typedef struct rk_thumbnail_order {
    const char *path; ///< It is copied.
    uint32_t side;
    /// Not called if there is no renderer, the file is broken or `owner` has been dropped. `image` lasts for the call.
    void (*done)(void *user, const rk_image *image);
    void *user;
    const void *owner;
    void (*failed)(void *user); ///< May be NULL. Called for a file that is broken, which is then not reported.
} rk_thumbnail_order;

void rk_editor_add_thumbnails(rk_editor *editor);
/// Renders it in the background, or takes it from the cache on disk. False if its kind has no renderer.
bool rk_thumbnail_render(rk_editor *editor, const rk_thumbnail_order *order);
/// Before a plugin's services end, which its renderers may be using.
void rk_thumbnails_finish(rk_editor *editor);

// pictures.c

void rk_editor_add_pictures(rk_editor *editor);
/// Changes when the file does, or one that it names by path. Both are paths to open.
uint64_t rk_picture_stamp(const char *assets, const char *file);
/// Raises each of `peaks` to the loudest sample, from 0 to 1, of its share of the sound.
void rk_sound_peaks(const rk_sound_clip *clip, float *peaks, size_t count);
