#include "render/sort.h"

/// Up to this many are sorted by insertion.
enum { FEW = 24 };
enum { MOST_DIGIT_BITS = 11, MOST_DIGITS = 1 << MOST_DIGIT_BITS };

static void insert_each(rk_sort_entry *entries, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const rk_sort_entry entry = entries[i];
        size_t at = i;
        for (; at > 0 && entries[at - 1].key > entry.key; at--) {
            entries[at] = entries[at - 1];
        }
        entries[at] = entry;
    }
}

/// Sorts by `bits` bits of what a key has over `least`.
static void distribute(const rk_sort_entry *from, rk_sort_entry *to, size_t count, uint64_t least, unsigned shift,
                       unsigned bits) {
    const size_t mask = ((size_t)1 << bits) - 1;
    uint32_t next[MOST_DIGITS];
    memset(next, 0, (mask + 1) * sizeof *next);
    for (size_t i = 0; i < count; i++) {
        next[(from[i].key - least) >> shift & mask]++;
    }
    uint32_t start = 0;
    for (size_t digit = 0; digit <= mask; digit++) {
        const uint32_t size = next[digit];
        next[digit] = start;
        start += size;
    }
    for (size_t i = 0; i < count; i++) {
        to[next[(from[i].key - least) >> shift & mask]++] = from[i];
    }
}

/// Sorts by the half of the keys that starts at bit `low`, in as few passes as their range allows.
static void sort_by_half(rk_sort_entry *entries, rk_sort_entry *spare, size_t count, unsigned low) {
    uint32_t least = UINT32_MAX;
    uint32_t most = 0;
    bool is_sorted = true;
    for (size_t i = 0; i < count; i++) {
        const uint32_t half = (uint32_t)(entries[i].key >> low);
        is_sorted &= half >= most;
        least = half < least ? half : least;
        most = half > most ? half : most;
    }
    if (is_sorted) {
        return;
    }
    const unsigned range_bits = 32 - (unsigned)__builtin_clz(most - least);
    const unsigned widest = count < MOST_DIGITS ? 8 : MOST_DIGIT_BITS;
    const unsigned passes = (range_bits + widest - 1) / widest;
    const unsigned bits = (range_bits + passes - 1) / passes;
    rk_sort_entry *from = entries;
    for (unsigned shift = 0; shift < range_bits; shift += bits) {
        rk_sort_entry *to = from == entries ? spare : entries;
        distribute(from, to, count, (uint64_t)least << low, low + shift, bits);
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

/// For keys whose high halves are alike.
static void sort_by_low_half(rk_sort_entry *entries, rk_sort_entry *spare, size_t count) {
    if (count <= FEW) {
        insert_each(entries, count);
        return;
    }
    const size_t zeros = put_zeros_first(entries, spare, count);
    sort_by_half(entries + zeros, spare, count - zeros, 0);
}

// The high half goes first because it is a frame's layers, which mostly come in order already.
void rk_sorter_sort(rk_sorter *sorter) {
    const size_t count = sorter->entries.count;
    rk_sort_entry *entries = sorter->entries.items;
    size_t sorted = 1;
    while (sorted < count && entries[sorted - 1].key <= entries[sorted].key) {
        sorted++;
    }
    rk_array_reserve(&sorter->spare, count);
    if (sorted >= count) {
        return;
    }
    sort_by_half(entries, sorter->spare.items, count, 32);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && entries[end].key >> 32 == entries[first].key >> 32) {
            end++;
        }
        sort_by_low_half(entries + first, sorter->spare.items, end - first);
    }
}

void rk_sorter_free(rk_sorter *sorter) {
    rk_array_free(&sorter->entries);
    rk_array_free(&sorter->spare);
}
