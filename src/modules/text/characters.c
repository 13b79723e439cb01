#include "modules/text/characters.h"

#include "base/unicode.h"

#define REPLACEMENT 0xfffdu

uint32_t rk_next_character(const char *text, size_t *at) {
    static const uint32_t least_by_length[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t first = (uint8_t)text[(*at)++];
    if (first < 0xc0 || first >= 0xf8) {
        return first < 0x80 ? first : REPLACEMENT;
    }
    const uint32_t following = first >= 0xf0 ? 3 : first >= 0xe0 ? 2 : 1;
    uint32_t code = first & (0x3fu >> following);
    for (uint32_t i = 0; i < following; i++) {
        if (!rk_utf8_continues(text[*at])) {
            return REPLACEMENT;
        }
        code = code << 6 | ((uint8_t)text[(*at)++] & 0x3fu);
    }
    const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code < least_by_length[following] || code > 0x10ffff || is_surrogate ? REPLACEMENT : code;
}

bool rk_is_space(uint32_t code) {
    return code == ' ' || code == 0x200b || code == 0x3000;
}

static bool is_ideographic(uint32_t code) {
    return (code >= 0x2e80 && code <= 0x9fff) || (code >= 0xf900 && code <= 0xfaff) ||
           (code >= 0xff00 && code <= 0xff60) || (code >= 0x20000 && code <= 0x3ffff);
}

static bool is_one_of(uint32_t code, const char *characters) {
    for (size_t at = 0; characters[at] != '\0';) {
        if (rk_next_character(characters, &at) == code) {
            return true;
        }
    }
    return false;
}

bool rk_may_break_between(uint32_t before, uint32_t after) {
    if (rk_is_space(before) || rk_is_space(after)) {
        return !rk_is_space(after);
    }
    if (is_ideographic(before) || is_ideographic(after)) {
        return !is_one_of(after, ",.!?:;)]、。，．！？：；）」』】》〉ーっゃゅょッャュョ") &&
               !is_one_of(before, "([（「『【《〈");
    }
    const bool starts_number = after >= '0' && after <= '9';
    return (before == '-' && !starts_number) || before == 0x2010 || before == 0x2013 || before == 0x2014;
}
