#pragma once
#include <retick/asset_manager.h>
#include <retick/frame.h>
#include <retick/requests.h>

// A scene is a world of its own, with its own scope of services. A game runs one, and may be loading the next.

/// Which scene to load. The engine has "scene", with the parameter `path`, and "map", with `map` (paths from back to
/// front, parted by semicolons), `focus` (an object to centre on) and `zoom`.
typedef struct rk_scene_request {
    const char *name;
    const char *const *parameters; ///< "key=value". Ends with NULL, as RK_STRINGS makes it. May be NULL.
    /// Once the scene has loaded, the screen fades out and in again. 0 means the option `scenes.fade_seconds`, and a
    /// negative time no fade.
    float fade_seconds;
} rk_scene_request;

/// A named kind of scene. Each function may be NULL. Those that fail report why, and the running scene goes on.
typedef struct rk_scene_desc {
    const char *name;
    size_t state_size; ///< Of the zeroed block that `rk_scene_state` returns.
    /// On the game thread, when the scene is asked for.
    bool (*initialise)(rk_scene *scene, rk_report *report);
    /// Then on another thread, to fill the world. A replay calls it again, so what it puts into the simulation must
    /// depend only on the parameters and the project.
    bool (*load)(rk_scene *scene, rk_report *report);
    /// In each frame of Play mode, after the systems of RK_PHASE_UPDATE.
    void (*update)(rk_scene *scene, const rk_frame *frame);
    /// In each frame, after the systems of RK_PHASE_PRE_RENDER.
    void (*render)(rk_scene *scene, const rk_frame *frame);
    /// On the game thread, once for each scene that was initialised, whether or not it ever ran.
    void (*unload)(rk_scene *scene);
} rk_scene_desc;

/// Takes part in every scene. Each function may be NULL. Listeners run in the order of their adding, and stop in
/// reverse.
typedef struct rk_scene_listener {
    /// On the loading thread, once the scene's `load` has filled the world, and on the same terms. The engine's own
    /// listeners come first, so the scene's maps are already placed.
    bool (*prepare)(void *user, rk_scene *scene, rk_report *report);
    void (*start)(void *user, rk_scene *scene);
    void (*stop)(void *user, rk_scene *scene);
    void *user;
} rk_scene_listener;

/// Supplies scene documents that are not on disk, such as an editor's unsaved ones. It is asked before the project's
/// files, on a loading thread, and returns text that the engine frees with `free`, or NULL if it has no such document.
typedef struct rk_document_source {
    char *(*read)(void *user, const char *path);
    void *user;
} rk_document_source;

// Until a scene starts, these are for the thread that runs its hook. After that they are the game thread's.

RK_API const char *rk_scene_name(const rk_scene *scene);
/// Returns NULL if the request has no such parameter.
RK_API const char *rk_scene_parameter(const rk_scene *scene, const char *key);
RK_API rk_world *rk_scene_world(rk_scene *scene);
RK_API rk_services *rk_scene_services(rk_scene *scene);
RK_API void *rk_scene_state(rk_scene *scene);

/// For `load`: reads a scene document into the world, before anything else is spawned. `path` starts from `assets/`.
RK_API bool rk_scene_load_document(rk_scene *scene, const char *path, rk_report *report);
/// Takes over one reference to an asset, and releases it when the scene ends.
RK_API void rk_scene_hold(rk_scene *scene, const rk_loaded_asset *asset);
/// For `load`: how far it has got, from 0 to 1.
RK_API void rk_scene_set_progress(rk_scene *scene, float progress);
/// For `load`, which should return soon after this turns true.
RK_API bool rk_scene_is_cancelled(const rk_scene *scene);
