#include "sim/effect_list.h"

static size_t padded_size(const rk_effect_entry *entry) {
    return ((size_t)entry->layout->type->size + 7) & ~(size_t)7;
}

void rk_effect_list_add(rk_effect_list *list, rk_effect_entry entry, const void *value) {
    entry.offset = (uint32_t)list->bytes.count;
    // One more, so that even a struct of no size has an address.
    rk_array_reserve(&list->bytes, list->bytes.count + padded_size(&entry) + 1);
    list->bytes.count += padded_size(&entry);
    if (value != NULL) {
        memcpy(list->bytes.items + entry.offset, value, entry.layout->type->size);
    }
    rk_array_push(&list->entries, entry);
}

void rk_effect_list_truncate(rk_effect_list *list, size_t count) {
    if (count < list->entries.count) {
        list->bytes.count = list->entries.items[count].offset;
        list->entries.count = count;
    }
}

void rk_effect_list_compact(rk_effect_list *list) {
    size_t kept = 0;
    list->bytes.count = 0;
    for (size_t i = 0; i < list->entries.count; i++) {
        rk_effect_entry entry = list->entries.items[i];
        if (entry.layout == NULL) {
            continue;
        }
        memmove(list->bytes.items + list->bytes.count, rk_effect_list_value(list, &entry), padded_size(&entry));
        entry.offset = (uint32_t)list->bytes.count;
        list->bytes.count += padded_size(&entry);
        list->entries.items[kept++] = entry;
    }
    list->entries.count = kept;
}

void rk_effect_list_free(rk_effect_list *list) {
    rk_array_free(&list->entries);
    rk_array_free(&list->bytes);
}
