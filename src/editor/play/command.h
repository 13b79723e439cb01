#pragma once
#include "base/os/child.h"

// Running `retick` beside the editor, and hearing what it prints.

const char *rk_find_retick(rk_arena *arena);

typedef void rk_line_hearer(void *user, const char *line);

/// Reads one piece, so that a flood holds up the child and not the editor. `unheard` keeps the start of a line. False
/// if there was nothing.
bool rk_hear_lines(const rk_child *child, rk_text *unheard, rk_line_hearer *hear, void *user);
/// For a child that has exited.
void rk_hear_last_lines(const rk_child *child, rk_text *unheard, rk_line_hearer *hear, void *user);
