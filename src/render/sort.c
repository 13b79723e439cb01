#include "render/sort.h"

static void distribute(const rk_sort_entry *from, rk_sort_entry *to, size_t count, unsigned shift) {
    size_t next[256] = {0};
    for (size_t i = 0; i < count; i++) {
        next[from[i].key >> shift & 255]++;
    }
    size_t start = 0;
    for (size_t digit = 0; digit < 256; digit++) {
        const size_t size = next[digit];
        next[digit] = start;
        start += size;
    }
    for (size_t i = 0; i < count; i++) {
        to[next[from[i].key >> shift & 255]++] = from[i];
    }
}

void rk_sorter_sort(rk_sorter *sorter) {
    const size_t count = sorter->entries.count;
    rk_sort_entry *from = sorter->entries.items;
    uint64_t differing = 0;
    bool sorted = true;
    for (size_t i = 1; i < count; i++) {
        differing |= from[i].key ^ from[0].key;
        sorted &= from[i - 1].key <= from[i].key;
    }
    rk_array_reserve(&sorter->spare, count);
    if (sorted) {
        return;
    }
    rk_sort_entry *to = sorter->spare.items;
    for (unsigned shift = 0; shift < 64; shift += 8) {
        if ((differing >> shift & 255) != 0) {
            distribute(from, to, count, shift);
            rk_sort_entry *emptied = from;
            from = to;
            to = emptied;
        }
    }
    if (from != sorter->entries.items) {
        memcpy(sorter->entries.items, from, count * sizeof *from);
    }
}

void rk_sorter_free(rk_sorter *sorter) {
    rk_array_free(&sorter->entries);
    rk_array_free(&sorter->spare);
}

uint32_t rk_sort_key_of_float(float number) {
    const float without_negative_zero = number + 0.0f;
    uint32_t bits;
    memcpy(&bits, &without_negative_zero, sizeof bits);
    return bits >> 31 ? ~bits : bits | 0x80000000u;
}
