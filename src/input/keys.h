#pragma once
#include <retick/keys.h>

/// Any number of keys. A zeroed set is empty.
typedef struct rk_key_set {
    uint64_t words[(RK_KEY_COUNT + 63) / 64];
} rk_key_set;

void rk_key_set_add(rk_key_set *keys, rk_key key);
bool rk_key_set_has(rk_key_set keys, rk_key key);
bool rk_key_sets_overlap(rk_key_set a, rk_key_set b);

/// The name that game.json uses, such as "Space". NULL for RK_KEY_NONE.
const char *rk_key_name(rk_key key);
/// Adds the key of that name, in any letter case. "Shift", "Ctrl" and "Alt" add both of theirs. False if unknown.
bool rk_key_set_add_named(rk_key_set *keys, const char *name);
/// The name that a misspelt one was meant to be, or NULL.
const char *rk_key_nearest_name(const char *name);
