#include "base/hash.h"
#include "base/json_stream.h"
#include "support.h"
#include <math.h>

#define assert_place(place, wanted_line, wanted_column)                                                                \
    assert_int_equal((place).line * 1000 + (place).column, (wanted_line)*1000 + (wanted_column))

static rk_json_document parse(const char *text) {
    rk_json_document document;
    assert_true(rk_json_parse(&document, "a.json", text, strlen(text), NULL));
    return document;
}

static void check_refusal(const char *text, size_t size, const char *expected) {
    rk_json_document document;
    rk_error err = {0};
    assert_false(rk_json_parse(&document, "a.json", text, size, &err));
    char line[RK_ERROR_TEXT_SIZE];
    rk_error_format(&err, line);
    assert_contains(line, expected);
    assert_contains(line, "; ");
}

static void each_syntax_error_has_its_position_and_its_own_remedy(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "1:1: error RK0011: the file is empty"},
        {" \n", "RK0011: the file is empty"},
        {"{\"a\": 1,\n}", "1:8: error RK0010: JSON allows no trailing comma"},
        {"[\"é\", ]", "1:5: error RK0010: JSON allows no trailing comma"},
        {"{\n  // note\n}", "2:3: error RK0010: JSON has no comments"},
        {"[1/* one */]", "JSON has no comments"},
        {"{'a': 1}", "1:2: error RK0010: JSON has no single-quoted"},
        {"{“a”: 1}", "1:2: error RK0010: this is a typographic quote"},
        {"{\u00a0\"a\": 1}", "invisible character"},
        {"{\n<<<<<<< HEAD\n}", "2:1: error RK0010: this is the marker of a merge conflict"},
        {"{\"a\": [1, {}", "the file ends before the '[' at line 1, column 7 is closed"},
        {"{\"a\": [1]\n", "the file ends before the '{' at line 1, column 1 is closed"},
        {"{\"a\": \"b", "1:7: error RK0010: this string is never closed"},
        {"{\"a\": \"b\n}", "1:7: error RK0010: this string is not closed on its line"},
        {"[\"a\\x.png\"]", "write a backslash as"},
        {"{\"a\": [1}", "1:9: error RK0010: this '}' does not match the '['"},
        {"{\"a\": 1\r\n\"b\": 2}", "2:1: error RK0010: found '\"b\"' in place of a comma"},
        {"{a: 1}", "found 'a' in place of a key"},
        {"{\"a\" 1}", "in place of a colon"},
        {"[NaN]", "1:2: error RK0010: JSON has no NaN"},
        {"[.5]", "found '.5' in place of a value"},
        {"{}}", "1:3: error RK0010: '}' comes after the end"},
        {"{\"a\": 1, \"a\": 2}", "1:10: error RK0012: the key \"a\" appears twice"},
        {"[18446744073709551615]", "1:2: error RK0013: the number 18446744073709551615 is too large"},
        {"[1e999]", "RK0013"},
        {"[\"caf\xe9\"]", "1:6: error RK0005"},
    };
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        check_refusal(cases[i][0], strlen(cases[i][0]), cases[i][1]);
    }
    check_refusal("[1\0]", 4, "1:3: error RK0005: the file holds a zero byte");
    char brackets[5000];
    memset(brackets, '[', sizeof brackets);
    check_refusal(brackets, sizeof brackets, "RK0014");
}

static void every_value_knows_its_place_in_characters(void **state) {
    (void)state;
    rk_json_document document = parse(" {\"é\\\"\": true,\r\n \"list\": [[], null, \"]\", {\"x\": true}],\r\"z\":1}");
    const json_t *list = json_object_get(document.root, "list");
    assert_place(rk_json_member_place(&document, document.root, "é\""), 1, 10);
    assert_place(rk_json_key_place(&document, document.root, "list"), 2, 2);
    assert_place(rk_json_item_place(&document, list, 1), 2, 15);
    assert_place(rk_json_member_place(&document, json_array_get(list, 3), "x"), 2, 32);
    assert_place(rk_json_member_place(&document, json_array_get(list, 3), "absent"), 2, 26);
    assert_place(rk_json_member_place(&document, document.root, "z"), 3, 5);
    assert_place(rk_json_member_place(&document, document.root, NULL), 1, 2);
    rk_json_free(&document);
}

static void negative_zero_keeps_its_sign(void **state) {
    (void)state;
    rk_json_document document = parse("[-0, -0.0, {\"-0\": -0}, 0, 1e-0]");
    assert_true(signbit(json_number_value(json_array_get(document.root, 0))));
    assert_true(signbit(json_number_value(json_array_get(document.root, 1))));
    assert_true(signbit(json_number_value(json_object_get(json_array_get(document.root, 2), "-0"))));
    assert_false(signbit(json_number_value(json_array_get(document.root, 3))));
    int64_t number = 0;
    assert_true(rk_json_whole_number(json_array_get(document.root, 4), &number) && number == 1);
    rk_json_free(&document);
}

static void a_stream_gives_the_places_of_the_whole_file(void **state) {
    const char *path =
        test_write(*state, "a.json", "{\"a\": \"[\", \"list\": [\n  {\"é\": 1}, {\"b\": 2}\n ], \"z\": 3}");
    rk_json_stream stream;
    assert_true(rk_json_stream_open(&stream, path, NULL, "list", NULL));
    assert_place(rk_json_member_place(&stream.outline, stream.outline.root, "a"), 1, 7);
    assert_place(rk_json_member_place(&stream.outline, stream.outline.root, "z"), 3, 10);
    assert_true(rk_json_stream_next(&stream, NULL) && rk_json_stream_next(&stream, NULL));
    assert_place(rk_json_member_place(&stream.item, stream.item.root, "b"), 2, 19);
    assert_false(rk_json_stream_next(&stream, NULL) || stream.failed);
    rk_json_stream_close(&stream);
}

/// Puts a stream's items back into its outline. Returns NULL at a syntax error.
static json_t *read_through_stream(const char *path, rk_error *err) {
    rk_json_stream stream;
    if (!rk_json_stream_open(&stream, path, NULL, "list", err)) {
        return NULL;
    }
    while (rk_json_stream_next(&stream, err)) {
        json_array_append(json_object_get(stream.outline.root, "list"), stream.item.root);
    }
    json_t *whole = stream.failed ? NULL : json_incref(stream.outline.root);
    rk_json_stream_close(&stream);
    return whole;
}

static void a_stream_agrees_with_the_parser_on_damaged_files(void **state) {
    test_space *space = *state;
    static const char original[] = "{\"a\":[1],\"list\":[{\"b\":[-0,\"]\\\"\"]}, 12 ,\"s\",[],null],\"c\":{}}";
    static const char damage[] = "{}[],:\"\\ 1-";
    size_t valid_count = 0;
    for (uint64_t round = 0; round < 4000; round++) {
        char *text = rk_arena_string(&space->arena, original);
        for (uint64_t hit = 0; hit < round % 4; hit++) {
            const uint64_t random = rk_hash_combine(round, hit);
            text[random % (sizeof original - 1)] = damage[(random >> 32) % sizeof damage];
        }
        const char *path = test_write(space, "a.json", text);
        rk_error expected = {0};
        rk_error err = {0};
        rk_json_document document;
        const bool valid = rk_json_load(&document, path, &expected);
        json_t *streamed = read_through_stream(path, &err);
        assert_true(valid ? json_equal(streamed, document.root) : !streamed && expected.column > 0);
        assert_string_equal(err.message, expected.message);
        valid_count += valid;
        json_decref(streamed);
        rk_json_free(&document);
        rk_remove_tree(path, NULL);
    }
    assert_in_range(valid_count, 1050, 3000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_syntax_error_has_its_position_and_its_own_remedy),
        cmocka_unit_test(every_value_knows_its_place_in_characters),
        cmocka_unit_test(negative_zero_keeps_its_sign),
        TEST_IN_SPACE(a_stream_gives_the_places_of_the_whole_file),
        TEST_IN_SPACE(a_stream_agrees_with_the_parser_on_damaged_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
