#pragma once
#include <retick/error.h>

// An overlay is a folder of stand-ins, which `rk_read_file` reads in place of other files. A stand-in is for a file as
// it was at that moment, so it lapses when the file is saved again, by any program.

/// Names this process's overlay. As a variable, it also reaches the programs that a crashed game becomes and starts.
#define RK_OVERLAY_VARIABLE "RK_PLAY_OVERLAY"

/// Fails if there is no file at `path`.
bool rk_overlay_add(const char *overlay, const char *path, const void *bytes, size_t size, rk_error *err);
/// Takes an open file, and returns either it or its stand-in.
int rk_overlay_choose(int descriptor);
