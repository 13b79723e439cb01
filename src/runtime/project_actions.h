#pragma once
#include "runtime/node.h"
#include "runtime/project.h"

/// Reads game.json's "actions".
void rk_project_read_actions(rk_project *project, const rk_node *actions);
/// Adds the keys that `node` names: one name, a list of names, or none if it is absent or null.
void rk_project_read_keys(const rk_node *node, rk_key_set *keys);
/// Adds the key of that name.
bool rk_project_add_key(rk_key_set *keys, const char *name, rk_place place, rk_error *err);
/// Whether it can become an ACTION_ constant.
bool rk_action_name_is_valid(const char *name);
