// The lines are those of `rk_error_format`, of the logger and of `rk_message_describe`. They come as text, and not over
// the channel, since the compiler and a crashed game speak when there is none.
#include "editor/play/output.h"

#include "base/memory.h"
#include "base/text.h"

static const char *copy_span(rk_arena *arena, const char *start, const char *end) {
    return rk_arena_format(arena, "%.*s", (int)(end - start), start);
}

/// `[LEVEL CATEGORY] `
static bool take_level(rk_console_entry *entry) {
    const char *text = entry->text;
    const char *end = strstr(text, "] ");
    for (rk_log_level level = RK_LOG_TRACE; text[0] == '[' && end != NULL && level < RK_LOG_OFF; level++) {
        const char *name = rk_log_level_name(level);
        if (rk_starts_with(text + 1, name) && text[strlen(name) + 1] == ' ') {
            entry->level = level;
            entry->text = end + strlen("] ");
            return true;
        }
    }
    return false;
}

/// Takes `:NUMBER` off the end of the span. 0 if there is none.
static uint32_t take_last_number(const char *start, const char **end) {
    const char *digits = *end;
    while (digits > start && rk_ascii_is_digit(digits[-1])) {
        digits--;
    }
    if (digits == *end || digits == start || digits[-1] != ':') {
        return 0;
    }
    *end = digits - 1;
    return (uint32_t)strtoul(digits, NULL, 10);
}

/// `FILE:LINE:COLUMN: `, as far as it is there, before the first of the words that can follow one.
static void take_place(rk_console_entry *entry, rk_arena *arena) {
    static const char *const openings[] = {"error RK",
                                           "warning RK",
                                           "log: tick ",
                                           "warning: tick ",
                                           "failure: tick ",
                                           "disabled: tick ",
                                           "command failed: tick ",
                                           "assertion failed: tick "};
    const char *start = entry->text;
    const char *rest = NULL;
    for (size_t i = 0; i < RK_COUNT(openings); i++) {
        const char *found = strstr(start, openings[i]);
        rest = found != NULL && (rest == NULL || found < rest) ? found : rest;
    }
    if (rest == NULL || rest - start <= 2 || !rk_starts_with(rest - 2, ": ")) {
        return;
    }
    const char *end = rest - 2;
    const uint32_t last = take_last_number(start, &end);
    const uint32_t before = take_last_number(start, &end);
    entry->place = (rk_place){copy_span(arena, start, end), before != 0 ? before : last, before != 0 ? last : 0};
    entry->text = rest;
}

static bool take_word(rk_console_entry *entry, const char *word, const char *followed_by) {
    const bool is_there = rk_starts_with(entry->text, word) && rk_starts_with(entry->text + strlen(word), followed_by);
    entry->text += is_there ? strlen(word) : 0;
    return is_there;
}

static const char *find_entity(const char *text, rk_arena *arena) {
    const char *words = strstr(text, "tick ") != NULL ? strstr(text, ", entity ") : NULL;
    const char *digits = words != NULL ? words + strlen(", entity ") : "";
    return rk_ascii_is_digit(digits[0]) ? copy_span(arena, digits, digits + strspn(digits, "0123456789")) : NULL;
}

void rk_log_game_line(rk_editor *editor, const char *source, const char *line) {
    rk_arena arena = {0};
    rk_console_entry entry = {RK_LOG_INFO, source, line};
    take_level(&entry);
    take_place(&entry, &arena);
    if (take_word(&entry, "error ", "RK")) {
        entry.level = RK_LOG_ERROR;
    } else if (take_word(&entry, "warning ", "RK") || take_word(&entry, "warning: ", "tick ")) {
        entry.level = RK_LOG_WARNING;
    } else {
        take_word(&entry, "log: ", "tick ");
    }
    const char *project = rk_arena_format(&arena, "%s/", rk_editor_folder(editor));
    if (entry.place.file != NULL && rk_starts_with(entry.place.file, project)) {
        entry.place.file += strlen(project);
    }
    entry.entity = find_entity(entry.text, &arena);
    rk_editor_log(editor, &entry);
    rk_arena_free(&arena);
}
