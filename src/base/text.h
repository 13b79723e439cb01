#pragma once
#include "base/array.h"

/// A growing string or run of bytes. Once anything is appended, `items[count]` is a NUL.
typedef RK_ARRAY(char) rk_text;

void rk_text_append(rk_text *text, const char *string);
void rk_text_append_bytes(rk_text *text, const void *bytes, size_t size);
/// Keep floats out of it: printf follows the locale. Use `rk_format_float`.
void rk_text_printf(rk_text *text, const char *format, ...) RK_PRINTF(2, 3);
/// Appends `string` as a quoted JSON string.
void rk_text_append_json_string(rk_text *text, const char *string);
/// Appends `string` as a quoted C string literal, whatever bytes it holds.
void rk_text_append_c_string(rk_text *text, const char *string);
/// Never NULL.
const char *rk_text_string(const rk_text *text);

// <ctype.h> follows the locale; these do not.
RK_INLINE bool rk_ascii_is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

RK_INLINE char rk_ascii_lower(char letter) {
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

RK_INLINE char rk_ascii_upper(char letter) {
    return (char)(letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter);
}

/// Both ignore the case of ASCII letters, in any locale.
bool rk_equal_ignoring_case(const char *a, const char *b);
bool rk_ends_with_ignoring_case(const char *text, const char *ending);

bool rk_starts_with(const char *text, const char *start);
/// `words` ends with NULL, and may be NULL.
bool rk_is_among(const char *word, const char *const *words);

#define RK_FLOAT_TEXT_SIZE 32
/// Writes the shortest JSON number that reads back to the same bits through a double, in any locale. -0.0 is
/// "-0.0". What JSON has no number for is written as `nan`, `inf` or `-inf`.
void rk_format_float(float value, char text[RK_FLOAT_TEXT_SIZE]);
/// Each reads all of `text`, in any locale. False if it is not such a number or is out of range.
bool rk_parse_double(const char *text, double *value);
bool rk_parse_int(const char *text, int64_t *value);
bool rk_parse_uint(const char *text, uint64_t *value);

/// Finds which of some names a misspelt one was meant to be: start with `{.wanted = typo}` and offer each.
typedef struct rk_nearest {
    const char *wanted;
    const char *best; ///< NULL until a name is offered that is near enough to be worth suggesting.
    size_t distance;
} rk_nearest;

void rk_nearest_offer(rk_nearest *nearest, const char *name);
