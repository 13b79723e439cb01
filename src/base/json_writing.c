#include "base/json_writing.h"

#include <math.h>

enum { SURE_DIGITS = 15, MOST_DIGITS = 17 };

/// The fewest digits that read back the same, and no point in a whole number.
static void write_real(rk_text *out, const json_t *value) {
    const double number = json_real_value(value);
    if (number == floor(number) && fabs(number) < 1e15 && (number != 0 || !signbit(number))) {
        rk_text_printf(out, "%lld", (long long)number);
        return;
    }
    for (size_t digits = SURE_DIGITS;; digits++) {
        char text[64] = {0};
        json_dumpb(value, text, sizeof text - 1, JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits));
        double again = 0;
        if (digits == MOST_DIGITS || (rk_parse_double(text, &again) && again == number)) {
            rk_text_append(out, text);
            return;
        }
    }
}

void rk_json_write_scalar(rk_text *out, const json_t *value) {
    if (json_is_string(value)) {
        rk_text_append_json_string(out, json_string_value(value));
    } else if (json_is_real(value)) {
        write_real(out, value);
    } else if (json_is_integer(value)) {
        rk_text_printf(out, "%lld", (long long)json_integer_value(value));
    } else {
        rk_text_append(out, json_is_null(value) ? "null" : json_is_true(value) ? "true" : "false");
    }
}
