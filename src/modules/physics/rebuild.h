#pragma once
#include "modules/physics/space.h"

/// Builds every derived bank from the state. If that does not hold together, as in a damaged snapshot, it warns and
/// empties all the banks, and physics starts again from the components.
void rk_space_rebuild(rk_space *space);
