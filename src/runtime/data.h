#pragma once
#include "runtime/importers.h"

/// The newest .data file that this engine reads.
#define RK_DATA_FORMAT 1

/// Reads a .data file into its RK_DATA struct. docs/assets.md describes the file.
rk_importer rk_data_importer(rk_game_types *types);
