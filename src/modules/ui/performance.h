#pragma once
#include <retick/builder.h>

/// Adds the overlay "Performance", and its options.
void rk_builder_add_performance_overlay(rk_builder *builder);
