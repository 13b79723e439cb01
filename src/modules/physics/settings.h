#pragma once
#include "modules/physics/space.h"

/// Reads the resource into the space. A value that cannot be used is replaced by its default, with a warning.
void rk_settings_read(rk_space *space);
/// Wakes everything if a change calls for that. Returns whether every collider must be made again.
bool rk_settings_apply(rk_space *space);
