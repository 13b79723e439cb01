// Plays recordings in each other way that must give the same bits.
#include "base/os/process.h"
#include "toolchain/testing/jobs.h"
#include <retick/requests.h>

typedef struct variant {
    const char *name;
    const char *flag;     ///< Of the worker, or NULL.
    const char *compiler; ///< NULL means the usual one.
    const char *cflags;
} variant;

static const variant variants[] = {
    {"threads-2", "--threads=2"},
    {"threads-5", "--threads=5"},
    {"no-simd", "--no-simd"},
    {"gcc", .compiler = "gcc"},
    {"clang", .compiler = "clang"},
    // Only gcc's runtime comes along with a library. The last array of a struct is as bounded as any, in a component.
    {"ubsan", .compiler = "gcc", .cflags = "-O1 -fsanitize=undefined,bounds-strict"},
};

/// What it predefines, which tells compilers apart whatever they are called. NULL if it does not run.
static const char *identify(rk_arena *arena, const char *compiler) {
    rk_text macros = {0};
    int status = 0;
    const bool works = rk_process_run(RK_STRINGS(compiler, "-dM", "-E", "-xc", "-"), &macros, &status, NULL);
    const char *identity = works && status == 0 ? rk_arena_string(arena, rk_text_string(&macros)) : NULL;
    rk_array_free(&macros);
    return identity;
}

/// Leaves it empty if the usual build will do. False if the compiler is missing.
static bool choose_environment(rk_arena *arena, const variant *way, const char *environment[4]) {
    if (way->compiler == NULL) {
        return true;
    }
    const char *identity = identify(arena, way->compiler);
    const char *usual = identify(arena, rk_environment("CC") != NULL ? rk_environment("CC") : "cc");
    if (identity != NULL && (way->cflags != NULL || usual == NULL || strcmp(identity, usual) != 0)) {
        environment[0] = rk_arena_format(arena, "CC=%s", way->compiler);
    }
    if (way->cflags != NULL) {
        const char *own = rk_environment("CFLAGS");
        environment[1] = rk_arena_format(arena, "CFLAGS=%s %s", own != NULL ? own : "", way->cflags);
        environment[2] = "UBSAN_OPTIONS=color=never";
    }
    return identity != NULL;
}

/// UBSan tells of each place once, and goes on.
static void take_findings(const rk_tester *tester, const char *output, rk_text *findings) {
    for (const char *line = output; *line != '\0';) {
        const size_t length = strcspn(line, "\n");
        const char *finding = rk_arena_format(tester->arena, "%.*s", (int)length, line);
        if (strstr(finding, ": runtime error: ") != NULL) {
            const char *folder = finding[0] == '/' ? "" : rk_arena_format(tester->arena, "%s/", tester->project);
            const char *place = rk_arena_format(tester->arena, "%.*s", (int)strcspn(finding, " "), finding);
            if (strstr(rk_text_string(findings), place) == NULL) {
                rk_text_printf(findings, "%s%s%s", findings->count > 0 ? "\n" : "", folder, finding);
            }
        }
        line += length + (line[length] != '\0');
    }
}

static void play_all(const rk_tester *tester, const variant *way, const char *const *environment,
                     rk_test_result *result) {
    rk_job_end end = {0};
    rk_text findings = {0};
    const char *replay = NULL;
    if (environment[0] != NULL) {
        rk_job_run(tester, (rk_job){RK_STRINGS("--build"), environment, .is_patient = true}, &end);
    }
    for (size_t i = 0; end.outcome == RK_TEST_PASSED && i < tester->sound_replays.count; i++) {
        const char *playing = tester->sound_replays.items[i];
        rk_job_run(tester, (rk_job){RK_STRINGS("--replay", playing, "--only-compare", way->flag), environment}, &end);
        replay = findings.count == 0 ? playing : replay;
        take_findings(tester, rk_text_string(&end.output), &findings);
    }
    rk_tester_judge(tester, &end, NULL, result);
    if (findings.count > 0) {
        result->outcome = RK_TEST_FAILED;
        result->message = rk_arena_string(tester->arena, findings.items);
        result->output = "";
    }
    result->replay = result->outcome != RK_TEST_PASSED && replay != NULL ? replay : "";
    rk_array_free(&findings);
    rk_job_end_free(&end);
}

void rk_test_hashes(rk_tester *tester) {
    bool has_recorded = false;
    for (const variant *way = variants; way < variants + RK_COUNT(variants); way++) {
        if (!rk_tester_wants(tester, "hash", way->name)) {
            continue;
        }
        rk_test_result result = rk_tester_begin("hash", way->name);
        const char *reference = has_recorded ? NULL : rk_record_reference(tester);
        has_recorded = true;
        if (reference != NULL) {
            rk_array_push(&tester->sound_replays, reference);
        }
        const char *environment[4] = {0};
        result.outcome = RK_TEST_SKIPPED;
        if (tester->sound_replays.count == 0) {
            result.message = "there is no run to compare, since bots cannot finish one";
        } else if (!choose_environment(tester->arena, way, environment)) {
            result.message = rk_arena_format(tester->arena, "%s is not installed", way->compiler);
        } else {
            play_all(tester, way, environment, &result);
        }
        rk_tester_add(tester, result);
    }
}
