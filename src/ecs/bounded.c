#include "ecs/bounded.h"

#include <retick/bounded.h>
#include <string.h>

static uint32_t claimed_count(const rk_type *list, const uint8_t *bytes) {
    uint32_t count = 0;
    memcpy(&count, bytes + list->fields[1].offset, sizeof count);
    return count;
}

uint32_t rk_bounded_count(const rk_type *list, const uint8_t *bytes) {
    const uint32_t count = claimed_count(list, bytes);
    return count < rk_bounded_array(list)->count ? count : rk_bounded_array(list)->count;
}

void rk_bounded_set_count(const rk_type *list, uint8_t *bytes, uint32_t count) {
    memcpy(bytes + list->fields[1].offset, &count, sizeof count);
}

bool rk_holds_bounded(const rk_type *type) {
    bool holds = type->bound != RK_BOUND_NONE || (type->kind == RK_KIND_ARRAY && rk_holds_bounded(type->element));
    for (uint32_t i = 0; !holds && type->kind == RK_KIND_STRUCT && i < type->count; i++) {
        holds = rk_holds_bounded(type->fields[i].type);
    }
    return holds;
}

bool rk_bounded_mend(const rk_type *type, uint8_t *bytes) {
    bool is_mended = false;
    if (type->bound == RK_BOUND_STRING && bytes[type->size - 1] != '\0') {
        rk_string_put_((char *)bytes, type->size, "", true);
        is_mended = true;
    }
    if (type->bound == RK_BOUND_LIST && claimed_count(type, bytes) != rk_bounded_count(type, bytes)) {
        rk_bounded_set_count(type, bytes, rk_bounded_count(type, bytes));
        is_mended = true;
    }
    for (uint32_t i = 0; type->kind == RK_KIND_STRUCT && i < type->count; i++) {
        is_mended |= rk_bounded_mend(type->fields[i].type, bytes + type->fields[i].offset);
    }
    const bool has_structs = type->kind == RK_KIND_ARRAY && rk_holds_bounded(type->element);
    for (size_t i = 0; has_structs && i < type->count; i++) {
        is_mended |= rk_bounded_mend(type->element, bytes + i * type->element->size);
    }
    return is_mended;
}
