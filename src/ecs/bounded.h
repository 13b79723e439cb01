#pragma once
#include <retick/reflect.h>

// RK_BOUNDED_LIST and RK_BOUNDED_STRING, by their descriptions. The items, or the text, are at the struct's start.

/// The type of a list's `items` or of a string's `text`.
RK_INLINE const rk_type *rk_bounded_array(const rk_type *type) {
    return type->fields[0].type;
}

/// Never more than there is room for.
uint32_t rk_bounded_count(const rk_type *list, const uint8_t *bytes);
void rk_bounded_set_count(const rk_type *list, uint8_t *bytes, uint32_t count);

/// Whether there is a bounded list or string anywhere in a value of `type`.
bool rk_holds_bounded(const rk_type *type);
/// Cuts each list and string in a value that claims more than its room. Returns whether there was one.
bool rk_bounded_mend(const rk_type *type, uint8_t *bytes);
