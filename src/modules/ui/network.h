#pragma once
#include <retick/builder.h>

/// Adds the overlay "Network" and its options.
void rk_builder_add_network_overlay(rk_builder *builder);
/// Adds the notices of what a match waits for and why it has ended, and their option.
void rk_builder_add_network_notices(rk_builder *builder);
