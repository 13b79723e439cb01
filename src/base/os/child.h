#pragma once
#include "base/os/file.h"

/// A program that runs beside this one, in a process group of its own. A zeroed one has ended.
typedef struct rk_child {
    int id;
    int output; ///< Its standard output and error.
} rk_child;

/// The number by which a child knows the shared file that it was given.
#define RK_CHILD_SHARED_FILE 3
#define RK_NO_SHARED_FILE (-1)

/// `arguments` starts with the program. `environment` has "NAME=value" for what differs from this one's. Both end with
/// NULL.
bool rk_child_start(rk_child *child, const char *const *arguments, const char *const *environment, int shared_file,
                    rk_error *err);
/// Appends some of what it has printed. False, without waiting, if there is nothing.
bool rk_child_read(const rk_child *child, rk_text *output);
bool rk_child_has_exited(const rk_child *child);
/// By a debugger, or by a signal.
bool rk_child_is_suspended(const rk_child *child);
void rk_child_ask_to_quit(const rk_child *child);
/// Kills whatever is left of it and of what it started. Returns its exit status, or 128 plus the signal that ended it.
int rk_child_end(rk_child *child);
