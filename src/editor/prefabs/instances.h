#pragma once
#include "editor/scenes/draft.h"

/// The written instance that an entity is, or is a part of. NULL, with the draft's error, if there is none.
const rk_outline_node *rk_draft_find_instance(rk_draft *draft, rk_handle handle);
