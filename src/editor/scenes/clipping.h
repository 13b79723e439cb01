#pragma once
#include "editor/scenes/draft.h"

/// A list of entities that is cut loose from its document, with the keys that they have there: `nodes`, without their
/// parents, and after each those of its descendants that are written elsewhere. Its labels are not mended yet.
json_t *rk_clip(rk_expansion *expansion, const rk_outline_node_list *nodes);
