#include "base/hash.h"
#include "base/map.h"
#include "support.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static void an_array_keeps_its_order_through_inserts_and_removals(void **state) {
    (void)state;
    RK_ARRAY(int) numbers = {0};
    for (int i = 0; i < 100; i++) {
        rk_array_push(&numbers, i);
    }
    rk_array_remove(&numbers, 2, 96);
    rk_array_insert(&numbers, 1, -1);
    assert_int_equal(numbers.count, 5);
    assert_memory_equal(numbers.items, ((const int[]){0, -1, 1, 98, 99}), 5 * sizeof(int));
    rk_array_free(&numbers);
}

static void a_map_agrees_with_a_plain_table(void **state) {
    (void)state;
    enum { KEYS = 380 };
    uint64_t table[KEYS] = {0};
    size_t count = 0;
    rk_map map = {0};
    for (uint64_t step = 1; step < 100000; step++) {
        const uint64_t random = rk_hash_combine(1, step);
        const uint64_t key = random % KEYS;
        uint64_t value = 0;
        assert_int_equal(rk_map_get(&map, key, &value), table[key] != 0);
        assert_int_equal(value, table[key]);
        count -= table[key] != 0;
        table[key] = random >> 62 ? step : 0;
        count += table[key] != 0;
        if (table[key]) {
            rk_map_put(&map, key, step);
        } else {
            rk_map_remove(&map, key);
        }
        assert_int_equal(map.count, count);
    }
    rk_map_clear(&map);
    rk_map_put(&map, KEYS, 1);
    for (uint64_t key = 0; key < KEYS; key++) {
        assert_false(rk_map_get(&map, key, NULL));
    }
    rk_map_free(&map);
}

static void arena_memory_is_zeroed_aligned_and_apart(void **state) {
    (void)state;
    rk_arena arena = {0};
    const char *first = rk_arena_format(&arena, "%s %d", "kept", 7);
    for (size_t size = 1; size < 5000000; size += size / 2 + 1) {
        unsigned char *bytes = RK_ARENA_NEW(&arena, unsigned char, size);
        assert_int_equal((uintptr_t)bytes % _Alignof(max_align_t), 0);
        assert_int_equal(bytes[0] | bytes[size / 2] | bytes[size - 1], 0);
        memset(bytes, 0xff, size);
    }
    assert_string_equal(first, "kept 7");
    rk_arena_free(&arena);
}

static void hashes_are_xxh3_and_fnv1a(void **state) {
    (void)state;
    unsigned char bytes[3000];
    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (unsigned char)rk_hash_combine(0, i);
    }
    for (size_t size = 0; size < sizeof bytes; size += 37) {
        assert_int_equal(rk_hash_bytes(bytes + 1, size), XXH3_64bits(bytes + 1, size));
    }
    assert_int_equal(rk_hash_name("a"), 0xaf63dc4c8601ec8cu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_array_keeps_its_order_through_inserts_and_removals),
        cmocka_unit_test(a_map_agrees_with_a_plain_table),
        cmocka_unit_test(arena_memory_is_zeroed_aligned_and_apart),
        cmocka_unit_test(hashes_are_xxh3_and_fnv1a),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
