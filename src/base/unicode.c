#include "base/unicode.h"

#include "base/codes.h"

rk_place rk_place_after(rk_place start, const char *text, size_t size) {
    rk_place place = start;
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n')) {
            place.line++;
            place.column = 1;
        } else if (!rk_utf8_continues(text[i])) {
            place.column++;
        }
    }
    return place;
}

static void append_character(rk_text *text, uint32_t code) {
    static const unsigned char first_byte_marks[] = {0x00, 0xc0, 0xe0, 0xf0};
    const size_t last = (size_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    unsigned char bytes[4];
    for (size_t i = last; i > 0; i--) {
        bytes[i] = (unsigned char)(0x80 | (code & 0x3f));
        code >>= 6;
    }
    bytes[0] = (unsigned char)(first_byte_marks[last] | code);
    rk_text_append_bytes(text, bytes, last + 1);
}

static uint32_t unit_at(const rk_text *text, size_t at, bool big_endian) {
    const unsigned char *bytes = (const unsigned char *)text->items + at;
    return (uint32_t)bytes[!big_endian] << 8 | bytes[big_endian];
}

static bool convert_utf16(rk_text *text, bool big_endian, const char *path, rk_error *err) {
    rk_text converted = {0};
    rk_text_append(&converted, "");
    size_t at = unit_at(text, 0, big_endian) == 0xfeff ? 2 : 0;
    for (; at + 2 <= text->count; at += 2) {
        uint32_t code = unit_at(text, at, big_endian);
        const uint32_t next = at + 4 <= text->count ? unit_at(text, at + 2, big_endian) : 0;
        if ((code & 0xfc00) == 0xd800 && (next & 0xfc00) == 0xdc00) {
            code = 0x10000 + ((code & 0x3ff) << 10 | (next & 0x3ff));
            at += 2;
        } else if ((code & 0xf800) == 0xd800 || code == 0) {
            break;
        }
        append_character(&converted, code);
    }
    const bool whole = at == text->count;
    rk_array_free(text);
    *text = converted;
    if (!whole) {
        return rk_fail(err, RK_CODE_BAD_ENCODING, rk_place_after((rk_place){path, 1, 1}, text->items, text->count),
                       "the file starts as UTF-16 text but is not valid UTF-16 here; save it as UTF-8");
    }
    return true;
}

bool rk_decode_text(rk_text *text, const char *path, rk_error *err) {
    if (text->count < 2) {
        return true;
    }
    // Without a mark, UTF-16 shows in the zero byte of the first character, which is ASCII in every format we read.
    const uint32_t first = unit_at(text, 0, true);
    if (first == 0xfeff || (first > 0 && first < 0x80)) {
        return convert_utf16(text, true, path, err);
    }
    if (first == 0xfffe || (first > 0 && (first & 0x80ff) == 0)) {
        return convert_utf16(text, false, path, err);
    }
    if (text->count >= 3 && memcmp(text->items, "\xef\xbb\xbf", 3) == 0) {
        text->count -= 3;
        memmove(text->items, text->items + 3, text->count);
        text->items[text->count] = '\0';
    }
    return true;
}

// Returns the size of the character that `text` starts with, or 0 if that is not valid UTF-8.
static size_t read_character(const char *text, size_t size, uint32_t *code) {
    static const uint32_t lowest_of_size[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char first = (unsigned char)text[0];
    *code = first;
    if (first < 0x80) {
        return 1;
    }
    const size_t length = (size_t)2 + (first >= 0xe0) + (first >= 0xf0);
    if (first < 0xc0 || first >= 0xf8 || length > size) {
        return 0;
    }
    *code &= 0x7fu >> length;
    for (size_t i = 1; i < length; i++) {
        if (!rk_utf8_continues(text[i])) {
            return 0;
        }
        *code = *code << 6 | ((unsigned char)text[i] & 0x3f);
    }
    const bool is_surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code < lowest_of_size[length] || *code > 0x10ffff || is_surrogate ? 0 : length;
}

static bool is_plain(uint32_t code) {
    const bool is_control = code < 0x20 || (code >= 0x7f && code < 0xa0);
    const bool separates = code == 0x2028 || code == 0x2029;
    const bool reorders = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return !is_control && !separates && !reorders;
}

void rk_copy_plain_text(char *to, size_t size, const char *from, size_t from_size) {
    static const char replacement[] = "\xef\xbf\xbd";
    size_t written = 0;
    for (size_t at = 0; at < from_size;) {
        uint32_t code;
        const size_t length = read_character(from + at, from_size - at, &code);
        if (length == 0 || is_plain(code)) {
            const size_t shown = length == 0 ? sizeof replacement - 1 : length;
            if (written + shown >= size) {
                break;
            }
            memcpy(to + written, length == 0 ? replacement : from + at, shown);
            written += shown;
        }
        at += length == 0 ? 1 : length;
    }
    to[written] = '\0';
}
