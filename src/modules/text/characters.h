#pragma once
#include <retick/base.h>

/// Reads the character at `*at`, which is not the end, and moves past it. What is not UTF-8 gives U+FFFD.
uint32_t rk_next_character(const char *text, size_t *at);
/// A space that a line may end with, so not a no-break one.
bool rk_is_space(uint32_t code);
/// After spaces, hyphens and dashes, and around the characters of scripts that are written without spaces.
bool rk_may_break_between(uint32_t before, uint32_t after);
