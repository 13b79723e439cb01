#include "base/hash.h"
#include "base/json.h"
#include "base/os/process.h"
#include "support.h"
#include <locale.h>
#include <math.h>
#include <retick/math.h>
#include <stdio.h>

static void floats_are_written_as_people_write_them(void **state) {
    (void)state;
    static const struct {
        float value;
        const char *text;
    } cases[] = {
        {0.0f, "0"},          {-0.0f, "-0.0"},
        {0.1f, "0.1"},        {-71.0f, "-71"},
        {1000.0f, "1000"},    {146.343506f, "146.3435"},
        {0.0001f, "0.0001"},  {1.5e-7f, "1.5e-7"},
        {1e20f, "1e20"},      {7.0385313e-26f, "7.0385313e-26"},
        {0x1p-149f, "1e-45"}, {0x1.fffffep127f, "3.4028235e38"},
        {-INFINITY, "-inf"},  {-NAN, "nan"},
    };
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        char text[RK_FLOAT_TEXT_SIZE];
        rk_format_float(cases[i].value, text);
        assert_string_equal(text, cases[i].text);
    }
}

static int significant_digits(const char *text) {
    int count = 0;
    int through_last_nonzero = 0;
    for (text += strspn(text, "-0."); *text && *text != 'e'; text++) {
        count += *text != '.';
        through_last_nonzero = *text > '0' ? count : through_last_nonzero;
    }
    return through_last_nonzero;
}

static void any_float_reads_back_and_a_digit_less_would_not(void **state) {
    (void)state;
    for (uint64_t i = 0; i < 30000; i++) {
        const float value = rk_float_from_bits_((uint32_t)rk_hash_combine(7, i));
        if (!isfinite(value)) {
            continue;
        }
        char text[RK_FLOAT_TEXT_SIZE];
        rk_format_float(value, text);
        assert_int_equal(rk_float_bits_((float)strtod(text, NULL)), rk_float_bits_(value));
        const int digits = significant_digits(text);
        if (digits > 1) {
            snprintf(text, sizeof text, "%.*e", (digits - 2) & 15, value);
            assert_true((float)strtod(text, NULL) != value);
        }
    }
}

static void parsing_takes_all_of_the_text_or_nothing(void **state) {
    (void)state;
    int64_t whole = 0;
    uint64_t natural = 0;
    double real = 0;
    assert_true(rk_parse_int("-9223372036854775808", &whole) && whole == INT64_MIN);
    assert_true(rk_parse_uint("18446744073709551615", &natural) && natural == UINT64_MAX);
    assert_true(rk_parse_double("-.5e1", &real) && real == -5.0);
    assert_false(rk_parse_int("9223372036854775808", &whole));
    assert_false(rk_parse_uint("18446744073709551616", &natural));
    assert_false(rk_parse_uint("-1", &natural));
    static const char *const bad[] = {"", "-", " 1", "1 ", "1,5", "0x10", "inf", "nan", "1e", "1e999", "+-1"};
    for (size_t i = 0; i < RK_COUNT(bad); i++) {
        assert_false(rk_parse_int(bad[i], &whole) || rk_parse_uint(bad[i], &natural) || rk_parse_double(bad[i], &real));
    }
}

static void a_decimal_comma_locale_changes_nothing(void **state) {
    test_space *space = *state;
    const char *const command[] = {"localedef", "-i", "de_DE", "-f", "ISO-8859-1", test_path(space, "comma"), NULL};
    rk_text output = {0};
    int status = -1;
    assert_true(rk_process_run(command, &output, &status, NULL));
    assert_string_equal(output.items, "");
    rk_array_free(&output);
    setenv("LOCPATH", space->folder, 1);
    assert_non_null(setlocale(LC_NUMERIC, "comma"));

    char ours[RK_FLOAT_TEXT_SIZE];
    char tiny[RK_FLOAT_TEXT_SIZE];
    char printed[RK_FLOAT_TEXT_SIZE];
    double parsed = 0;
    rk_json_document document;
    rk_format_float(1.5f, ours);
    rk_format_float(1.25e-30f, tiny);
    rk_parse_double("2.25", &parsed);
    rk_json_parse(&document, "a.json", "0.75", 4, NULL);
    snprintf(printed, sizeof printed, "%.1f", 1.5);
    setlocale(LC_NUMERIC, "C");

    assert_string_equal(printed, "1,5");
    assert_string_equal(ours, "1.5");
    assert_string_equal(tiny, "1.25e-30");
    assert_true(parsed == 2.25);
    assert_true(json_real_value(document.root) == 0.75);
    rk_json_free(&document);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floats_are_written_as_people_write_them),
        cmocka_unit_test(any_float_reads_back_and_a_digit_less_would_not),
        cmocka_unit_test(parsing_takes_all_of_the_text_or_nothing),
        TEST_IN_SPACE(a_decimal_comma_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
