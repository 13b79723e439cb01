#pragma once
#include <retick/base.h>

// These hashes are stored in files and compared between machines. Changing one is a change of format.

/// XXH3, 64 bits.
uint64_t rk_hash_bytes(const void *bytes, size_t size);
/// 64-bit FNV-1a: the id of a type's name or an asset's path.
uint64_t rk_hash_name(const char *name);
/// Folds in a list that ends with NULL, and may be NULL.
uint64_t rk_hash_strings(uint64_t hash, const char *const *strings);

/// Folds `value` into `hash`. The order of the values matters.
RK_INLINE uint64_t rk_hash_combine(uint64_t hash, uint64_t value) {
    uint64_t bits = (hash ^ (hash >> 29)) * 0xd6e8feb86659fd93u + value + 0x9e3779b97f4a7c15u;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return bits ^ (bits >> 31);
}
