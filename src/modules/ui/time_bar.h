#pragma once
#include <retick/builder.h>

/// Adds the overlay "Time", with which a maker moves along the tape, and its option.
void rk_builder_add_time_bar(rk_builder *builder);
