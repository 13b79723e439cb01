#pragma once
#include "base/os/file.h"

// What a file browser asks of the system.

/// Appends the names of the folders directly in `folder`, in no order, but for those that start with a dot.
void rk_list_subfolders(rk_arena *arena, const char *folder, rk_strings *names);

typedef struct rk_file_stamp {
    uint64_t size;
    uint64_t changed_at_ns;
} rk_file_stamp;

/// Zeroed if it is missing.
rk_file_stamp rk_file_stamp_of(const char *path);
