#include "modules/ui/editing.h"

#include "base/unicode.h"

/// What a gamepad can write.
static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ abcdefghijklmnopqrstuvwxyz0123456789.,:-_!?";

static void put_caret(rk_edited_line *line, size_t at) {
    line->caret = at < line->length ? at : line->length;
    while (line->caret > 0 && rk_utf8_continues(line->text[line->caret])) {
        line->caret--;
    }
}

rk_edited_line rk_edited_line_of(char *text, size_t size, size_t caret) {
    const char *end = memchr(text, '\0', size);
    rk_edited_line line = {text, size, end != NULL ? (size_t)(end - text) : rk_string_fitting_(text, size - 1)};
    text[line.length] = '\0';
    put_caret(&line, caret);
    return line;
}

static void step(rk_edited_line *line, bool goes_back) {
    if (goes_back) {
        put_caret(line, line->caret - (line->caret > 0));
        return;
    }
    line->caret += line->caret < line->length;
    while (rk_utf8_continues(line->text[line->caret])) {
        line->caret++;
    }
}

size_t rk_edited_line_count_before(const rk_edited_line *line, size_t offset) {
    size_t count = 0;
    for (size_t i = 0; i < offset && i < line->length; i++) {
        count += !rk_utf8_continues(line->text[i]);
    }
    return count;
}

size_t rk_edited_line_offset_after(const rk_edited_line *line, size_t count) {
    rk_edited_line walker = *line;
    walker.caret = 0;
    for (size_t i = 0; i < count && walker.caret < walker.length; i++) {
        step(&walker, false);
    }
    return walker.caret;
}

static void erase(rk_edited_line *line, bool goes_back) {
    const size_t from = line->caret;
    step(line, goes_back);
    const size_t start = goes_back ? line->caret : from;
    const size_t end = goes_back ? from : line->caret;
    memmove(line->text + start, line->text + end, line->length - end + 1);
    line->length -= end - start;
    line->caret = start;
}

static void insert(rk_edited_line *line, const char *added) {
    const size_t length = rk_string_fitting_(added, line->size - 1 - line->length);
    memmove(line->text + line->caret + length, line->text + line->caret, line->length - line->caret + 1);
    memcpy(line->text + line->caret, added, length);
    line->length += length;
    line->caret += length;
}

static void spin(rk_edited_line *line, bool goes_back) {
    const size_t count = sizeof alphabet - 1;
    const char *found = line->caret > 0 ? strchr(alphabet, line->text[line->caret - 1]) : NULL;
    const size_t next = found != NULL ? ((size_t)(found - alphabet) + (goes_back ? count - 1 : 1)) % count : 0;
    erase(line, true);
    insert(line, (const char[]){alphabet[next], '\0'});
}

void rk_edit_line(rk_edited_line *line, const rk_ui_deed *deed) {
    switch (deed->kind) {
    case RK_DEED_STEP:
        step(line, deed->amount < 0);
        break;
    case RK_DEED_SLIDE:
        put_caret(line, (size_t)deed->amount);
        break;
    case RK_DEED_TYPE:
        insert(line, deed->typed.text);
        break;
    case RK_DEED_ERASE:
        erase(line, deed->amount < 0);
        break;
    case RK_DEED_SPIN:
        spin(line, deed->amount < 0);
        break;
    default:
        break;
    }
}
