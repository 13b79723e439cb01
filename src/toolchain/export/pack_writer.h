#pragma once
#include "base/os/file.h"

/// Writes what base/pack.h reads. The same calls give the same bytes.
typedef struct rk_pack_writer rk_pack_writer;

rk_pack_writer *rk_pack_writer_create(const char *path, rk_error *err);
/// Each `name` may come once, in any order.
bool rk_pack_writer_add(rk_pack_writer *writer, const char *name, const rk_text *bytes, rk_error *err);
/// Frees the writer either way.
bool rk_pack_writer_finish(rk_pack_writer *writer, rk_error *err);
