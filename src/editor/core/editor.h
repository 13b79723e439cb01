#pragma once
#include "base/memory.h"
#include "editor/core/extensions.h"
#include <retick/editor/editor.h>

// The inside of an open project, for the editor's own features.

typedef struct rk_editor_desc {
    const char *project; ///< Its folder or its game.json.
    bool is_trusted;     ///< Its code may be built and run.
    /// Asks for `rk_editor_pump` to be called soon. May be NULL.
    void (*wake)(void *user);
    void *user;
} rk_editor_desc;

typedef struct rk_editor_service_entry {
    rk_editor_service_desc desc;
    const char *plugin; ///< NULL for the editor's own.
} rk_editor_service_entry;

struct rk_editor {
    rk_editor_desc desc; ///< Its `project` is the absolute folder.
    rk_events *events;
    rk_tasks *tasks;
    RK_ARRAY(rk_editor_service_entry) services;
    rk_extensions extensions;
    rk_arena arena;
};

/// With no feature at all.
rk_editor *rk_editor_create(const rk_editor_desc *desc, rk_error *err);
/// Its views must be gone. Unsaved edits are dropped, and not offered again. NULL is fine.
void rk_editor_close(rk_editor *editor);
/// Resumes background work, delivers queued events and polls the services. Returns how many milliseconds may pass
/// before the next call.
uint32_t rk_editor_pump(rk_editor *editor);

/// Ends a plugin's extensions, and its services with what they own.
void rk_editor_remove_plugin(rk_editor *editor, const char *plugin);
/// The close guards' objections, in `arena`. It ends with NULL.
const char *const *rk_editor_objections(rk_editor *editor, rk_arena *arena);

/// The path to open for one that starts from the project.
const char *rk_editor_file(const rk_editor *editor, rk_arena *arena, const char *path);
/// The same in `.retick/editor/`, which holds what is no part of the game. That folder is made.
const char *rk_editor_state_file(const rk_editor *editor, rk_arena *arena, const char *name);

RK_EVENT(rk_editor_closing, { char unused; });
/// By any program. `path` starts from the project, and is NULL if any file may have changed.
RK_EVENT(rk_project_file_changed, { const char *path; });
