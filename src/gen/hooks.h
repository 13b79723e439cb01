#pragma once
#include "gen/marks.h"

// What sets an RK_ON function apart from a system.

/// Takes the first of the mark's `parts` as the kind of hook. Returns NULL after reporting one that is unknown.
const gen_hook_rule *gen_read_hook_word(gen_module *module, gen_names *parts, rk_place place);
gen_option_rules gen_hook_options(gen_module *module, const gen_hook_rule *hook);
/// Once the parameters are read: finds the behaviour and the message, and checks that they suit the kind of hook.
bool gen_bind_hook(gen_module *module, gen_system *system);
