#pragma once
#include <retick/services.h>

/// Imports each of a game's files once, and shares the result. Any thread may call it.
typedef struct rk_assets rk_assets;

typedef struct rk_assets_desc {
    const char *folder;    ///< Absolute, or from the project's folder. NULL means its "assets".
    uint32_t worker_count; ///< The most threads that import in the background. 0 means one for each core, up to 8.
} rk_assets_desc;

/// For the factory of a service that replaces the game's manager, or adds another. It has the importers of the game
/// that `services` belongs to, and must be destroyed with that game. `desc` is not kept.
RK_API rk_assets *rk_assets_create(rk_services *services, const rk_assets_desc *desc, rk_error *err);
/// Each asset that is still held is an error in the game's report. NULL is fine.
RK_API void rk_assets_destroy(rk_assets *assets);

/// One counted reference to one version of an asset. Nothing in it ever changes: a reload makes another version.
typedef struct rk_loaded_asset {
    uint64_t id;       ///< What a typed reference, such as an ASSET_ constant, holds.
    const char *path;  ///< Relative to the assets folder.
    const void *value; ///< What its importer made. For a `.data` file, the RK_DATA struct.
    uint32_t version;  ///< Higher for each later import of the same file.
} rk_loaded_asset;

// Below, `name` is a path relative to the assets folder, or "guid://" and a guid. `kind` is what the caller takes the
// value for: an importer's name, "data:" and a type's name, or NULL for anything.

/// Waits for the asset, importing it on this thread if no other has begun. Returns NULL if that fails. Every caller
/// gets a failure's problems, and the first gets a success's warnings. `report` is only used on this thread.
RK_API const rk_loaded_asset *rk_assets_load(rk_assets *assets, const char *name, const char *kind, rk_report *report);
RK_API const rk_loaded_asset *rk_assets_load_id(rk_assets *assets, uint64_t id, const char *kind, rk_report *report);
/// Adds a reference to the same version, and returns `asset`.
RK_API const rk_loaded_asset *rk_asset_retain(const rk_loaded_asset *asset);
/// Trades the reference in `*asset` for one to the newest version, and returns whether that is another. Never waits.
/// `*asset` may be NULL, as after a failed load, and then stays so.
RK_API bool rk_asset_refresh(const rk_loaded_asset **asset);
/// The last release destroys the value. `asset` may be NULL.
RK_API void rk_asset_release(const rk_loaded_asset *asset);

/// A load that runs on a worker. End each with one call of `rk_asset_request_finish` or `rk_asset_request_cancel`.
typedef struct rk_asset_request rk_asset_request;

/// Neither waits, nor returns NULL.
RK_API rk_asset_request *rk_assets_request(rk_assets *assets, const char *name, const char *kind);
RK_API rk_asset_request *rk_assets_request_id(rk_assets *assets, uint64_t id, const char *kind);
/// True once finishing it would not wait.
RK_API bool rk_asset_request_is_ready(const rk_asset_request *request);
/// Gives what `rk_assets_load` would.
RK_API const rk_loaded_asset *rk_asset_request_finish(rk_asset_request *request, rk_report *report);
/// Never waits. `request` may be NULL.
RK_API void rk_asset_request_cancel(rk_asset_request *request);

/// Has a file imported again in the background, if it is in use, and so every asset whose import depended on it. Loads
/// then give the new version, and holders of the old one keep it. If the import fails, the old one stays.
RK_API void rk_assets_reload(rk_assets *assets, uint64_t id);

/// One file, as an importer sees it. It lasts for the call, on the thread of the call.
typedef struct rk_import {
    const char *path;  ///< Relative to the assets folder.
    const char *file;  ///< The path to open, and to name in problems.
    rk_report *report; ///< Any error fails the import.
} rk_import;

/// Its strings and `user` must outlive the game. Its functions run on any thread, several at once.
typedef struct rk_importer {
    const char *name; ///< The kind of asset that it makes, such as "dialogue".
    /// Such as ".txt", in any letter case. Ends with NULL. A later importer for an extension replaces an earlier one.
    const char *const *extensions;
    /// Returns the value, or reports an error and returns NULL. May be NULL, for files that only have dependencies.
    void *(*import)(rk_import *import, void *user);
    /// May be NULL, if the value is all from `rk_import_alloc`.
    void (*destroy)(void *value, void *user);
    /// Calls `rk_import_depend` for each file that this one names, and loads nothing. It gives the editor and export
    /// the project's dependencies. May be NULL.
    void (*list_dependencies)(rk_import *import, void *user);
    void *user;
} rk_importer;

/// Returns the whole file with a NUL after it, or reports why not and returns NULL. It lasts for the importer's call.
/// With `is_text` it is UTF-8 without a byte order mark, however it was saved. `size` may be NULL.
RK_API const char *rk_import_read(rk_import *import, bool is_text, size_t *size);
/// Zeroed memory that lasts as long as the value. Never NULL.
RK_API void *rk_import_alloc(rk_import *import, size_t count, size_t size);
/// Loads an asset that the file names at `place`. It lasts as long as the value, so do not release it. A reload of it
/// reloads this file too. Returns NULL after reporting a failure, such as files that need each other.
RK_API const rk_loaded_asset *rk_import_load(rk_import *import, const char *name, const char *kind, rk_place place);
/// Says that the file depends on another. In `import`, that means that a change of the other reloads this one.
RK_API void rk_import_depend(rk_import *import, const char *name);
