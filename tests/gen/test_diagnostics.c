#include "base/os/path.h"
#include "base/os/process.h"
#include "support.h"

// A line of a case that ends in `//! TEXT` must get a problem that holds TEXT. No other line may get one.

static const char *copy_case(test_space *space, const char *name, const char *as) {
    const char *path = rk_arena_format(&space->arena, TEST_SOURCE_DIR "/tests/gen/cases/%s.case", name);
    return test_write(space, as, test_read(space, path));
}

/// Generates the case as a.c, beside a script and a header that it may use, and returns what was printed.
static const char *generate(test_space *space, const char *name, const char *option, int expected_status) {
    copy_case(space, "shared.h", "shared.h");
    const char *engine = TEST_SOURCE_DIR "/include";
    const char *const command[] = {TEST_GENERATOR,
                                   "--module",
                                   "game",
                                   "--engine",
                                   engine,
                                   "--root",
                                   space->folder,
                                   "--out",
                                   test_path(space, "out"),
                                   option,
                                   copy_case(space, name, "a.c"),
                                   copy_case(space, "other", "other.c"),
                                   NULL};
    rk_text output = {0};
    int status = 0;
    assert_true(rk_process_run(command, &output, &status, NULL));
    const char *printed = rk_arena_format(&space->arena, "\n%s", rk_text_string(&output));
    rk_array_free(&output);
    if (status != expected_status) {
        fail_msg("status %d after:%s", status, printed);
    }
    return printed;
}

static const char *first_line(test_space *space, const char *text) {
    return rk_arena_format(&space->arena, "%.*s", (int)strcspn(text, "\n"), text);
}

static void check_lines(test_space *space, const char *printed) {
    size_t wrong = 0;
    const char *source = test_read(space, "a.c");
    for (unsigned number = 1; *source; number++, source = strchr(source, '\n') + 1) {
        const char *expected = strstr(first_line(space, source), "//! ");
        const char *found = strstr(printed, rk_arena_format(&space->arena, "\na.c:%u:", number));
        const char *problem = found ? first_line(space, found + 1) : "";
        if (expected ? !strstr(problem, expected + strlen("//! ")) || !strstr(problem, "; ") : found != NULL) {
            print_error("line %u: expected \"%s\", got \"%s\"\n", number, expected ? expected : "", problem);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}

static void bad_marks_and_fields_are_reported_where_they_stand(void **state) {
    check_lines(*state, generate(*state, "marks", "--whole", 1));
}

static void systems_that_break_a_rule_are_reported(void **state) {
    check_lines(*state, generate(*state, "systems", "--whole", 1));
}

static void each_side_keeps_to_what_is_its_own(void **state) {
    check_lines(*state, generate(*state, "frames", "--whole", 1));
}

static void ticks_ask_for_changes_to_a_profile_and_never_see_it(void **state) {
    check_lines(*state, generate(*state, "profile", "--whole", 1));
}

static void hooks_that_break_a_rule_are_reported(void **state) {
    check_lines(*state, generate(*state, "hooks", "--whole", 1));
}

static void strings_and_lists_are_for_data_which_ticks_only_read(void **state) {
    check_lines(*state, generate(*state, "data", "--whole", 1));
}

static void bad_bounds_and_waits_that_would_lose_their_way_are_reported(void **state) {
    check_lines(*state, generate(*state, "time", "--whole", 1));
}

static void what_would_break_determinism_is_a_warning_and_an_error_when_strict(void **state) {
    check_lines(*state, generate(*state, "determinism", "--whole", 0));
    assert_lacks(generate(*state, "determinism", "--strict", 1), "warning");
}

static void ordinary_game_code_raises_no_alarm(void **state) {
    assert_string_equal(generate(*state, "ordinary", "--strict", 0), "\n");
}

static void problems_are_found_across_files(void **state) {
    const char *printed = generate(*state, "across", "--whole", 1);
    assert_contains(printed, "other.c:7:19: warning RK0601: `clock`");
    assert_contains(printed, "(in the system far -> elsewhere -> deeper)");
    assert_contains(printed, "other.c:15:1: error RK0410: `Private` is also declared at a.c:4");
    assert_contains(printed, "other.c:5:11: error RK0705");
    assert_lacks(printed, "Shared");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(bad_marks_and_fields_are_reported_where_they_stand),
        TEST_IN_SPACE(systems_that_break_a_rule_are_reported),
        TEST_IN_SPACE(each_side_keeps_to_what_is_its_own),
        TEST_IN_SPACE(hooks_that_break_a_rule_are_reported),
        TEST_IN_SPACE(ticks_ask_for_changes_to_a_profile_and_never_see_it),
        TEST_IN_SPACE(strings_and_lists_are_for_data_which_ticks_only_read),
        TEST_IN_SPACE(bad_bounds_and_waits_that_would_lose_their_way_are_reported),
        TEST_IN_SPACE(what_would_break_determinism_is_a_warning_and_an_error_when_strict),
        TEST_IN_SPACE(ordinary_game_code_raises_no_alarm),
        TEST_IN_SPACE(problems_are_found_across_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
