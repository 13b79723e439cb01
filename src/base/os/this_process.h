#pragma once
#include "base/os/file.h"

/// Appends the command line, from the program's name on. `arena` owns the strings.
void rk_this_process_arguments(rk_arena *arena, rk_strings *arguments);
uint32_t rk_this_process_id(void);
uint32_t rk_this_process_parent_id(void);
/// The processor time of all its threads, in nanoseconds.
uint64_t rk_this_process_work_ns(void);
/// Has the system kill it when the thread that started it ends.
void rk_this_process_follow_parent(void);
/// Has a write past the limit on file size fail, as on a full disk, rather than kill it.
void rk_this_process_survive_file_limit(void);
/// Has a write to a connection that is closed fail, rather than kill it.
void rk_this_process_survive_broken_pipes(void);
/// Call it first in an exported game. On Windows it joins the console that the game was started from, if any, and asks
/// for a fine timer.
void rk_this_process_start(void);
/// Shows `text` in a box, if nobody can see what the process prints. That is only ever so on Windows.
void rk_this_process_alert(const char *title, const char *text);
/// Replaces it with the program at `arguments[0]`. They end with NULL. Returns only on failure, with the cause.
const char *rk_this_process_become(const char *const *arguments);
