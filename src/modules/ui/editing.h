#pragma once
#include "modules/ui/ui.h"

/// A caller's buffer of UTF-8, with a caret between two of its characters.
typedef struct rk_edited_line {
    char *text;
    size_t size, length, caret;
} rk_edited_line;

/// `size` is not 0. It ends the text if that has no end, and moves the caret to a place that it has.
rk_edited_line rk_edited_line_of(char *text, size_t size, size_t caret);
/// How many characters lie before the byte `offset`, and the other way round. Both stop at the end.
size_t rk_edited_line_count_before(const rk_edited_line *line, size_t offset);
size_t rk_edited_line_offset_after(const rk_edited_line *line, size_t count);
/// What does not fit is left out, by whole characters.
void rk_edit_line(rk_edited_line *line, const rk_ui_deed *deed);
