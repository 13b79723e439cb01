#pragma once
#include <jansson.h>
#include <retick/error.h>

// The files in which the editor keeps what is no part of a game.

/// Returns a new object, which is empty if the file is missing. One that is damaged, or of a later format, counts as
/// missing, and is kept as FILE.unread. `file` may be NULL.
json_t *rk_state_file_read(const char *file);
/// Adds `format` to `root`, and makes the folder.
bool rk_state_file_write(const char *file, json_t *root, rk_error *err);
