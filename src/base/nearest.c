#include "base/text.h"

/// Longer names are never suggested, which bounds the work.
#define LONGEST_NAME 255

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return rk_ascii_lower(a) == rk_ascii_lower(b);
}

/// Counts the insertions, removals, replacements and swaps of neighbours that turn `a` into `b`, ignoring case.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    uint16_t rows[3][LONGEST_NAME + 1] = {0};
    for (size_t j = 0; j <= b_length; j++) {
        rows[0][j] = (uint16_t)j;
    }
    for (size_t i = 1; i <= a_length; i++) {
        uint16_t *row = rows[i % 3];
        const uint16_t *above = rows[(i + 2) % 3];
        const uint16_t *two_above = rows[(i + 1) % 3];
        row[0] = (uint16_t)i;
        for (size_t j = 1; j <= b_length; j++) {
            size_t edits = least(above[j], row[j - 1]) + 1;
            edits = least(edits, (size_t)above[j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1])) {
                edits = least(edits, (size_t)two_above[j - 2] + 1);
            }
            row[j] = (uint16_t)edits;
        }
    }
    return rows[a_length % 3][b_length];
}

void rk_nearest_offer(rk_nearest *nearest, const char *name) {
    const size_t wanted_length = strlen(nearest->wanted);
    const size_t name_length = strlen(name);
    if (wanted_length > LONGEST_NAME || name_length > LONGEST_NAME) {
        return;
    }
    const size_t shorter = least(wanted_length, name_length);
    const size_t longer = wanted_length + name_length - shorter;
    const size_t distance = edit_distance(nearest->wanted, wanted_length, name, name_length);
    const bool is_typo = distance <= (longer + 1) / 3;
    // "pos" for "position", or "hero.png" for "sprites/hero.png".
    const bool is_part = shorter >= 3 && (strstr(name, nearest->wanted) || strstr(nearest->wanted, name));
    if ((is_typo || is_part) && (!nearest->best || distance < nearest->distance)) {
        nearest->best = name;
        nearest->distance = distance;
    }
}
