#pragma once
#include "editor/scenes/draft.h"

// A document names entities by labels, whose meaning an edit can change. So after one, each label must still mean the
// entity that it meant. While an edit is made, a "pin" can stand in the place of a label: it holds a handle.

json_t *rk_pin(rk_handle handle);

/// Returns a new reference to what is to stand for one reference that is not null.
typedef json_t *rk_reference_mapper(void *user, json_t *reference);
/// Returns a new reference to `value` with those replaced. What does not fit `type` stays as it is.
json_t *rk_json_map_references(const rk_type *type, json_t *value, rk_reference_mapper *map, void *user);
/// Takes a value that has handles, and returns one that has pins.
json_t *rk_draft_pin(rk_draft *draft, const rk_type *type, json_t *value);

/// Expands a tree that `draft` has led to, with its labels mended and its pins replaced. A reference to an entity that
/// it lacks becomes null, unless it `keeps_strays`. Returns NULL, with the draft's error, if one cannot be written.
rk_expansion *rk_expand_mended(rk_draft *draft, const rk_expansion_desc *desc, bool keeps_strays);
/// Gives a written entity an id that nothing else has, unless the draft has done so, and returns it.
json_t *rk_draft_give_id(rk_draft *draft, const rk_outline_node *node);
