#pragma once
#include "base/memory.h"
#include "base/os/library.h"

/// Loads a backend from `../lib/retick` beside the running program, or else from where the engine was built, and
/// returns the table that it exports as `symbol`, whose first member is its format. On failure returns NULL, with the
/// cause but no remedy in `err`. Close `*library` either way.
const void *rk_backend_load(const char *file_name, const char *symbol, uint32_t format, rk_library **library,
                            rk_error *err);
/// The same for a backend that is linked never to be unloaded, whose table so needs no handle.
const void *rk_backend_load_for_good(const char *file_name, const char *symbol, uint32_t format, rk_error *err);
/// Where one of the engine's own files is, or should be: a backend, say. `arena` owns the result.
const char *rk_engine_file(rk_arena *arena, const char *name);
