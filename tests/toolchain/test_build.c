#include "base/hash.h"
#include "base/os/cpu.h"
#include "base/os/library.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "project.h"
#include "toolchain/build.h"
#include <retick/module.h>

static const char *const compilers[] = {"gcc", "clang"};

static const char *problems_of(test_space *space, const char *script) {
    test_write(space, "game/scripts/a.c", rk_arena_format(&space->arena, "#include <retick/retick.h>\n%s", script));
    const test_build build = test_build_project(space, "game", true);
    assert_false(build.succeeded);
    assert_lacks(build.problems, ".retick");
    return build.problems;
}

static void scripts_work_however_they_are_saved_and_named(void **state) {
    test_space *space = *state;
    const char *names[] = {"plain", "it's \"odd\" $HOME"};
    const char *headers[] = {"#pragma once\n#define STEP 6\n", "\xef\xbb\xbf#pragma once\r\n#define STEP 6\r\n"};
    uint64_t hashes[2];
    for (size_t i = 0; i < RK_COUNT(names); i++) {
        test_write(space, rk_path_join(&space->arena, names[i], "scripts/\xc3\xa9 tape.h"), headers[i]);
        test_write(space, rk_path_join(&space->arena, names[i], "scripts/deep/a \"b\": c\\.c"),
                   "\xef\xbb\xbf#include \"\xc3\xa9 tape.h\"\r\n#include \"../\xc3\xa9 tape.h\"\r\n" COUNTER_SCRIPT);
        const test_build build = test_build_project(space, names[i], true);
        assert_int_equal(test_run_counter(&build), 6);
        assert_string_equal(build.problems, "");
        hashes[i] = build.scripts.source_hash;
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void write_utf16(test_space *space, const char *name, const char *ascii) {
    rk_text bytes = {0};
    rk_text_append(&bytes, "\xff\xfe");
    for (; *ascii; ascii++) {
        rk_text_append_bytes(&bytes, (const char[]){*ascii, '\0'}, 2);
    }
    assert_true(rk_write_file(test_write(space, name, ""), bytes.items, bytes.count, NULL));
    rk_array_free(&bytes);
}

static void scripts_and_headers_may_be_utf16_and_define_everyday_names(void **state) {
    write_utf16(*state, "game/scripts/step.h", "#define size 8\r\n#define STEP size\r\n");
    write_utf16(*state, "game/scripts/deep/a.c", "#include <retick/retick.h>\n#include \"../step.h\"\n" COUNTER_SCRIPT);
    const test_build build = test_build_project(*state, "game", true);
    assert_int_equal(test_run_counter(&build), 8);
}

static void helpers_that_would_inline_exponentially_still_build(void **state) {
    rk_text script = {0};
    rk_text_append(&script, "int f0(int *n) { return ++*n; }\n");
    for (int i = 1; i <= 24; i++) {
        rk_text_printf(&script, "int f%d(int *n) { return f%d(n) > %d ? f%d(n) : *n; }\n", i, i - 1, i, i - 1);
    }
    rk_text_append(&script, "#define STEP f24(&(int){0})\n" COUNTER_SCRIPT);
    test_write(*state, "game/scripts/a.c", rk_text_string(&script));
    rk_array_free(&script);
    const test_build build = test_build_project(*state, "game", true);
    assert_int_equal(test_run_counter(&build), 1);
}

static void a_function_may_take_a_name_from_libc(void **state) {
    test_write(*state, "game/scripts/a.c",
               "void exit(int *n) { *n += 1; }\nint index(int n) { exit(&n); return n; }\nint y0(void) { return 4; }\n"
               "#define STEP index(y0())\n" COUNTER_SCRIPT);
    for (size_t i = 0; i < RK_COUNT(compilers); i++) {
        setenv("CC", compilers[i], 1);
        const test_build build = test_build_project(*state, "game", true);
        assert_string_equal(build.problems, "");
        assert_int_equal(test_run_counter(&build), 5);
    }
}

static void a_macro_may_cast_to_any_type_that_it_is_given(void **state) {
    test_write(
        *state, "game/scripts/a.c",
        "#include <retick/retick.h>\n#define AS(T, x) ((T)(x))\nenum { TWO = AS(int, 2) };\n"
        "static const int three = AS(int, 3.5f);\n"
        "static int step(int n) {\n"
        "    const float huge = (float)n + 1e30f;\n"
        "    AS(void, n);\n"
        "    return AS(uint8_t, huge) + AS(int8_t, -huge) + (AS(uint64_t, huge) == UINT64_MAX) + AS(bool, huge) +\n"
        "           (AS(double, huge) > 1e20) + *AS(const int *, &three) + TWO + AS(int, huge * 0 + 1.9f);\n"
        "}\n#define STEP step(counter->n)\n" COUNTER_SCRIPT);
    for (size_t i = 0; i < RK_COUNT(compilers); i++) {
        setenv("CC", compilers[i], 1);
        const test_build build = test_build_project(*state, "game", true);
        assert_string_equal(build.problems, "");
        assert_int_equal(test_run_counter(&build), 255 - 128 + 1 + 1 + 1 + 3 + 2 + 1);
    }
}

static void doubles_side_by_side_are_rounded_by_a_cast_to_float(void **state) {
    test_write(*state, "game/scripts/a.c",
               "#include <retick/retick.h>\ntypedef struct Pair { double x, y; } Pair;\n"
               "__attribute__((noinline)) void narrow(const Pair *from, Pair *to) {\n"
               "    const rk_vec2 rounded = {(float)from->x, (float)from->y};\n"
               "    *to = (Pair){rounded.x, rounded.y};\n"
               "}\n"
               "static int step(int n) {\n"
               "    Pair pair = {1e9 + 3 + n, 1e9 + 5 + n};\n"
               "    narrow(&pair, &pair);\n"
               "    return (pair.x == 1e9) + (pair.y == 1e9);\n"
               "}\n#define STEP step(counter->n)\n" COUNTER_SCRIPT);
    setenv("CC", "gcc", 1);
    const test_build build = test_build_project(*state, "game", true);
    assert_string_equal(build.problems, "");
    assert_int_equal(test_run_counter(&build), 2);
}

static void a_data_file_of_a_bad_type_matters_only_once_its_constant_is_used(void **state) {
    test_write(*state, "game/assets/odd.data", "{\"type\": \"int){0})\\n#error injected\\n\"}");
    test_write(*state, "game/assets/bow.data", "{\"type\": \"Weapon\"}");
    test_write(*state, "game/assets/bat.prefab", "{}");
    test_write(*state, "game/scripts/a.c",
               "#include <retick/retick.h>\nrk_prefab_ref bat(void) { return ASSET_BAT_PREFAB; }\n");
    assert_string_equal(test_build_project(*state, "game", true).problems, "");
    assert_contains(problems_of(*state, "long f(void) { return ASSET_BOW_DATA.id; }"),
                    "RK0702: `Weapon`, the type of \"bow.data\", is no RK_DATA type");
    assert_contains(problems_of(*state, "long f(void) { return ASSET_ODD_DATA.id; }"), "RK0702: ASSET_ODD_DATA");
}

static void errors_point_at_the_makers_line(void **state) {
    const char *problems = problems_of(*state, "void f(void) {\n    int x = 1\n}\nvoid g(void) { missing(); }\n"
                                               "void h(int *p) { float *q = p; }\n");
    assert_contains(problems, "game/scripts/a.c:3:14: error RK0700: expected ';'");
    assert_contains(problems, "game/scripts/a.c:5:16: error RK0700: implicit declaration of function 'missing'");
    assert_contains(problems, "game/scripts/a.c:6:25: error RK0700: incompatible pointer types");
}

static void the_values_in_marks_are_checked_at_their_mark(void **state) {
    for (size_t i = 0; i < RK_COUNT(compilers); i++) {
        setenv("CC", compilers[i], 1);
        const char *problems = problems_of(*state, "RK_COMPONENT(A) {\n"
                                                   "    RK_FIELD(default = 300) uint8_t a;\n"
                                                   "    RK_FIELD(default = 2, max = 1) float b;\n"
                                                   "    RK_FIELD(min = 2, max = 1) float c;\n"
                                                   "    RK_FIELD(default = NOWHERE) int d;\n"
                                                   "    RK_FIELD(default = ASSET_HERO_PNG) rk_image_ref e;\n"
                                                   "};\n"
                                                   "RK_SYSTEM(order = 1.5) void s(A *a) { a->b = 0; }\n");
        assert_contains(problems, "a.c:3:5: error RK0424: the default does not fit in uint8_t;");
        assert_contains(problems, "a.c:4:5: error RK0425: the default is above max;");
        assert_contains(problems, "a.c:5:5: error RK0425: min is above max;");
        assert_contains(problems, "a.c:6:5: error RK0700");
        assert_contains(problems, "a.c:7:5: error RK0702");
        assert_contains(problems, "a.c:9:1: error RK0403");
        assert_contains(
            problems_of(*state, "#define ONE 1\nRK_COMPONENT(A) { RK_FIELD(default = ONE) rk_vec2 v, w; };\n"),
            "a.c:3:1: error RK0700");
    }
}

static void a_compilers_warning_is_shown_and_stops_nothing(void **state) {
    test_write(*state, "game/scripts/a.c", "#define STEP 1\n" COUNTER_SCRIPT "void f(void) { int idle; }\n");
    const test_build build = test_build_project(*state, "game", true);
    assert_true(build.succeeded);
    assert_contains(build.problems, "a.c:5:20: warning RK0701: unused variable");
}

static void constants_name_actions_and_assets(void **state) {
    test_space *space = *state;
    test_write(space, "game/assets/sprites/hero.png", "");
    test_write(space, "game/assets/*\n#error \"no\\.png", "");
    test_write(space, "game/assets/a-b.png", "");
    test_write(space, "game/assets/a b.png", "");
    const char *problems = problems_of(space, "rk_button f(void) { return ACTION_JUMPP; }\n"
                                              "rk_image_ref g(void) { return ASSET_SPRITE_HERO_PNG; }\n"
                                              "rk_image_ref h(void) { return ASSET_A_B_PNG; }\n");
    assert_contains(problems, "a.c:2:28: error RK0702: ACTION_JUMPP names no action in game.json; did you mean "
                              "ACTION_JUMP?");
    assert_contains(problems, "did you mean ASSET_SPRITES_HERO_PNG?");
    assert_contains(problems, "RK0703: ASSET_A_B_PNG could mean \"a b.png\" or \"a-b.png\"");

    test_write(space, "game/scripts/a.c",
               "#define STEP (int32_t)(ASSET_SPRITES_HERO_PNG.id % 1000 + ACTION_MOVE_X.action)\n" COUNTER_SCRIPT
               "float f(const rk_tick *tick) { return rk_axis_value(tick, 0, ACTION_MOVE_X); }\n");
    const test_build build = test_build_project(space, "game", true);
    assert_int_equal(test_run_counter(&build), rk_hash_name("sprites/hero.png") % 1000 + 1);
}

static void a_function_that_nobody_defines_is_reported_at_its_call(void **state) {
    assert_contains(problems_of(*state, "void helper(void);\nvoid f(void) { helper(); }\n"),
                    "a.c:3:16: error RK0704: `helper` is declared, but no script defines it");
}

static void a_missing_or_unwilling_compiler_is_explained(void **state) {
    setenv("CC", "no-such-compiler", 1);
    assert_contains(problems_of(*state, ""), "RK0706: the C compiler `no-such-compiler` cannot be started");
    unsetenv("CC");
    setenv("CFLAGS", "--no-such-flag", 1);
    const char *problems = problems_of(*state, "");
    assert_contains(problems, "RK0708");
    assert_contains(problems, "--no-such-flag");
}

static void an_engine_is_found_beside_its_program_or_reported_incomplete(void **state) {
    test_space *space = *state;
    const rk_engine_places places = {test_path(space, "bin"), test_path(space, "gone"), test_path(space, "gone")};
    const char *const parts[] = {"include/retick/generated.h", "bin/retick-gen"};
    rk_script_build build = {0};
    build.report = rk_outcome_report(&build.outcome);
    test_write(space, "bin/retick", "");
    for (size_t i = 0; i < RK_COUNT(parts); i++) {
        assert_false(rk_find_engine(&build, places));
        assert_int_equal(build.outcome.problems.items[i].code, RK_CODE_BUILD_ENGINE_INCOMPLETE);
        test_write(space, parts[i], "");
    }
    assert_true(rk_find_engine(&build, places));
    assert_string_equal(build.generator, test_path(space, "bin/retick-gen"));
    rk_outcome_free(&build.outcome);
    rk_arena_free(&build.arena);
}

static void check_exact_arithmetic(rk_loop *loop) {
    enum { ROWS = 64 };
    const uint32_t ids[ROWS] = {0};
    float near_one[ROWS];
    float fused[ROWS] = {0};
    for (size_t i = 0; i < ROWS; i++) {
        near_one[i] = 1.0f + 0x1p-12f;
    }
    loop(&(rk_batch){.count = ROWS, .indices = ids, .generations = ids, .columns = (void *[]){near_one, fused}});
    assert_true(fused[0] == 0x1p-11f && near_one[0] == 0.0f);
}

static void no_cflags_change_the_arithmetic(void **state) {
    test_write(*state, "game/scripts/a.c",
               "#include <retick/retick.h>\nRK_COMPONENT(A) { float x, y; };\n"
               "RK_SYSTEM() void s(A *a) { a->y = a->x * a->x - ONE; a->x = (a->x + 1e10f) - 1e10f; }\n");
#if defined(__x86_64__)
    setenv("CFLAGS", "-Ofast -ffast-math -march=native -mfma -ffp-contract=fast -D ONE=1.0f", 1);
#else
    setenv("CFLAGS", "-Ofast -ffast-math -ffp-contract=fast -D ONE=1.0f", 1);
#endif
    for (size_t i = 0; i < RK_COUNT(compilers); i++) {
        setenv("CC", compilers[i], 1);
        const test_build build = test_build_project(*state, "game", true);
        assert_string_equal(build.problems, "");
        rk_library *library = rk_library_open(build.scripts.library, NULL);
        assert_non_null(library);
        const rk_system *system = ((const rk_module *)rk_library_find(library, "rk_game_module"))->systems[0];
        check_exact_arithmetic(system->baseline);
        check_exact_arithmetic(rk_cpu_has_avx2() ? system->avx2 : system->baseline);
        // A library linked with -ffast-math switches denormals off as it loads.
        volatile float tiny = 0x1p-126f;
        assert_true(tiny / 2 > 0.0f);
        rk_library_close(library);
    }
}

static void clangd_understands_a_script_with_no_set_up(void **state) {
    test_space *space = *state;
    const char *script =
        test_write(space, "game/scripts/a.c",
                   "#define STEP 1\n" COUNTER_SCRIPT "void f(rk_commands *commands, const rk_tick *tick) {\n"
                   "    if (rk_button_held(tick, 0, ACTION_JUMP)) { rk_spawn(commands, RK_VALUE(Counter)); }\n}\n");
    assert_true(rk_scripts_write_editor_files(test_path(space, "game"), NULL));
    assert_true(test_build_project(space, "game", true).succeeded);

    rk_text output = {0};
    int status = 0;
    const char *command[] = {"clangd", rk_arena_format(&space->arena, "--check=%s", script), "--check-lines=1", NULL};
    assert_true(rk_process_run(command, &output, &status, NULL));
    assert_contains(rk_text_string(&output), "All checks completed, 0 errors");
    rk_array_free(&output);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_PROJECT(scripts_work_however_they_are_saved_and_named),
        TEST_PROJECT(scripts_and_headers_may_be_utf16_and_define_everyday_names),
        TEST_PROJECT(helpers_that_would_inline_exponentially_still_build),
        TEST_PROJECT(a_function_may_take_a_name_from_libc),
        TEST_PROJECT(a_macro_may_cast_to_any_type_that_it_is_given),
        TEST_PROJECT(doubles_side_by_side_are_rounded_by_a_cast_to_float),
        TEST_PROJECT(a_data_file_of_a_bad_type_matters_only_once_its_constant_is_used),
        TEST_PROJECT(errors_point_at_the_makers_line),
        TEST_PROJECT(the_values_in_marks_are_checked_at_their_mark),
        TEST_PROJECT(a_compilers_warning_is_shown_and_stops_nothing),
        TEST_PROJECT(constants_name_actions_and_assets),
        TEST_PROJECT(a_function_that_nobody_defines_is_reported_at_its_call),
        TEST_PROJECT(a_missing_or_unwilling_compiler_is_explained),
        TEST_PROJECT(an_engine_is_found_beside_its_program_or_reported_incomplete),
        TEST_PROJECT(no_cflags_change_the_arithmetic),
        TEST_PROJECT(clangd_understands_a_script_with_no_set_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
