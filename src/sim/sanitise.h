#pragma once
#include <retick/reflect.h>

// Values that come from outside the simulation: from a frame, a bot, a recording or another machine.

/// Writes a copy of `value` that its type's description allows, whatever bytes it holds. Numbers are clamped to their
/// field's range, and a bool becomes 0 or 1. A float that is not finite, and an enum that is none of its constants,
/// take the default. An entity that ticks cannot know becomes the zero id. Padding, and what a bounded list or string
/// does not use, become zero.
void rk_sanitise(rk_value value, uint8_t *to);
/// Writes a value chosen by `bits`, for `rk_sanitise` to finish. A number that has no range gets a small one, and
/// entities and assets keep their defaults.
void rk_randomise(const rk_type *type, uint64_t bits, uint8_t *to);
