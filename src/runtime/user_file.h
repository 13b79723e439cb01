#pragma once
#include "base/memory.h"
#include "runtime/node.h"
#include <retick/game.h>

/// A JSON file of the user's, which the game itself writes. Whatever is wrong with it is a warning,
/// and what the game does not know in it is kept. It must stay where it is while it is open.
typedef struct rk_user_file {
    rk_arena arena;
    const char *path; ///< NULL for a game that ignores its user.
    rk_json_document document;
    bool is_unreadable; ///< It is set aside before it is written over.
    bool keeps_a_copy;  ///< Set it to have the old file copied aside.
    int digits;         ///< Of the numbers that it writes: 6 at first.
    rk_report warnings;
    rk_node_reader reader;
} rk_user_file;

/// Opens one beside options.json. Returns the root, which is always an object. Change it, and save.
rk_node rk_user_file_open(rk_user_file *file, rk_game *game, const char *name);
/// The same anywhere. `path`, which may be NULL, must outlive it.
rk_node rk_user_file_open_at(rk_user_file *file, const char *path, rk_report *report);
/// False, with a warning, if it cannot be written.
bool rk_user_file_save(rk_user_file *file);
/// A zeroed one is fine.
void rk_user_file_close(rk_user_file *file);
/// The member `key` of `parent`, which is made an object if it is not one.
json_t *rk_user_file_object(json_t *parent, const char *key);
