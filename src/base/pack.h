#pragma once
#include "base/os/file.h"

// A pack holds an exported game's files. To `rk_read_file`, `rk_path_kind_of` and `rk_list_files`, a path that leads
// through a file named RK_PACK_NAME leads into it, so nothing that reads a project needs to know of packs. Each call
// searches the pack's index on the disk, and keeps nothing. docs/formats.md describes it.

#define RK_PACK_NAME "game.pack"
/// Beside an exported game's program. It holds the pack, and the folder of libraries.
#define RK_GAME_DATA_FOLDER "game-data"
#define RK_GAME_LIBRARY_FOLDER "lib"
/// Folders in the pack.
#define RK_PACKED_PROJECT "project"
#define RK_PACKED_FONTS "fonts"

#define RK_PACK_MAGIC "RKPACK\r\n"
enum {
    RK_PACK_FORMAT = 1,
    RK_PACK_HEAD_SIZE = 12,
    RK_PACK_ENTRY_SIZE = 32,
    RK_PACK_TAIL_SIZE = 20,
    RK_PACK_LONGEST_NAME = 4096,
    RK_PACK_MOST_FILES = 1 << 20,
};

bool rk_path_is_packed(const char *path);
/// Where `name` would lie in RK_GAME_DATA_FOLDER, if the running program is an exported game. `arena` owns the result.
const char *rk_path_of_game_data(rk_arena *arena, const char *name);

/// For a path that is packed.
bool rk_pack_is_empty_file(const char *path);
/// Reports that a packed file is not as an export writes it. Always returns false.
bool rk_fail_as_damaged_pack(const char *path, rk_error *err);

// For those three, and paths that are packed.

bool rk_pack_read(const char *path, rk_text *bytes, rk_error *err);
rk_path_kind rk_pack_kind_of(const char *path);
bool rk_pack_list(rk_arena *arena, const char *folder, rk_strings *paths, rk_error *err);
