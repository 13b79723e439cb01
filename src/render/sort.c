#include "render/sort.h"

/// Sorts by one byte of what a key has over `least`.
static void distribute(const rk_sort_entry *from, rk_sort_entry *to, size_t count, uint64_t least, unsigned shift) {
    uint32_t next[256] = {0};
    for (size_t i = 0; i < count; i++) {
        next[(from[i].key - least) >> shift & 255]++;
    }
    uint32_t start = 0;
    for (size_t digit = 0; digit < 256; digit++) {
        const uint32_t size = next[digit];
        next[digit] = start;
        start += size;
    }
    for (size_t i = 0; i < count; i++) {
        to[next[(from[i].key - least) >> shift & 255]++] = from[i];
    }
}

/// Sorts by the half of the keys that starts at bit `low`, passing over the bytes in which all are alike.
static void sort_by_half(rk_sort_entry *entries, rk_sort_entry *spare, size_t count, unsigned low) {
    uint32_t least = UINT32_MAX;
    uint32_t most = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t half = (uint32_t)(entries[i].key >> low);
        least = half < least ? half : least;
        most = half > most ? half : most;
    }
    rk_sort_entry *from = entries;
    for (unsigned shift = 0; count > 0 && shift < 32 && (most - least) >> shift != 0; shift += 8) {
        rk_sort_entry *to = from == entries ? spare : entries;
        distribute(from, to, count, (uint64_t)least << low, low + shift);
        from = to;
    }
    if (from != entries) {
        memcpy(entries, from, count * sizeof *from);
    }
}

/// Moves those whose low half is 0 to the front, where they need no sorting by it. Returns how many there are.
static size_t put_zeros_first(rk_sort_entry *entries, rk_sort_entry *spare, size_t count) {
    size_t zeros = 0;
    for (size_t i = 0; i < count; i++) {
        const rk_sort_entry entry = entries[i];
        spare[i - zeros] = entry;
        entries[zeros] = entry;
        zeros += (uint32_t)entry.key == 0;
    }
    memcpy(entries + zeros, spare, (count - zeros) * sizeof *spare);
    return zeros;
}

void rk_sorter_sort(rk_sorter *sorter) {
    const size_t count = sorter->entries.count;
    rk_sort_entry *entries = sorter->entries.items;
    size_t sorted = 1;
    while (sorted < count && entries[sorted - 1].key <= entries[sorted].key) {
        sorted++;
    }
    rk_array_reserve(&sorter->spare, count);
    if (sorted < count) {
        const size_t zeros = put_zeros_first(entries, sorter->spare.items, count);
        sort_by_half(entries + zeros, sorter->spare.items, count - zeros, 0);
        sort_by_half(entries, sorter->spare.items, count, 32);
    }
}

void rk_sorter_free(rk_sorter *sorter) {
    rk_array_free(&sorter->entries);
    rk_array_free(&sorter->spare);
}
