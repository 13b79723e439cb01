#pragma once
#include "base/array.h"
#include <retick/editor/editor.h>

// What all extension points share. A point goes by the type of its descriptor, whose first member is `const char *id`.
// Call a contribution's functions between `rk_extension_enter` and `rk_extension_leave`.

typedef struct rk_extension rk_extension;

typedef struct rk_extensions {
    /// In the order of their adding. None is freed before the project closes, so a descriptor's address stays good.
    RK_ARRAY(rk_extension *) all;
    const char *acting;    ///< The plugin whose code is running, or NULL.
    rk_extension *running; ///< The contribution that is, or NULL.
} rk_extensions;

/// Copies the descriptor. It belongs to the plugin that is acting.
#define RK_EXTEND(editor, type, desc) rk_extension_add((editor), #type, &(desc)->id, sizeof(type))
/// Goes through those that have not failed, been replaced or been removed.
// NOLINTBEGIN(bugprone-macro-parentheses): neither a type nor a declared name can stand in parentheses.
#define RK_EACH_EXTENSION(editor, type, name)                                                                          \
    for (const type *name = rk_extension_next((editor), #type, NULL); name != NULL;                                    \
         name = rk_extension_next((editor), #type, name))
// NOLINTEND(bugprone-macro-parentheses)
/// NULL if there is none with that id.
#define RK_FIND_EXTENSION(editor, type, id) ((const type *)rk_extension_find((editor), #type, (id)))

void rk_extension_add(rk_editor *editor, const char *point, const char *const *desc, size_t size);
const void *rk_extension_next(const rk_editor *editor, const char *point, const void *previous);
const void *rk_extension_find(const rk_editor *editor, const char *point, const char *id);
/// For a descriptor that has been kept. Once this is false, its strings and functions may be gone.
bool rk_extension_is_live(const void *desc);
/// NULL for the editor's own.
const char *rk_extension_plugin(const void *desc);

typedef struct rk_extension_call {
    rk_extension *outer;
    const char *outer_plugin;
} rk_extension_call;

rk_extension_call rk_extension_enter(rk_editor *editor, const void *desc);
/// False if it has called `rk_editor_fail`, so that its result must not be used.
bool rk_extension_leave(rk_editor *editor, rk_extension_call call);
/// What is added from now on is that plugin's, or for NULL the editor's. The id must outlast the project. Returns who
/// was acting.
const char *rk_editor_act_as(rk_editor *editor, const char *plugin);

void rk_extensions_remove(rk_editor *editor, const char *plugin);
void rk_extensions_free(rk_extensions *extensions);

/// One has been added, or is no longer live. `point` is its descriptor's type.
RK_EVENT(rk_extensions_changed, { const char *point; });
/// It has called `rk_editor_fail`, and may still be running.
RK_EVENT(rk_extension_failed, {
    const char *plugin;
    const rk_error *problem;
});
