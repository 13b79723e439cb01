#pragma once
#include "base/memory.h"

/// The built-in kind of a file, as `rk_asset.kind`, by its name and where need be by a look inside. Nothing is parsed,
/// so a damaged file keeps its kind, and loading it says what is wrong.
const char *rk_kind_of_file(rk_arena *arena, const char *file);
/// Whether a name ends as those of the built-in kinds do.
bool rk_has_built_in_ending(const char *name);
