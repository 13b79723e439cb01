#pragma once
#include <retick/editor/editor.h>

/// Puts a line that a game has printed into the Console, with any level, place and entity that it names.
void rk_log_game_line(rk_editor *editor, const char *source, const char *line);
