#pragma once
#include <retick/base.h>

/// A plain file that is read piece by piece.
typedef struct rk_open_file {
    int descriptor;
    uint64_t size;
} rk_open_file;

/// False for anything but a plain file that may be read.
bool rk_open_file_begin(rk_open_file *file, const char *path);
/// False unless it has all those bytes.
bool rk_open_file_read(const rk_open_file *file, uint64_t offset, void *bytes, size_t size);
void rk_open_file_end(const rk_open_file *file);
