#pragma once
#include "base/array.h"
#include <retick/error.h>
#include <retick/module.h>

typedef RK_ARRAY(const rk_system *) rk_systems;

RK_INLINE rk_place rk_system_place(const rk_system *system) {
    return (rk_place){system->file, system->line, system->column};
}

/// Lists the systems of `modules` in the order that defines a tick: next is always the one with the lowest
/// (order, name) whose before/after predecessors have run. The caller frees `systems`, on failure too.
bool rk_order_systems(const rk_module *const *modules, rk_systems *systems, rk_error *err);
/// The same for the hooks of one kind. Each item is the start of an `rk_tick_hook`.
bool rk_order_hooks(const rk_module *const *modules, rk_hook_kind kind, rk_systems *systems, rk_error *err);
