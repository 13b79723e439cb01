#pragma once
#include "base/memory.h"
#include "base/text.h"
#include <retick/asset_manager.h>

#define RK_MAX_FONT_BYTES (128 << 20)

/// Reads a TrueType or OpenType file, and checks that it is whole. `bytes` needs freeing either way.
bool rk_font_file_read(const char *path, rk_text *bytes, rk_error *err);

/// Of the kind "font". Its value is the `rk_text` of such a file's bytes.
extern const rk_importer rk_font_importer;
/// An exported game's own copy, or else the system's.
const char *rk_default_font_path(rk_arena *arena, bool bold);
