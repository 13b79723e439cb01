#pragma once
#include "base/memory.h"
#include "base/text.h"
#include <retick/error.h>

// Paths are UTF-8, with forward slashes.

/// The largest file that is read whole.
#define RK_MAX_FILE_SIZE ((size_t)1 << 30)

/// Replaces the contents of `bytes` with the file's. Refuses a folder, a device or a pipe.
bool rk_read_file(const char *path, rk_text *bytes, rk_error *err);
/// As `rk_read_file`, giving UTF-8: drops a byte order mark and converts UTF-16. Line ends stay as they are.
bool rk_read_text_file(const char *path, rk_text *text, rk_error *err);
/// Replaces a file atomically: a failure leaves the old one. A device or pipe, such as /dev/stdout, is written to.
bool rk_write_file(const char *path, const void *bytes, size_t size, rk_error *err);
/// Makes a file that only its owner can read, whole or not at all. Fails if there is one already.
bool rk_create_private_file(const char *path, const void *bytes, size_t size, rk_error *err);
/// Appends, and allocates nothing, so that the handler of a crash can call it.
void rk_write_note(const char *path, const char *text);

/// A file that grows as it is written, such as a recording.
typedef struct rk_stream rk_stream;
rk_stream *rk_stream_create(const char *path, rk_error *err);
/// Hands the bytes to the system at once, so that they outlive a crash of this process.
bool rk_stream_write(rk_stream *stream, const void *bytes, size_t size, rk_error *err);
bool rk_stream_close(rk_stream *stream, rk_error *err);

typedef enum rk_path_kind { RK_PATH_MISSING, RK_PATH_FILE, RK_PATH_FOLDER, RK_PATH_OTHER } rk_path_kind;
rk_path_kind rk_path_kind_of(const char *path);
/// In seconds since 1970. 0 if it is missing.
int64_t rk_file_changed_at(const char *path);

typedef RK_ARRAY(const char *) rk_strings;

/// Appends every file under `folder`, at any depth, relative to it and sorted bytewise. Skips names that start with
/// a dot, and links that lead in a circle. A missing folder has no files. `arena` owns the strings.
bool rk_list_files(rk_arena *arena, const char *folder, rk_strings *paths, rk_error *err);
/// Makes a folder and its parents.
bool rk_make_folder(const char *path, rk_error *err);
bool rk_folder_is_writable(const char *path);
/// Removes a file, or a folder with all that is in it, never following a link. A missing path is no failure.
bool rk_remove_tree(const char *path, rk_error *err);
bool rk_rename(const char *from, const char *to, rk_error *err);

// These three are for the tools, which do not run on Windows.

/// Gives each the other's name in one step. False, and nothing has changed, where the system or the disk cannot.
bool rk_swap_paths(const char *one, const char *other);
bool rk_make_executable(const char *path, rk_error *err);
/// Removes a folder unless it holds anything.
void rk_remove_empty_folder(const char *path);
