#include "editor/play/command.h"

#include "base/os/path.h"

enum { LONGEST_LINE = 16384, LAST_READS = 8 };

const char *rk_find_retick(rk_arena *arena) {
    const char *self = rk_path_of_program(arena);
    const char *beside = rk_path_join(arena, self != NULL ? rk_path_folder(arena, self) : ".", "retick");
    return rk_path_kind_of(beside) == RK_PATH_FILE ? beside : RETICK_PROGRAM_FOLDER "/retick";
}

bool rk_hear_lines(const rk_child *child, rk_text *unheard, rk_line_hearer *hear, void *user) {
    if (!rk_child_read(child, unheard)) {
        return false;
    }
    if (unheard->count > LONGEST_LINE && memchr(unheard->items, '\n', unheard->count) == NULL) {
        rk_text_append(unheard, "\n");
    }
    size_t start = 0;
    for (size_t at = 0; at < unheard->count; at++) {
        if (unheard->items[at] == '\n') {
            unheard->items[at] = '\0';
            hear(user, unheard->items + start);
            start = at + 1;
        }
    }
    rk_array_remove(unheard, 0, start);
    return true;
}

void rk_hear_last_lines(const rk_child *child, rk_text *unheard, rk_line_hearer *hear, void *user) {
    for (size_t i = 0; i < LAST_READS && rk_hear_lines(child, unheard, hear, user); i++) {
    }
    if (unheard->count > 0) {
        rk_text_append(unheard, "");
        hear(user, unheard->items);
        unheard->count = 0;
    }
}
