#pragma once
#include "base/memory.h"
#include "runtime/node.h"

/// An item of a list in game.json or plugin.json. A path starts at that file's folder, unless it is absolute.
typedef struct rk_code_entry {
    const char *text;
    rk_place place;
} rk_code_entry;

typedef struct rk_code_entries {
    const rk_code_entry *items;
    size_t count;
} rk_code_entries;

/// What a game or a plugin is built from. Only a build looks for the files, as an exported game has none of them.
typedef struct rk_outside_code {
    rk_code_entries sources, include_folders, libraries;
} rk_outside_code;

/// Reads the members of those three names. `arena` owns the result.
rk_outside_code rk_outside_code_read(rk_arena *arena, const rk_node *object);
/// Reads the list of paths that is the member `key`, which may be absent.
rk_code_entries rk_code_entries_read(rk_arena *arena, const rk_node *object, const char *key);
/// Reads one path, giving it forward slashes. `text` is NULL if it is absent or was reported.
rk_code_entry rk_code_entry_read(rk_arena *arena, const rk_node *node);
/// Whether an item of "libraries" is the path of a .so or .a file, rather than a system library's name.
bool rk_names_library_file(const char *text);
