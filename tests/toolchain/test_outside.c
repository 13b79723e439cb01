#include "loaded.h"

#define PRELUDE "#include <retick/retick.h>\nRK_COMPONENT(Counter) { int32_t n; };\n"

static void extra_sources_are_checked_like_scripts_and_count_in_the_hash(void **state) {
    test_write_game(*state, "\"sources\": [\"../common\", \"..\\\\common\\\\step.c\"], \"include_folders\": [\"inc\"]");
    test_write(*state, "game/inc/step.h", "int step(void);\n");
    test_write(*state, "game/scripts/a.c",
               PRELUDE "#include <step.h>\nRK_SYSTEM() void count(Counter *c) { c->n = step(); }\n");
    test_write(*state, "common/step.c", "#include <step.h>\nint step(void) { return 4; }\n");
    test_code first = test_load_code(*state);
    assert_string_equal(first.problems, "");
    assert_int_equal(test_call_system(first.code.scripts), 4);

    test_write(*state, "common/step.c",
               "#define _GNU_SOURCE\n#include <string.h>\nint step(void) { return 5; }\n"
               "const char *end(const char *text) { return strchrnul(text, 0); }\n");
    test_code second = test_load_code(*state);
    assert_string_equal(second.problems, "");
    assert_int_equal(test_call_system(second.code.scripts), 5);
    assert_int_not_equal(first.code.source_hash, second.code.source_hash);

    test_write(*state, "common/step.c", "#include <stdlib.h>\nint step(void) { return rand(); }\n");
    assert_contains(test_load_code(*state).problems, "common/step.c:2:25: error RK0602");
    rk_project_code_unload(&first.code);
    rk_project_code_unload(&second.code);
}

static void build_archive(test_space *space, int result) {
    const char *source =
        test_write(space, "a.c", rk_arena_format(&space->arena, "int fixed(void) { return %d; }", result));
    const char *object = test_path(space, "a.o");
    test_run_tool((const char *[]){"cc", "-fPIC", "-c", source, "-o", object, NULL});
    test_run_tool((const char *[]){"ar", "rcs", test_path(space, "game/libfixed.a"), object, NULL});
}

static void frames_call_any_library_and_ticks_only_what_is_trusted(void **state) {
    test_write_game(*state, "\"libraries\": [\"z\", \"libfixed.a\", \"odd: $dir/libmoving.so\"]");
    build_archive(*state, 10);
    test_run_tool((const char *[]){"cc", "-fPIC", "-shared", "-Wl,-soname,libmoving.so.3",
                                   test_write(*state, "b.c", "int moving(void) { return 200; }"), "-o",
                                   test_write(*state, "game/odd: $dir/libmoving.so", ""), NULL});
    const char *script =
        PRELUDE "#include <zlib.h>\nint fixed(void);\nint moving(void);\n"
                "RK_SYSTEM() void count(Counter *c) { c->n = fixed(); }\n"
                "RK_FRAME_SYSTEM() void show(Counter *c) { c->n = moving() + (int)adler32(0, NULL, 0); }\n";
    test_write(*state, "game/scripts/a.c", script);
    assert_contains(test_load_code(*state).problems, "a.c:6:45: error RK0606: `fixed`");

    test_write(*state, "game/scripts/b.c", "#include <retick/retick.h>\nRK_TRUSTED int fixed(void);\n");
    test_code first = test_load_code(*state);
    assert_string_equal(first.problems, "");
    assert_int_equal(test_call_system(first.code.scripts), 10);
    assert_int_equal(test_call_frame_system(first.code.scripts), 201);

    build_archive(*state, 11);
    test_code second = test_load_code(*state);
    assert_int_equal(test_call_system(second.code.scripts), 11);
    assert_int_equal(first.code.source_hash, second.code.source_hash);
    rk_project_code_unload(&first.code);
    rk_project_code_unload(&second.code);
}

static void a_bad_entry_is_reported_where_it_is_written(void **state) {
    static const char *const cases[][2] = {
        {"\"libraries\": [\"-Wl,--evil\"]", "game.json:2:15: error RK1300"},
        {"\"libraries\": [\"z; touch x\"]", "game.json:2:15: error RK1300"},
        {"\"libraries\": [\"m\", \"gone.a\"]", "game.json:2:20: error RK1301"},
        {"\"libraries\": [\"m\", \"mumble\"]", "game.json:2:20: error RK1301: this machine has no library 'mumble'"},
        {"\"libraries\": \"z\"", "game.json:2:14: error RK0102"},
        {"\"sources\": [\"\"]", "game.json:2:13: error RK1300"},
        {"\"sources\": [\"gone.c\"]", "game.json:2:13: error RK1301"},
        {"\"sources\": [\"game.json\"]", "game.json:2:13: error RK1300"},
        {"\"include_folders\": [\"game.json\"]", "game.json:2:21: error RK1300"},
    };
    test_write(*state, "game/scripts/a.c", "int n;\n");
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        test_write_game(*state, cases[i][0]);
        const test_code loaded = test_load_code(*state);
        assert_false(loaded.succeeded);
        assert_contains(loaded.problems, cases[i][1]);
    }
}

static void a_function_that_no_library_defines_is_named(void **state) {
    test_write_game(*state, "\"libraries\": [\"m\"]");
    test_write(*state, "game/scripts/a.c",
               PRELUDE "void absent(void);\nRK_FRAME_SYSTEM() void f(void) { absent(); }\n");
    const test_code loaded = test_load_code(*state);
    assert_false(loaded.succeeded);
    assert_contains(loaded.problems, "undefined symbol: absent");
}

static void two_games_of_one_project_have_globals_of_their_own(void **state) {
    test_write_game(*state, "");
    test_write(*state, "game/scripts/a.c",
               PRELUDE "int calls;\nRK_FRAME_SYSTEM() void f(Counter *c) { c->n = ++calls; }\n");
    test_code games[3];
    for (size_t i = 0; i < RK_COUNT(games); i++) {
        games[i] = test_load_code(*state);
        assert_int_equal(test_call_frame_system(games[i].code.scripts), 1);
    }
    for (size_t i = 0; i < RK_COUNT(games); i++) {
        assert_int_equal(test_call_frame_system(games[i].code.scripts), 2);
        rk_project_code_unload(&games[i].code);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(extra_sources_are_checked_like_scripts_and_count_in_the_hash),
        TEST_IN_SPACE(frames_call_any_library_and_ticks_only_what_is_trusted),
        TEST_IN_SPACE(a_bad_entry_is_reported_where_it_is_written),
        TEST_IN_SPACE(a_function_that_no_library_defines_is_named),
        TEST_IN_SPACE(two_games_of_one_project_have_globals_of_their_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
