#pragma once
#include "runtime/builder.h"

// Found as a module is added, a fault costs one plugin. Found when the game is built, it would cost the game.
// `err` must not be NULL.

/// Before the module is added.
bool rk_builder_check_module(const rk_builder *builder, const rk_module *module, rk_error *err);
/// After its setups have run.
bool rk_builder_check_registrations(const rk_builder *builder, rk_error *err);
/// After every module is added: whether the systems of the tick, and of each phase of the frame, can be put in order.
/// Plugins from `plugin_count` on count with their systems, but not with their `before` and `after`.
bool rk_builder_check_order(const rk_builder *builder, size_t plugin_count, rk_error *err);
