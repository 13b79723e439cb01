#include "base/jobs.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "project.h"

static void write_counter(test_space *space, int step) {
    test_write(space, "game/scripts/count.c", "#include \"../step.inc\"\n" COUNTER_SCRIPT);
    test_write(space, "game/step.inc", rk_arena_format(&space->arena, "#define STEP %d\n", step));
}

static size_t count_files(test_space *space, const char *folder) {
    rk_strings names = {0};
    assert_true(rk_list_files(&space->arena, test_path(space, folder), &names, NULL));
    const size_t count = names.count;
    rk_array_free(&names);
    return count;
}

static void a_project_without_scripts_has_no_library(void **state) {
    test_write(*state, "game/game.json", "{}");
    const test_build build = test_build_project(*state, "game", true);
    assert_true(build.succeeded);
    assert_null(build.scripts.library);
}

static void an_unchanged_project_starts_without_a_compiler_even_after_a_move(void **state) {
    test_space *space = *state;
    write_counter(space, 3);
    const test_build first = test_build_project(space, "game", true);
    assert_true(first.scripts.compiled);
    assert_int_equal(test_run_counter(&first), 3);
    assert_int_equal(count_files(space, "game"), 2);

    write_counter(space, 3);
    assert_true(rk_rename(test_path(space, "game"), test_path(space, "moved"), NULL));
    const char *path = rk_arena_string(&space->arena, getenv("PATH"));
    setenv("PATH", space->folder, 1);
    const test_build second = test_build_project(space, "moved", true);
    setenv("PATH", path, 1);

    assert_false(second.scripts.compiled);
    assert_int_equal(test_run_counter(&second), 3);
    assert_int_equal(second.scripts.source_hash, first.scripts.source_hash);
    assert_contains(test_read(space, "moved/.retick/compile_commands.json"), "moved/scripts/count.c");
}

static void a_changed_include_or_a_damaged_cache_builds_again(void **state) {
    test_space *space = *state;
    write_counter(space, 3);
    const test_build first = test_build_project(space, "game", true);
    write_counter(space, 4);
    const test_build changed = test_build_project(space, "game", true);
    assert_int_equal(test_run_counter(&changed), 4);
    assert_int_not_equal(changed.scripts.source_hash, first.scripts.source_hash);

    assert_true(rk_write_file(changed.scripts.library, "\177ELF", 4, NULL));
    test_write(space, "game/.retick/scripts/.retick-work/killed/half.o", "");
    const test_build mended = test_build_project(space, "game", true);
    assert_true(mended.scripts.compiled);
    assert_int_equal(test_run_counter(&mended), 4);
    assert_int_equal(rk_path_kind_of(test_path(space, "game/.retick/scripts/.retick-work")), RK_PATH_MISSING);
}

/// Returns which sources a build has compiled, by their numbers.
static const char *build_and_list_compiled(test_space *space, test_build *build) {
    test_write(space, "calls", "");
    *build = test_build_project(space, "game", true);
    assert_true(build->scripts.compiled);
    const char *calls = test_read(space, "calls");
    return rk_arena_format(&space->arena, "%s%s", strstr(calls, "_0.c") ? "0" : "", strstr(calls, "_1.c") ? "1" : "");
}

/// What is loaded of a library. The rest names the folder that it was built in.
static rk_text image_of(test_space *space, const test_build *build) {
    const char *image = test_path(space, "image");
    const char *const command[] = {"objcopy", "-Obinary", "-R.note.gnu.build-id", build->scripts.library, image, NULL};
    rk_text bytes = {0};
    int status = 1;
    assert_true(rk_process_run(command, &bytes, &status, NULL));
    assert_int_equal(status, 0);
    assert_true(rk_read_file(image, &bytes, NULL));
    return bytes;
}

static void only_what_a_save_touches_is_compiled_again_and_to_the_same_bits(void **state) {
    test_space *space = *state;
    const char *spy = test_write(space, "spy", "echo \"$@\" >>\"$(dirname \"$0\")/calls\"; exec cc \"$@\"\n");
    setenv("CC", rk_arena_format(&space->arena, "sh '%s'", spy), 1);
    test_write(space, "game/scripts/step.h", "#define STEP 3\n");
    test_write(space, "game/scripts/a.c", "#include \"step.h\"\n" COUNTER_SCRIPT);
    test_write(space, "game/scripts/b.c",
               "#include <retick/retick.h>\nRK_COMPONENT(Far) { int32_t n; };\n"
               "RK_SYSTEM() void drift(Far *far) { int unused; far->n++; }\n");
    test_build build;
    assert_string_equal(build_and_list_compiled(space, &build), "01");

    test_write(space, "game/scripts/a.c",
               "#include \"step.h\"\n\n" COUNTER_SCRIPT "RK_COMPONENT(Near) { RK_FIELD(default = 1) int32_t n; };\n"
               "RK_SYSTEM() void more(Near *near) { near->n++; }\n");
    assert_string_equal(build_and_list_compiled(space, &build), "0");
    assert_contains(build.problems, "game/scripts/b.c:3:40: warning");
    rk_text pieced = image_of(space, &build);
    assert_true(rk_remove_tree(test_path(space, "game/.retick"), NULL));
    assert_string_equal(build_and_list_compiled(space, &build), "01");
    rk_text whole = image_of(space, &build);
    assert_int_equal(pieced.count, whole.count);
    assert_memory_equal(pieced.items, whole.items, whole.count);
    rk_array_free(&pieced);
    rk_array_free(&whole);

    test_write(space, "game/scripts/step.h", "#define STEP 4\n");
    assert_string_equal(build_and_list_compiled(space, &build), "01");
    assert_int_equal(test_run_counter(&build), 4);
    assert_int_equal(count_files(space, "game/.retick/scripts/.objects"), 2);
}

static void old_entries_are_pruned(void **state) {
    test_space *space = *state;
    write_counter(space, 1);
    for (int i = 1; i <= 20; i++) {
        test_write(space, rk_arena_format(&space->arena, "game/.retick/scripts/%010d-%016d.so", i, i), "");
        test_write(space, rk_arena_format(&space->arena, "game/.retick/scripts/%016d.record", i), "");
    }
    assert_true(test_build_project(space, "game", true).succeeded);
    assert_int_equal(count_files(space, "game/.retick/scripts"), 16);
    assert_false(test_build_project(space, "game", true).scripts.compiled);
}

static void stored_warnings_return_and_a_strict_build_refuses_them(void **state) {
    test_space *space = *state;
    test_write(space, "game/scripts/count.c", "int step = 2;\n#define STEP step\n" COUNTER_SCRIPT);
    const test_build first = test_build_project(space, "game", false);
    const test_build again = test_build_project(space, "game", false);
    const test_build strict = test_build_project(space, "game", true);

    assert_int_equal(test_run_counter(&first), 2);
    assert_contains(first.problems, "game/scripts/count.c:5:58: warning RK0600");
    assert_string_equal(again.problems, first.problems);
    assert_false(strict.succeeded || strict.scripts.compiled);
    assert_contains(strict.problems, "error RK0600");
}

static void a_project_that_cannot_hold_a_cache_uses_the_users(void **state) {
    test_space *space = *state;
    write_counter(space, 5);
    // A file in the way stops root too, which permissions would not.
    setenv("XDG_CACHE_HOME", test_write(space, "game/.retick", ""), 1);
    assert_contains(test_build_project(space, "game", true).problems, "RK0709");

    setenv("XDG_CACHE_HOME", test_path(space, "cache"), 1);
    const test_build build = test_build_project(space, "game", true);
    assert_int_equal(test_run_counter(&build), 5);
    assert_contains(build.scripts.library, "/cache/");
    assert_false(test_build_project(space, "game", true).scripts.compiled);
}

typedef struct racer {
    const char *project;
    bool succeeded, compiled;
} racer;

static void build_as_one_of_many(void *racers, uint32_t item, uint32_t thread) {
    (void)thread;
    racer *self = (racer *)racers + item;
    rk_arena arena = {0};
    rk_built_scripts built;
    self->succeeded =
        rk_scripts_build(&arena, &(rk_scripts_desc){.project_folder = self->project}, &built, &(rk_report){0});
    self->compiled = built.compiled;
    rk_arena_free(&arena);
}

static void builds_that_start_together_compile_once(void **state) {
    write_counter(*state, 1);
    const char *project = test_path(*state, "game");
    racer racers[] = {{.project = project}, {.project = project}, {.project = project}};
    rk_jobs *jobs = rk_jobs_create(RK_COUNT(racers));
    rk_jobs_run(jobs, build_as_one_of_many, racers, RK_COUNT(racers));
    rk_jobs_destroy(jobs);

    assert_true(racers[0].succeeded && racers[1].succeeded && racers[2].succeeded);
    assert_int_equal(racers[0].compiled + racers[1].compiled + racers[2].compiled, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_PROJECT(a_project_without_scripts_has_no_library),
        TEST_PROJECT(an_unchanged_project_starts_without_a_compiler_even_after_a_move),
        TEST_PROJECT(a_changed_include_or_a_damaged_cache_builds_again),
        TEST_PROJECT(only_what_a_save_touches_is_compiled_again_and_to_the_same_bits),
        TEST_PROJECT(old_entries_are_pruned),
        TEST_PROJECT(stored_warnings_return_and_a_strict_build_refuses_them),
        TEST_PROJECT(a_project_that_cannot_hold_a_cache_uses_the_users),
        TEST_PROJECT(builds_that_start_together_compile_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
