#pragma once
#include "base/text.h"

// A file in memory. It has no name, goes when its last user does, and can be handed to another program by its number.

/// Returns its number, or 0 if the system refuses. `label` shows in /proc.
int rk_shared_file_create(const char *label, size_t size);
/// 0 is fine.
void rk_shared_file_close(int file);
/// Whether the programs that this one starts or becomes have it too. A signal handler may call this.
void rk_shared_file_hand_on(int file, bool is_handed_on);
/// Returns NULL unless the file has exactly `size` bytes. A loop that runs out of other memory faults before it gets
/// here.
void *rk_shared_file_map(int file, size_t size);
void rk_shared_file_unmap(void *memory, size_t size);
bool rk_shared_file_write(int file, uint64_t offset, const void *bytes, size_t size);
/// Replaces the contents of `bytes` with the file's first `size`.
bool rk_shared_file_read(int file, size_t size, rk_text *bytes);
