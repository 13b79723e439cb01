#pragma once
#include <retick/builder.h>
#include <retick/keys.h>
#include <retick/options.h>

/// Declares an option that names one key, or none with "".
void rk_builder_add_key_option(rk_builder *builder, const char *option, const char *initial, const char *help);
rk_key rk_key_option_read(const rk_options *options, const char *option);
