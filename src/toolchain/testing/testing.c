// Finds a project's tests, and runs them in order.
#include "toolchain/testing/testing.h"

#include "base/os/lock.h"
#include "base/os/path.h"
#include "runtime/project.h"
#include "toolchain/testing/codes.h"
#include "toolchain/testing/jobs.h"

/// A build is a result only if it fails.
static bool build(const rk_tester *tester, bool with_tests, rk_job_end *end) {
    rk_test_result result = rk_tester_begin("build", with_tests ? "tests" : "scripts");
    rk_job_run(tester, (rk_job){RK_STRINGS("--build", with_tests ? "--with-tests" : NULL), .is_patient = true}, end);
    if (end->outcome != RK_TEST_PASSED) {
        rk_tester_judge(tester, end, NULL, &result);
        rk_tester_add(tester, result);
    }
    return end->outcome == RK_TEST_PASSED;
}

static void run_c_test(const rk_tester *tester, const char *whole_name) {
    const char *name = rk_arena_string(tester->arena, rk_path_name(whole_name));
    const char *suite = rk_path_folder(tester->arena, whole_name);
    if (!rk_tester_wants(tester, suite, name)) {
        return;
    }
    rk_test_result result = rk_tester_begin(suite, name);
    const char *replay = rk_tester_replay_path(tester, suite, name);
    const char *test = rk_arena_format(tester->arena, "--test=%s", whole_name);
    rk_job_end end = {0};
    rk_job_run(tester, (rk_job){RK_STRINGS("--with-tests", test, "--record", replay)}, &end);
    if (end.outcome == RK_TEST_PASSED) {
        rk_remove_tree(replay, NULL);
    }
    rk_tester_judge(tester, &end, replay, &result);
    rk_tester_add(tester, result);
    rk_job_end_free(&end);
}

static void run_c_tests(const rk_tester *tester, const rk_strings *files) {
    bool has_sources = false;
    for (size_t i = 0; i < files->count; i++) {
        has_sources |= rk_ends_with_ignoring_case(files->items[i], ".c");
    }
    rk_job_end end = {0};
    if (has_sources && build(tester, true, &end)) {
        for (size_t at = 0; at < end.tests.count; at += strlen(end.tests.items + at) + 1) {
            run_c_test(tester, end.tests.items + at);
        }
    }
    rk_job_end_free(&end);
}

static void run_replay(rk_tester *tester, const char *name) {
    rk_test_result result = rk_tester_begin("replays", name);
    const char *path = rk_arena_format(tester->arena, "%s/tests/%s", tester->project, name);
    const rk_job verify = {RK_STRINGS("--replay", path)};
    rk_job_end end = {0};
    rk_job_run(tester, verify, &end);
    if (tester->desc->blesses && end.outcome != RK_TEST_PASSED && !end.has_crashed && !end.has_hung) {
        rk_job_run(tester, (rk_job){RK_STRINGS("--replay", path, "--bless"), .is_patient = true}, &end);
        if (end.outcome == RK_TEST_PASSED) {
            result.message = "blessed";
            rk_job_run(tester, verify, &end);
        }
    }
    rk_tester_judge(tester, &end, path, &result);
    if (end.outcome == RK_TEST_PASSED) {
        rk_array_push(&tester->sound_replays, path);
    } else if (end.outcome == RK_TEST_DIVERGED && !tester->desc->blesses) {
        result.message =
            rk_arena_format(tester->arena, "%s\nif the game was meant to change, add --bless", result.message);
    }
    rk_tester_add(tester, result);
    rk_job_end_free(&end);
}

static void run_all(rk_tester *tester, const rk_strings *files) {
    rk_job_end end = {0};
    const bool is_built = build(tester, false, &end);
    rk_job_end_free(&end);
    if (!is_built) {
        return;
    }
    run_c_tests(tester, files);
    for (size_t i = 0; i < files->count; i++) {
        const char *name = files->items[i];
        if (rk_ends_with_ignoring_case(name, ".replay") && rk_tester_wants(tester, "replays", name)) {
            run_replay(tester, name);
        }
    }
    rk_test_with_bots(tester);
    rk_test_hashes(tester);
}

static bool find_folders(rk_tester *tester, rk_report *report) {
    rk_project project;
    if (!rk_project_load(&project, tester->desc->project, report)) {
        return false;
    }
    // A path that starts with a dash would be taken for a flag.
    tester->project = rk_arena_format(tester->arena, "%s%s", project.folder[0] == '-' ? "./" : "", project.folder);
    const char *cache = rk_project_cache_folder(tester->arena, &project);
    tester->folder =
        cache != NULL ? rk_arena_format(tester->arena, "%s%s/tests", cache[0] == '-' ? "./" : "", cache) : NULL;
    rk_project_free(&project);
    return (tester->folder != NULL && rk_make_folder(tester->folder, NULL)) ||
           rk_report_error(report, RK_CODE_NO_TEST_FOLDER, (rk_place){.file = tester->project},
                           "tests have nowhere to record; make .retick writable, or set XDG_CACHE_HOME");
}

rk_status rk_test_project(const rk_testing_desc *desc, rk_test_results *results, rk_report *report) {
    *results = (rk_test_results){0};
    rk_arena *arena = &results->arena;
    const char *program = desc->program != NULL ? desc->program : rk_path_of_program(arena);
    rk_tester tester = {desc, results, arena, program != NULL ? program : "retick"};
    rk_strings files = {0};
    rk_error err;
    const bool is_ready = find_folders(&tester, report) &&
                          (rk_list_files(arena, rk_path_join(arena, tester.project, "tests"), &files, &err) ||
                           rk_report_add(report, &err));
    if (is_ready) {
        // Two runs at once would record into the same files.
        rk_lock *lock = rk_lock_acquire(rk_path_join(arena, tester.folder, ".lock"));
        run_all(&tester, &files);
        rk_lock_release(lock);
    }
    rk_array_free(&files);
    rk_array_free(&tester.sound_replays);
    if (is_ready && results->all.count == 0) {
        rk_report_error(report, RK_CODE_NO_TEST_MATCHES, (rk_place){0},
                        "no test has that in its name; leave out --filter to see the names");
        return RK_STATUS_BAD_USAGE;
    }
    return results->counts[RK_TEST_DIVERGED] > 0              ? RK_STATUS_NOT_DETERMINISTIC
           : !is_ready || results->counts[RK_TEST_FAILED] > 0 ? RK_STATUS_BAD_INPUT
                                                              : RK_STATUS_OK;
}

void rk_test_results_free(rk_test_results *results) {
    rk_array_free(&results->all);
    rk_arena_free(&results->arena);
}
