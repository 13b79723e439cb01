#pragma once
#include "base/memory.h"

// `arena` owns every string that these return.

bool rk_path_is_absolute(const char *path);
/// `name` itself if it is absolute. Drops "." parts and doubled slashes.
const char *rk_path_join(rk_arena *arena, const char *folder, const char *name);
/// Also drops each ".." together with the part before it, without looking for links.
const char *rk_path_collapse(rk_arena *arena, const char *path);
/// Turns each backslash into a slash.
const char *rk_path_with_slashes(rk_arena *arena, const char *path);
/// The folder that holds `path`: "." if it names none.
const char *rk_path_folder(rk_arena *arena, const char *path);
/// The last part of `path`, pointing into it.
const char *rk_path_name(const char *path);
/// Whether Windows takes a file or folder of this name for a device, as it does "nul" and "COM1.txt".
bool rk_name_is_reserved(rk_arena *arena, const char *name);
/// Absolute, with links resolved if the path exists.
const char *rk_path_absolute(rk_arena *arena, const char *path);
/// The running program's own file, or NULL if the system will not say.
const char *rk_path_of_program(rk_arena *arena);
/// The user's cache folder for Retick, which may not exist yet, or NULL if there is no home.
const char *rk_path_of_user_cache(rk_arena *arena);
/// The same for the user's settings.
const char *rk_path_of_user_config(rk_arena *arena);
/// The same for what the user has earned or made.
const char *rk_path_of_user_data(rk_arena *arena);
