#include "base/jobs.h"
#include "base/os/cpu.h"
#include "base/os/path.h"
#include "gen/passes.h"

typedef RK_ARRAY(struct CXUnsavedFile) converted_files;

static void report_diagnostic(gen_module *module, CXTranslationUnit unit, CXDiagnostic diagnostic) {
    const enum CXDiagnosticSeverity severity = clang_getDiagnosticSeverity(diagnostic);
    rk_place place = gen_place_at(gen_position_at(module, unit, clang_getDiagnosticLocation(diagnostic)));
    const char *message = gen_string(module, clang_getDiagnosticSpelling(diagnostic));
    const char *option = gen_string(module, clang_getDiagnosticOption(diagnostic, NULL));
    const char *table = strstr(message, "undeclared identifier 'rk_type_");
    if (table) {
        const char *name = strstr(table, "rk_type_") + strlen("rk_type_");
        gen_problem(module, RK_CODE_BUILD_COMPILE_ERROR, place,
                    "`%.*s` is no component, tag, resource or data type here; correct the name, or include its header",
                    (int)strcspn(name, "'"), name);
    } else if (severity >= CXDiagnostic_Error) {
        gen_problem(module, RK_CODE_BUILD_COMPILE_ERROR, place, "%s%s", message,
                    strstr(message, "; ") ? "" : "; correct the code here");
    } else if (gen_equal(option, "-Wunsequenced")) {
        gen_problem(module, RK_CODE_TICK_UNORDERED, place,
                    "%s, and compilers differ in the order; split this into two statements", message);
    }
}

/// libclang reads only UTF-8, so it is handed a converted text of each file that is saved as UTF-16.
static void convert_files(gen_module *module, const rk_strings *paths, converted_files *converted) {
    rk_text text = {0};
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        const bool is_utf16 = rk_read_file(path, &text, NULL) && (rk_starts_with(rk_text_string(&text), "\xff\xfe") ||
                                                                  rk_starts_with(rk_text_string(&text), "\xfe\xff"));
        if (is_utf16 && rk_read_text_file(path, &text, NULL)) {
            const char *kept = rk_arena_string(&module->arena, rk_text_string(&text));
            rk_array_push(converted, (struct CXUnsavedFile){path, kept, strlen(kept)});
        }
    }
    rk_array_free(&text);
}

static rk_strings list_arguments(const gen_module *module, const rk_strings *flags) {
    static const char *const fixed[] = {"-xc",
                                        "-std=gnu11",
                                        "-DRK_GENERATOR",
                                        "-fsigned-char",
                                        "-fwrapv",
                                        "-Wno-pragma-once-outside-header",
                                        "-Werror=implicit-function-declaration",
                                        "-Werror=implicit-int",
                                        "-Werror=incompatible-pointer-types",
                                        "-Werror=int-conversion",
                                        "-Werror=return-type",
                                        "-I"};
    // Each keeps its true length.
    static const char *const clock_macros[] = {"-D__TIME__=\"" GEN_BUILD_TIME "\"",
                                               "-D__DATE__=\"" GEN_BUILD_TIME "...\"",
                                               "-D__TIMESTAMP__=\"" GEN_BUILD_TIME "................\""};
    rk_strings arguments = {0};
    for (size_t i = 0; i < RK_COUNT(clock_macros); i++) {
        rk_array_push(&arguments, clock_macros[i]);
    }
    for (size_t i = 0; i < RK_COUNT(fixed); i++) {
        rk_array_push(&arguments, fixed[i]);
    }
    rk_array_push(&arguments, module->engine_folder);
    for (size_t i = 0; i < flags->count; i++) {
        rk_array_push(&arguments, flags->items[i]);
    }
    return arguments;
}

typedef struct parsing {
    gen_unit *units;
    const rk_strings *sources;
    rk_strings arguments;
    converted_files converted;
} parsing;

static void parse_unit(void *context, uint32_t item, uint32_t thread) {
    (void)thread;
    const parsing *all = context;
    gen_unit *unit = &all->units[item];
    unit->parsed = clang_parseTranslationUnit(
        unit->index, all->sources->items[item], all->arguments.items, (int)all->arguments.count, all->converted.items,
        (unsigned)all->converted.count, CXTranslationUnit_DetailedPreprocessingRecord);
}

static bool take_unit(gen_module *module, gen_unit *unit, const char *source) {
    if (unit->parsed) {
        unit->file = gen_file_of(module, unit->parsed, clang_getFile(unit->parsed, source));
    }
    if (!unit->file) {
        return gen_problem(module, RK_CODE_BUILD_TOOL_FAILED, (rk_place){.file = source},
                           "libclang could not read this file; check that it exists and is C");
    }
    unit->file->is_source = true;
    for (unsigned i = 0; i < clang_getNumDiagnostics(unit->parsed); i++) {
        CXDiagnostic diagnostic = clang_getDiagnostic(unit->parsed, i);
        report_diagnostic(module, unit->parsed, diagnostic);
        clang_disposeDiagnostic(diagnostic);
    }
    return true;
}

static uint32_t most_threads(void) {
#ifdef __SANITIZE_THREAD__
    // It cannot see the atomics of libclang, which is not built with it, and takes what they guard for races.
    return 1;
#else
    return rk_cpu_count();
#endif
}

bool gen_parse(gen_module *module, const rk_strings *sources, const rk_strings *headers, const rk_strings *flags) {
    module->units = RK_ARENA_NEW(&module->arena, gen_unit, sources->count);
    module->unit_count = sources->count;
    parsing all = {module->units, sources, list_arguments(module, flags)};
    convert_files(module, sources, &all.converted);
    convert_files(module, headers, &all.converted);
    for (size_t i = 0; i < sources->count; i++) {
        module->units[i].index = clang_createIndex(0, 0);
    }
    const uint32_t threads = most_threads() < sources->count ? most_threads() : (uint32_t)sources->count;
    if (threads > 0) {
        rk_jobs *jobs = rk_jobs_create(threads < RK_MAX_THREADS ? threads : RK_MAX_THREADS);
        rk_jobs_run(jobs, parse_unit, &all, (uint32_t)sources->count);
        rk_jobs_destroy(jobs);
    }
    for (size_t i = 0; i < sources->count; i++) {
        take_unit(module, &module->units[i], sources->items[i]);
    }
    rk_array_free(&all.arguments);
    rk_array_free(&all.converted);
    return module->report->error_count == 0;
}
