#include "base/jobs.h"
#include "base/os/cpu.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "toolchain/build.h"

/// One run of a tool.
typedef struct task {
    rk_strings command;
    rk_text output;
    int status;
    bool has_run;
    rk_error failure;
} task;

static void add_all(task *to, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        rk_array_push(&to->command, words[i]);
    }
}

static void run_task(void *tasks, uint32_t item, uint32_t thread) {
    (void)thread;
    task *run = (task *)tasks + item;
    rk_array_push(&run->command, NULL);
    run->has_run = rk_process_run(run->command.items, &run->output, &run->status, &run->failure);
}

static void free_task(task *done) {
    rk_array_free(&done->command);
    rk_array_free(&done->output);
}

static bool read_outcome(rk_script_build *build, const char *path) {
    rk_text bytes = {0};
    const bool is_read =
        rk_read_file(path, &bytes, NULL) && rk_outcome_decode(&build->outcome, &build->arena, bytes.items, bytes.count);
    rk_array_free(&bytes);
    return is_read;
}

static void add_option(task *to, const char *option, const char *value) {
    add_all(to, (const char *const[]){option, value}, 2);
}

static void add_include_folders(const rk_script_build *build, task *to) {
    add_option(to, "-iquote", build->scripts_folder);
    for (size_t i = 0; i < build->include_folders.count; i++) {
        add_option(to, "-I", build->include_folders.items[i]);
    }
}

static void add_generator_inputs(rk_script_build *build, task *to) {
    // Which functions a library defines is only known once it is loaded.
    if (build->libraries.count == 0) {
        rk_array_push(&to->command, "--whole");
    }
    const rk_strings *borrowed = &build->desc->borrowed_folders;
    for (size_t i = 0; i < borrowed->count; i++) {
        add_option(to, "--borrow", rk_path_join(&build->arena, build->project, borrowed->items[i]));
    }
    for (size_t i = 0; i < build->files.count; i++) {
        if (rk_ends_with_ignoring_case(build->files.items[i], ".h")) {
            add_option(to, "--header", rk_path_join(&build->arena, build->project, build->files.items[i]));
        }
    }
    for (size_t i = 0; i < build->sources.count; i++) {
        rk_array_push(&to->command, rk_path_join(&build->arena, build->project, build->sources.items[i]));
    }
}

static bool generate(rk_script_build *build, const char *work, const rk_compiler *compiler) {
    const char *outcome = rk_path_join(&build->arena, work, "outcome");
    const char *const options[] = {build->generator, "--module",     build->module, "--engine", build->engine_folder,
                                   "--root",         build->project, "--out",       work,       "--outcome",
                                   outcome};
    task run = {0};
    add_all(&run, options, RK_COUNT(options));
    add_generator_inputs(build, &run);
    rk_array_push(&run.command, "--");
    add_option(&run, "-isystem", work);
    add_include_folders(build, &run);
    add_all(&run, compiler->preprocessor.items, compiler->preprocessor.count);
    run_task(&run, 0, 0);
    const bool has_outcome = run.has_run && read_outcome(build, outcome);
    if (!has_outcome) {
        const char *said = run.has_run ? rk_text_string(&run.output) : run.failure.message;
        rk_report_error(&build->report, RK_CODE_BUILD_TOOL_FAILED, (rk_place){0},
                        "%s failed with status %d (%.*s); check that libclang is installed", build->generator,
                        run.status, (int)strcspn(said, "\n"), said);
    }
    free_task(&run);
    return has_outcome && run.status == 0;
}

static bool finish_task(rk_script_build *build, task *done, const char *source) {
    if (done->has_run) {
        rk_report_compiler_output(build, source, rk_text_string(&done->output), done->status);
    } else {
        rk_report_add(&build->report, &done->failure);
    }
    free_task(done);
    return done->has_run && done->status == 0;
}

static const char *unit_path(rk_script_build *build, const char *work, size_t unit, const char *ending) {
    return rk_arena_format(&build->arena, "%s/%s_%zu%s", work, build->module, unit, ending);
}

static void plan_unit(rk_script_build *build, const char *work, size_t unit, task *run) {
    rk_arena *arena = &build->arena;
    // The generator points each #include that it sees at a copy. These folders serve those that only the compiler sees.
    const char *own_folder = rk_path_folder(arena, rk_path_join(arena, build->project, build->sources.items[unit]));
    add_option(run, "-iquote", own_folder);
    add_include_folders(build, run);
    add_option(run, "-c", unit_path(build, work, unit, ".c"));
    add_option(run, "-o", unit_path(build, work, unit, ".o"));
}

static void run_listed_task(void *tasks, uint32_t item, uint32_t thread) {
    run_task(((task **)tasks)[item], 0, thread);
}

static void run_at_once(task **tasks, uint32_t count) {
    const uint32_t threads = rk_cpu_count() < count ? rk_cpu_count() : count;
    if (count > 0) {
        rk_jobs *jobs = rk_jobs_create(threads < RK_MAX_THREADS ? threads : RK_MAX_THREADS);
        rk_jobs_run(jobs, run_listed_task, (void *)tasks, count);
        rk_jobs_destroy(jobs);
    }
}

static bool compile_units(rk_script_build *build, const char *work, const rk_compiler *compiler, uint64_t shared_key) {
    const uint32_t count = (uint32_t)build->sources.count;
    task *tasks = RK_ARENA_NEW(&build->arena, task, count);
    uint64_t *keys = RK_ARENA_NEW(&build->arena, uint64_t, count);
    RK_ARRAY(task *) stale = {0};
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = rk_object_key(build, unit_path(build, work, i, ".c"), shared_key);
        tasks[i].has_run = rk_object_find(build, keys[i], unit_path(build, work, i, ".o"), &tasks[i].output);
        if (!tasks[i].has_run) {
            add_all(&tasks[i], compiler->command.items, compiler->command.count);
            plan_unit(build, work, i, &tasks[i]);
            rk_array_push(&stale, &tasks[i]);
        }
    }
    run_at_once(stale.items, (uint32_t)stale.count);
    rk_objects_keep_only(build, keys, count);
    for (size_t i = 0; i < stale.count; i++) {
        const size_t unit = (size_t)(stale.items[i] - tasks);
        if (tasks[unit].has_run && tasks[unit].status == 0) {
            rk_object_store(build, keys[unit], unit_path(build, work, unit, ".o"), &tasks[unit].output);
        }
    }
    rk_array_free(&stale);
    bool is_compiled = true;
    for (uint32_t i = 0; i < count; i++) {
        is_compiled = finish_task(build, &tasks[i], build->sources.items[i]) && is_compiled;
    }
    return is_compiled;
}

static void add_library(rk_script_build *build, task *to, const char *library) {
    // The linker would record the path of a library that has no name of its own.
    if (build->desc->is_release && library[0] == '/') {
        add_option(to, "-L", rk_path_folder(&build->arena, library));
        library = rk_arena_format(&build->arena, "-l:%s", rk_path_name(library));
    }
    rk_array_push(&to->command, library);
}

static void add_link_to_engine(rk_script_build *build, task *to) {
    if (!build->desc->windows_engine) {
        // A game's own types stay its own, even if the host program has some of the same name.
        rk_array_push(&to->command, "-Wl,-Bsymbolic");
        return;
    }
    // Left to itself, the linker writes the date into a DLL, and an address that comes from its path.
    const char *const words[] = {rk_path_join(&build->arena, build->desc->windows_engine, "libretick.dll.a"), "-static",
                                 "-Wl,--export-all-symbols,--no-insert-timestamp,--disable-auto-image-base"};
    add_all(to, words, RK_COUNT(words));
}

static const char *link_library(rk_script_build *build, const char *work, const rk_compiler *compiler) {
    const char *library = rk_path_join(&build->arena, work, build->desc->windows_engine ? "scripts.dll" : "scripts.so");
    const char *const words[] = {rk_arena_format(&build->arena, "%s/%s.c", work, build->module), "-shared", "-lm", "-o",
                                 library};
    task run = {0};
    add_all(&run, compiler->command.items, compiler->command.count);
    for (size_t i = 0; i < build->sources.count; i++) {
        rk_array_push(&run.command, unit_path(build, work, i, ".o"));
    }
    for (size_t i = 0; i < build->libraries.count; i++) {
        add_library(build, &run, build->libraries.items[i]);
    }
    add_all(&run, words, RK_COUNT(words));
    add_link_to_engine(build, &run);
    run_task(&run, 0, 0);
    return finish_task(build, &run, NULL) ? library : NULL;
}

static void add_release_flags(rk_script_build *build, const char *work, rk_compiler *compiler) {
    // The last that matches wins, and the work folder may lie in the project.
    const char *const flags[] = {"-O3",
                                 "-g0",
                                 "-s",
                                 rk_arena_format(&build->arena, "-ffile-prefix-map=%s=.", build->project),
                                 rk_arena_format(&build->arena, "-ffile-prefix-map=%s=.", build->engine_folder),
                                 rk_arena_format(&build->arena, "-ffile-prefix-map=%s=.", work)};
    for (size_t i = 0; i < RK_COUNT(flags); i++) {
        rk_array_push(&compiler->command, flags[i]);
    }
}

const char *rk_compile_scripts(rk_script_build *build, const char *work) {
    const char *header = rk_path_join(&build->arena, work, "retick_project.h");
    rk_error err = {0};
    if (!rk_make_folder(work, &err) ||
        !rk_write_file(header, build->project_header.items, build->project_header.count, &err)) {
        rk_report_add(&build->report, &err);
        return NULL;
    }
    rk_compiler compiler = {0};
    const char *library = NULL;
    if (rk_compiler_start(build, work, &compiler) && generate(build, work, &compiler)) {
        const uint64_t shared_key = rk_objects_shared_key(build, &compiler);
        const char *const folders[] = {"-I", build->engine_folder, "-isystem", work};
        for (size_t i = 0; i < RK_COUNT(folders); i++) {
            rk_array_push(&compiler.command, folders[i]);
        }
        if (build->desc->is_release) {
            add_release_flags(build, work, &compiler);
        }
        library = compile_units(build, work, &compiler, shared_key) ? link_library(build, work, &compiler) : NULL;
    }
    rk_compiler_free(&compiler);
    return library;
}
