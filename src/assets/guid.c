#include "assets/guid.h"

#include "base/hash.h"
#include "base/text.h"
#include <inttypes.h>
#include <stdio.h>

uint64_t rk_guid_key(rk_guid guid) {
    return rk_hash_combine(rk_hash_combine(0, guid.high), guid.low);
}

rk_guid_text rk_guid_format(rk_guid guid) {
    rk_guid_text digits;
    snprintf(digits.text, sizeof digits.text, "%016" PRIx64 "%016" PRIx64, guid.high, guid.low);
    return digits;
}

rk_guid rk_guid_parse_start(const char *text) {
    rk_guid guid = {0};
    if (strspn(text, "0123456789abcdefABCDEF") != RK_GUID_DIGITS) {
        return guid;
    }
    for (size_t i = 0; i < RK_GUID_DIGITS; i++) {
        const int digit = rk_ascii_is_digit(text[i]) ? text[i] - '0' : rk_ascii_lower(text[i]) - 'a' + 10;
        guid.high = guid.high << 4 | guid.low >> 60;
        guid.low = guid.low << 4 | (uint64_t)digit;
    }
    return guid;
}

rk_guid rk_guid_parse(const char *text) {
    return text && strlen(text) == RK_GUID_DIGITS ? rk_guid_parse_start(text) : (rk_guid){0};
}

rk_guid rk_guid_of_name(const char *name) {
    const size_t length = strlen(RK_GUID_PREFIX);
    return strncmp(name, RK_GUID_PREFIX, length) == 0 ? rk_guid_parse(name + length) : (rk_guid){0};
}
