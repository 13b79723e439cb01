#pragma once
#include <retick/asset_manager.h>
#include <retick/module.h>
#include <retick/options.h>
#include <retick/scene.h>
#include <retick/services.h>

// A builder gathers what a game is made of. The engine's defaults only fill gaps, and of two services, scenes or
// importers for one name the later counts, so a plugin or a test can replace any of them. Use it from one thread.
// Descriptors are copied; the strings and lists that they point to must outlive the game.

typedef struct rk_builder_desc {
    const char *project; ///< A project's folder or its game.json.
    /// Takes every problem, on the game thread, and must outlive the game. NULL prints them to standard error.
    rk_report *report;
} rk_builder_desc;

/// Reads game.json and lists the assets. Returns NULL after any error.
RK_API rk_builder *rk_builder_create(const rk_builder_desc *desc);
/// For a builder that is not going to be built. NULL is fine.
RK_API void rk_builder_destroy(rk_builder *builder);

/// Adds a module's types and systems, and runs its RK_SETUP functions. If it cannot work beside what is there, or a
/// setup fails, that is reported and none of its registrations are kept. `module` must outlive the game.
RK_API bool rk_builder_add_module(rk_builder *builder, const rk_module *module);

RK_API void rk_builder_add_service(rk_builder *builder, const rk_service_desc *desc);
RK_API void rk_builder_add_option(rk_builder *builder, const rk_option_desc *desc);
RK_API void rk_builder_add_importer(rk_builder *builder, const rk_importer *importer);
RK_API void rk_builder_add_scene(rk_builder *builder, const rk_scene_desc *desc);
RK_API void rk_builder_add_scene_listener(rk_builder *builder, const rk_scene_listener *listener);
RK_API void rk_builder_add_document_source(rk_builder *builder, const rk_document_source *source);

/// A frame system that runs once a frame, for code that the generator does not read.
typedef struct rk_hook_desc {
    const char *name;
    rk_phase phase;
    uint32_t modes; ///< As in `rk_frame_system`.
    int32_t order;
    const char *const *before, *const *after; ///< Names in the same phase. Each ends with NULL, or is NULL.
    void (*run)(void *user, const rk_frame *frame);
    void *user;
} rk_hook_desc;

RK_API void rk_builder_add_hook(rk_builder *builder, const rk_hook_desc *desc);

/// What one run of a game is to be.
typedef struct rk_game_desc {
    rk_scene_request scene; ///< With no name, the project's start scene.
    rk_mode mode;           ///< 0 means RK_MODE_PLAY.
    uint64_t seed;
    uint32_t player_count;       ///< Who are there from the start. 0 means the option `players.local`.
    const char *const *settings; ///< Options as "key=value", which win over all others. Ends with NULL. May be NULL.
    bool ignores_user;           ///< Neither the user's file of options nor RETICK_ variables count: for tests.
    /// Waits for each scene to load, with no fade, so that it starts in the same tick on every run.
    bool waits_for_scenes;
} rk_game_desc;

/// Makes the game, loads its first scene and starts that. The calling thread becomes the game thread. Returns NULL
/// after any error. The builder is gone either way.
RK_API rk_game *rk_builder_build(rk_builder *builder, const rk_game_desc *desc);
