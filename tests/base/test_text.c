#include "base/unicode.h"
#include "support.h"

static void printf_grows_the_text_at_every_length(void **state) {
    (void)state;
    for (int width = 1; width < 70; width++) {
        rk_text text = {0};
        rk_text_printf(&text, "%*d", width, 1);
        rk_text_printf(&text, "%*d", width, 2);
        assert_int_equal(strlen(rk_text_string(&text)), 2 * width);
        assert_int_equal(text.items[2 * width - 1], '2');
        rk_array_free(&text);
    }
}

static void quoted_strings_stay_text(void **state) {
    (void)state;
    rk_text text = {0};
    rk_text_append_json_string(&text, "a\"\\\n\té");
    assert_string_equal(text.items, "\"a\\\"\\\\\\n\\u0009é\"");
    text.count = 0;
    rk_text_append_c_string(&text, "\"?\?/\n1é");
    assert_string_equal(text.items, "\"\\\"\\?\\?/\\0121\\303\\251\"");
    rk_array_free(&text);
}

static const char *nearest_to(const char *wanted) {
    static const char *const names[] = {"position", "rotation", "scale", "rk_transform", "Drift", "x"};
    rk_nearest nearest = {.wanted = wanted};
    for (size_t i = 0; i < RK_COUNT(names); i++) {
        rk_nearest_offer(&nearest, names[i]);
    }
    return nearest.best ? nearest.best : "nothing";
}

static void only_a_near_name_is_suggested(void **state) {
    (void)state;
    assert_string_equal(nearest_to("postion"), "position");
    assert_string_equal(nearest_to("pos"), "position");
    assert_string_equal(nearest_to("Dirft"), "Drift");
    assert_string_equal(nearest_to("Transform"), "rk_transform");
    assert_string_equal(nearest_to("X"), "x");
    assert_string_equal(nearest_to("y"), "nothing");
    assert_string_equal(nearest_to("health"), "nothing");
}

static void an_error_shows_as_much_position_as_is_known(void **state) {
    (void)state;
    test_report problems;
    test_report_start(&problems);
    rk_report_error(&problems.report, 12, (rk_place){"a.json", 3, 4}, "one");
    rk_report_warning(&problems.report, 123, (rk_place){"a.json", 3}, "two");
    rk_report_error(&problems.report, 1, (rk_place){"a\nb"}, "%s", "\x1b[0m");
    rk_report_error(&problems.report, 1, (rk_place){0}, "four");
    assert_string_equal(problems.lines.items, "a.json:3:4: error RK0012: one\n"
                                              "a.json:3: warning RK0123: two\n"
                                              "a\\nb: error RK0001: \\x1b[0m\n"
                                              "error RK0001: four\n");
    assert_int_equal(problems.report.error_count, 3);
    assert_int_equal(problems.report.warning_count, 1);
    rk_array_free(&problems.lines);
}

static void an_overlong_error_is_cut_between_characters(void **state) {
    (void)state;
    rk_text accents = {0};
    rk_text controls = {0};
    for (int i = 0; i < 2000; i++) {
        rk_text_append(&accents, "é");
        rk_text_append(&controls, "\x01");
    }
    rk_error err;
    rk_fail(&err, 1, (rk_place){controls.items, 1, 1}, "x%s", accents.items);
    assert_true(rk_ends_with_ignoring_case(err.message, "é..."));
    rk_fail(&err, 1, (rk_place){controls.items, 1, 1}, "%s", controls.items);
    char line[RK_ERROR_TEXT_SIZE];
    rk_error_format(&err, line);
    assert_contains(line, ":1:1: error RK0001: \\x01");
    rk_array_free(&accents);
    rk_array_free(&controls);
}

#define REPLACED "\xef\xbf\xbd"

static void a_strangers_text_becomes_one_line_of_utf8(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"Zoë 日本 🙂 <b>%s", "Zoë 日本 🙂 <b>%s"},
        {"a\r\n\tb\x1b[2J\x7f\xc2\x85\xc2\x9b", "ab[2J"},
        {"\xe2\x80\xa8x\xe2\x80\xa9\xe2\x80\xaey\xe2\x80\xac\xe2\x81\xa6z\xe2\x81\xa9", "xyz"},
        {"\xffx\x80", REPLACED "x" REPLACED},
        {"\xc0\x8a", REPLACED REPLACED},                           // A line feed in too many bytes.
        {"\xed\xa0\x80", REPLACED REPLACED REPLACED},              // A surrogate.
        {"\xf4\x90\x80\x80", REPLACED REPLACED REPLACED REPLACED}, // Past the last character.
        {"x\xe6\x97", "x" REPLACED REPLACED},
    };
    char plain[64];
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        rk_copy_plain_text(plain, sizeof plain, cases[i][0], strlen(cases[i][0]));
        assert_string_equal(plain, cases[i][1]);
    }
    rk_copy_plain_text(plain, sizeof plain, "a\0bc", 3);
    assert_string_equal(plain, "ab");
}

static void plain_text_is_cut_between_characters(void **state) {
    (void)state;
    static const char *const by_size[] = {"", "a", "a", "aé", "aé", "aé", "aé", "aé🙂", "aé🙂z"};
    for (size_t size = 1; size <= RK_COUNT(by_size); size++) {
        char *plain = RK_NEW(char, size);
        rk_copy_plain_text(plain, size, "aé🙂z", strlen("aé🙂z"));
        assert_string_equal(plain, by_size[size - 1]);
        free(plain);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(printf_grows_the_text_at_every_length),
        cmocka_unit_test(quoted_strings_stay_text),
        cmocka_unit_test(only_a_near_name_is_suggested),
        cmocka_unit_test(an_error_shows_as_much_position_as_is_known),
        cmocka_unit_test(an_overlong_error_is_cut_between_characters),
        cmocka_unit_test(a_strangers_text_becomes_one_line_of_utf8),
        cmocka_unit_test(plain_text_is_cut_between_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
