#pragma once
#include <retick/builder.h>

/// Adds the overlay "Physics", and its options. While it is shown, so is a sketch of all that physics holds.
void rk_builder_add_physics_overlay(rk_builder *builder);
