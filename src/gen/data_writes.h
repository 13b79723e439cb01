#pragma once
#include "gen/tree.h"

/// Whether `node` is a cast that takes the `const` off a pointer into a data asset.
bool gen_unlocks_data(gen_module *module, const gen_node *node);
