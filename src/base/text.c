#include "base/text.h"

#include "base/check.h"
#include <stdarg.h>
#include <stdio.h>

void rk_text_append_bytes(rk_text *text, const void *bytes, size_t size) {
    rk_array_reserve(text, text->count + size + 1);
    if (size > 0) {
        memcpy(text->items + text->count, bytes, size);
    }
    text->count += size;
    text->items[text->count] = '\0';
}

void rk_text_append(rk_text *text, const char *string) {
    rk_text_append_bytes(text, string, strlen(string));
}

void rk_text_printf(rk_text *text, const char *format, ...) {
    size_t length = 0;
    do {
        rk_array_reserve(text, text->count + length + 1);
        va_list arguments;
        va_start(arguments, format);
        const int needed = vsnprintf(text->items + text->count, text->capacity - text->count, format, arguments);
        va_end(arguments);
        RK_ASSERT(needed >= 0);
        length = (size_t)needed;
    } while (text->count + length >= text->capacity);
    text->count += length;
}

void rk_text_append_json_string(rk_text *text, const char *string) {
    rk_text_append(text, "\"");
    for (; *string; string++) {
        if (*string == '"' || *string == '\\') {
            rk_text_printf(text, "\\%c", *string);
        } else if (*string == '\n') {
            rk_text_append(text, "\\n");
        } else if ((unsigned char)*string < 0x20) {
            rk_text_printf(text, "\\u%04x", (unsigned)*string);
        } else {
            rk_text_append_bytes(text, string, 1);
        }
    }
    rk_text_append(text, "\"");
}

void rk_text_append_c_string(rk_text *text, const char *string) {
    rk_text_append(text, "\"");
    for (; *string; string++) {
        const unsigned char byte = (unsigned char)*string;
        // A question mark could start a trigraph. Octal escapes end after three digits; hex ones never do.
        if (byte == '"' || byte == '\\' || byte == '?') {
            rk_text_printf(text, "\\%c", byte);
        } else if (byte < 0x20 || byte >= 0x7f) {
            rk_text_printf(text, "\\%03o", byte);
        } else {
            rk_text_append_bytes(text, string, 1);
        }
    }
    rk_text_append(text, "\"");
}

const char *rk_text_string(const rk_text *text) {
    if (text->count == 0) {
        return "";
    }
    // The owner may have lowered `count` since the last append.
    if (text->count < text->capacity && text->items[text->count] != '\0') {
        text->items[text->count] = '\0';
    }
    return text->items;
}

bool rk_equal_ignoring_case(const char *a, const char *b) {
    while (*a && rk_ascii_lower(*a) == rk_ascii_lower(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

bool rk_ends_with_ignoring_case(const char *text, const char *ending) {
    const size_t length = strlen(text);
    const size_t ending_length = strlen(ending);
    return length >= ending_length && rk_equal_ignoring_case(text + length - ending_length, ending);
}

bool rk_starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool rk_is_among(const char *word, const char *const *words) {
    while (words && *words && strcmp(word, *words) != 0) {
        words++;
    }
    return words && *words;
}
