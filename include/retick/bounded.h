#pragma once
#include <retick/base.h>

// Lists and strings that lie inside their struct, so that they roll back with it. What they do not use is zero.
// Each use of these two macros is a type of its own: to pass one to a function, give it a typedef.

/// A field of up to `capacity` values: `RK_BOUNDED_LIST(Upgrade, 3) cards;`. Read `count` and `items`.
#define RK_BOUNDED_LIST(type, capacity)                                                                                \
    struct RK_MARK("bounded_list") {                                                                                   \
        type items[capacity];                                                                                          \
        uint32_t count;                                                                                                \
    }

/// A field of up to `capacity` bytes of UTF-8: `RK_BOUNDED_STRING(31) title;`. Read `text`, which ends with a NUL.
#define RK_BOUNDED_STRING(capacity)                                                                                    \
    struct RK_MARK("bounded_string") {                                                                                 \
        char text[(capacity) + 1];                                                                                     \
    }

/// Adds a value at the end: `RK_LIST_PUSH(&self->cards, card)`. Gives false, and changes nothing, if the list is full.
#define RK_LIST_PUSH(list, ...)                                                                                        \
    ({                                                                                                                 \
        __auto_type const rk_pushed_to_ = (list);                                                                      \
        const __typeof__(rk_pushed_to_->items[0]) rk_pushed_ = (__VA_ARGS__);                                          \
        const bool rk_fits_ = rk_pushed_to_->count < RK_COUNT(rk_pushed_to_->items);                                   \
        if (rk_fits_) {                                                                                                \
            rk_pushed_to_->items[rk_pushed_to_->count++] = rk_pushed_;                                                 \
        }                                                                                                              \
        rk_passed_on_(rk_fits_);                                                                                       \
    })

/// Takes an item out and closes the gap, keeping the order. Gives false if there is no such item.
#define RK_LIST_REMOVE(list, index)                                                                                    \
    ({                                                                                                                 \
        __auto_type const rk_removed_from_ = (list);                                                                   \
        rk_list_remove_(rk_removed_from_->items, sizeof rk_removed_from_->items[0], RK_COUNT(rk_removed_from_->items), \
                        &rk_removed_from_->count, (size_t)(index));                                                    \
    })

#define RK_LIST_CLEAR(list) ((void)sizeof((list)->count), (void)__builtin_memset((list), 0, sizeof *(list)))

// Each of these two gives false if it had to cut the text, which it does between characters. `added` may be a part of
// the string itself.

#define RK_STRING_SET(string, added) rk_string_put_((string)->text, sizeof((string)->text), (added), false)
#define RK_STRING_APPEND(string, added) rk_string_put_((string)->text, sizeof((string)->text), (added), true)
#define RK_STRING_CLEAR(string) ((void)RK_STRING_SET(string, ""))

/// As a call, the result may go unused without a warning.
RK_INLINE bool rk_passed_on_(bool result) {
    return result;
}

RK_INLINE bool rk_list_remove_(void *items, size_t size, size_t capacity, uint32_t *count, size_t index) {
    const size_t length = *count < capacity ? *count : capacity;
    if (index >= length) {
        return false;
    }
    unsigned char *bytes = items;
    __builtin_memmove(bytes + index * size, bytes + (index + 1) * size, (length - index - 1) * size);
    __builtin_memset(bytes + (length - 1) * size, 0, size);
    *count = (uint32_t)length - 1;
    return true;
}

/// How much of `text` fits in `room` bytes without splitting a character. It reads at most one byte more.
RK_INLINE size_t rk_string_fitting_(const char *text, size_t room) {
    size_t length = 0;
    while (length < room && text[length] != '\0') {
        length++;
    }
    while (length > 0 && ((unsigned char)text[length] & 0xc0) == 0x80) {
        length--;
    }
    return length;
}

RK_INLINE bool rk_string_put_(char *text, size_t size, const char *added, bool appends) {
    const size_t kept = appends ? rk_string_fitting_(text, size - 1) : 0;
    const size_t length = rk_string_fitting_(added, size - 1 - kept);
    const bool is_whole = added[length] == '\0';
    __builtin_memmove(text + kept, added, length);
    __builtin_memset(text + kept + length, 0, size - kept - length);
    return is_whole;
}
