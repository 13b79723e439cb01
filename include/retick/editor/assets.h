#pragma once
#include <retick/editor/panels.h>

// Teaching the editor a kind of file. Paths start from the project's folder. Of several that fit, the last counts.

typedef struct rk_asset_kind_desc {
    const char *id; ///< Among the engine's are "scene", "prefab", "data", "map", "image", "sheet", "sound" and "code".
    void *user;
    const char *title;
    const char *const *extensions; ///< Such as ".png". Ends with NULL.
    const char *icon;
} rk_asset_kind_desc;

/// What the Inspector shows for a selected asset.
typedef struct rk_asset_inspector_desc {
    const char *id;
    void *user;
    const char *kind; ///< NULL for any that has no other.
    GtkWidget *(*create)(rk_editor *editor, void *user, const char *path);
} rk_asset_inspector_desc;

/// What choosing a file does, in the palette or the Console.
typedef struct rk_asset_opener_desc {
    const char *id;
    void *user;
    /// Returns false to leave it to an earlier one. `place.file` is absolute if it lies outside the project.
    bool (*open)(rk_editor *editor, void *user, rk_place place);
} rk_asset_opener_desc;

/// A square of red, green, blue and straight alpha bytes, from the top. It starts transparent.
typedef struct rk_thumbnail {
    uint32_t side;
    uint8_t *pixels;
} rk_thumbnail;

typedef struct rk_thumbnail_renderer_desc {
    const char *id;
    void *user;
    const char *kind;
    /// It runs on another thread, and so has no editor. `file` is the path to open. False if that is broken.
    bool (*render)(void *user, const char *file, const rk_thumbnail *thumbnail, rk_error *err);
} rk_thumbnail_renderer_desc;

/// An entry of the Create menu. The editor asks for a name, writes the file and opens it.
typedef struct rk_asset_factory_desc {
    const char *id; ///< Its command is "create." and this.
    void *user;
    const char *title;
    const char *extension;
    /// Returns the file's text, which the editor frees with `free`, or NULL to refuse the name. `name` has neither
    /// folder nor extension.
    char *(*create)(rk_editor *editor, void *user, const char *name, rk_error *err);
    const char *folder; ///< NULL means "assets".
} rk_asset_factory_desc;

RK_API void rk_editor_add_asset_kind(rk_editor *editor, const rk_asset_kind_desc *desc);
RK_API void rk_editor_add_asset_inspector(rk_editor *editor, const rk_asset_inspector_desc *desc);
RK_API void rk_editor_add_asset_opener(rk_editor *editor, const rk_asset_opener_desc *desc);
RK_API void rk_editor_add_thumbnail_renderer(rk_editor *editor, const rk_thumbnail_renderer_desc *desc);
RK_API void rk_editor_add_asset_factory(rk_editor *editor, const rk_asset_factory_desc *desc);
