#include "gen/cursor.h"

// Read from the text, because libclang loses a comment when a mark with braces stands between it and its field.

static size_t line_start(const gen_file *file, size_t offset) {
    while (offset > 0 && file->text[offset - 1] != '\n') {
        offset--;
    }
    return offset;
}

static size_t line_end(const gen_file *file, size_t offset) {
    while (offset < file->size && file->text[offset] != '\n') {
        offset++;
    }
    return offset;
}

static const char *text_between(gen_module *module, const gen_file *file, size_t begin, size_t end) {
    if (begin == 0 && end >= 3 && rk_starts_with(file->text, "\xef\xbb\xbf")) {
        begin = 3;
    }
    return gen_trimmed(module, file->text + begin, end - begin);
}

static bool ends_block(const char *line) {
    return rk_ends_with_ignoring_case(line, "*/");
}

static const char *words_of(gen_module *module, const char *line) {
    const size_t size = strlen(line) - (ends_block(line) ? 2 : 0);
    size_t marker = rk_starts_with(line, "///") || rk_starts_with(line, "/**") ? 3 : strspn(line, "*");
    marker += marker == 3 && line[3] == '<' ? 1 : 0;
    return marker < size ? gen_trimmed(module, line + marker, size - marker) : "";
}

static const char *joined(gen_module *module, const char *first, const char *rest) {
    if (!rest || !*first) {
        return *first ? first : rest;
    }
    return rk_arena_format(&module->arena, "%s %s", first, rest);
}

static const char *comment_before(gen_module *module, const gen_file *file, size_t offset) {
    const char *words = NULL;
    bool in_block = false;
    size_t begin = line_start(file, offset);
    const char *line = text_between(module, file, begin, offset);
    for (bool is_own_line = true;; is_own_line = false) {
        in_block = in_block || (!words && ends_block(line));
        if (in_block && strstr(line, "/*")) {
            const bool is_doc = rk_starts_with(line, "/**") && line[3] != '<';
            return is_doc ? joined(module, words_of(module, line), words) : NULL;
        }
        if (in_block || (rk_starts_with(line, "///") && line[3] != '<' && line[3] != '/')) {
            words = joined(module, words_of(module, line), words);
        } else if (!is_own_line || *line) {
            return words;
        }
        if (begin == 0) {
            return in_block ? NULL : words;
        }
        const size_t end = begin - 1;
        begin = line_start(file, end);
        line = text_between(module, file, begin, end);
    }
}

static const char *comment_after(gen_module *module, const gen_file *file, size_t offset) {
    const char *rest = text_between(module, file, offset, line_end(file, offset));
    rest += strcspn(rest, ";");
    rest += strspn(rest, "; \t");
    return rk_starts_with(rest, "///<") || rk_starts_with(rest, "/**<") ? words_of(module, rest) : NULL;
}

const char *gen_doc_comment(gen_module *module, gen_position start, gen_position end) {
    if (!start.file || start.file != end.file) {
        return NULL;
    }
    const char *words = comment_before(module, start.file, start.offset);
    return words ? words : comment_after(module, end.file, end.offset);
}
