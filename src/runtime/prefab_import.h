#pragma once
#include "runtime/importers.h"

/// The newest .prefab file that this engine reads.
#define RK_PREFAB_FORMAT 1

/// The most entities, and component data, in one prefab with those inside it expanded.
#define RK_MAX_PREFAB_PARTS 65536
#define RK_MAX_PREFAB_MIB 64

/// Reads a .prefab file into an `rk_prefab`. docs/prefabs.md describes the file.
rk_importer rk_prefab_importer(rk_game_types *types);
