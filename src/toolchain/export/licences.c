// Gathers the licences of all that an export carries: from the engine, the project, and the system's packages.
#include "toolchain/export/job.h"

#include "base/os/path.h"
#include "base/os/timed_process.h"
#include "host/backend_library.h"

#define LICENCES "licences"
#define COMMON_LICENCES "/usr/share/common-licenses/"

static const char *staged_licence(rk_export_job *job, const char *name) {
    return rk_path_join(&job->arena, rk_export_staged(job, LICENCES), name);
}

/// Debian's copyright files only point to the longer licences.
static bool stage_those_named(rk_export_job *job, const char *text) {
    bool is_staged = true;
    for (const char *at = strstr(text, COMMON_LICENCES); is_staged && at != NULL; at = strstr(at, COMMON_LICENCES)) {
        at += strlen(COMMON_LICENCES);
        size_t length = strspn(at, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-.");
        length -= length > 0 && at[length - 1] == '.';
        const char *from = rk_arena_format(&job->arena, COMMON_LICENCES "%.*s", (int)length, at);
        const char *to = staged_licence(job, rk_arena_format(&job->arena, "common-licenses/%.*s", (int)length, at));
        is_staged = rk_path_kind_of(from) != RK_PATH_FILE || rk_path_kind_of(to) == RK_PATH_FILE ||
                    rk_export_copy(job, from, to);
    }
    return is_staged;
}

static bool stage_licence(rk_export_job *job, const char *file, const char *name) {
    rk_text text = {0};
    rk_error err;
    const bool is_staged = rk_read_file(file, &text, &err) ? rk_export_write(job, staged_licence(job, name), &text) &&
                                                                 stage_those_named(job, rk_text_string(&text))
                                                           : rk_report_add(job->report, &err);
    rk_array_free(&text);
    return is_staged;
}

static bool stage_folder(rk_export_job *job, const char *folder, const char *into) {
    rk_strings names = {0};
    rk_error err;
    bool is_staged = rk_list_files(&job->arena, folder, &names, &err) || rk_report_add(job->report, &err);
    for (size_t i = 0; is_staged && i < names.count; i++) {
        is_staged = stage_licence(job, rk_path_join(&job->arena, folder, names.items[i]),
                                  rk_path_join(&job->arena, into, names.items[i]));
    }
    rk_array_free(&names);
    return is_staged;
}

/// The file with its folder's name before it, since /lib and /usr/lib are one folder under two names.
static const char *ending_of(rk_arena *arena, const char *path) {
    return rk_arena_format(arena, "/%s/%s", rk_path_name(rk_path_folder(arena, path)), rk_path_name(path));
}

/// Takes `command`. What it cannot find is only missing from the answer.
static const char *ask_dpkg(rk_export_job *job, rk_strings *command) {
    rk_text output = {0};
    int status = 0;
    rk_array_push(command, NULL);
    rk_timed_process_run(&(rk_timed_process){command->items, RK_STRINGS("LC_ALL=C")}, &output, &status, NULL);
    const char *answer = rk_arena_format(&job->arena, "\n%s", rk_text_string(&output));
    rk_array_free(&output);
    rk_array_free(command);
    return answer;
}

static const char *list_owners(rk_export_job *job) {
    rk_strings command = {0};
    rk_array_push(&command, "dpkg-query");
    rk_array_push(&command, "--search");
    for (size_t i = 0; i < job->borrowed.count; i++) {
        rk_array_push(&command, rk_arena_format(&job->arena, "*%s", ending_of(&job->arena, job->borrowed.items[i])));
    }
    return ask_dpkg(job, &command);
}

static const char *list_versions(rk_export_job *job) {
    rk_strings command = {0};
    rk_array_push(&command, "dpkg-query");
    rk_array_push(&command, "--show");
    rk_array_push(&command, "--showformat=${Package} ${Version}\\n");
    return ask_dpkg(job, &command);
}

/// `owners` has lines such as "zlib1g:amd64: /lib/x86_64-linux-gnu/libz.so.1". Returns NULL if none is the file's.
static const char *find_package(rk_arena *arena, const char *owners, const char *file) {
    const char *ending = rk_arena_format(arena, "%s\n", ending_of(arena, file));
    for (const char *found = strstr(owners, ending); found != NULL; found = strstr(found + 1, ending)) {
        const char *line = found;
        while (line[-1] != '\n') {
            line--;
        }
        const char *path = strstr(line, ": /");
        const char *owned =
            path != NULL && path < found ? rk_arena_format(arena, "%.*s", (int)strcspn(path + 2, "\n"), path + 2) : "";
        if (owned[0] != '\0' && strcmp(rk_path_absolute(arena, owned), rk_path_absolute(arena, file)) == 0) {
            return rk_arena_format(arena, "%.*s", (int)strcspn(line, ":,"), line);
        }
    }
    return NULL;
}

static bool is_in_project(rk_export_job *job, const char *file) {
    const char *project = rk_path_absolute(&job->arena, job->project->folder);
    return rk_starts_with(rk_path_absolute(&job->arena, file), rk_arena_format(&job->arena, "%s/", project));
}

static bool stage_packages(rk_export_job *job, rk_text *index) {
    rk_arena *arena = &job->arena;
    const char *owners = list_owners(job);
    const char *versions = list_versions(job);
    rk_text unknown = {0};
    bool is_staged = true;
    for (size_t i = 0; is_staged && i < job->borrowed.count; i++) {
        const char *file = job->borrowed.items[i];
        const char *package = find_package(arena, owners, file);
        const char *copyright = package != NULL ? rk_arena_format(arena, "/usr/share/doc/%s/copyright", package) : "";
        const char *line = package != NULL ? strstr(versions, rk_arena_format(arena, "\n%s ", package)) : NULL;
        if (line != NULL && rk_path_kind_of(copyright) == RK_PATH_FILE) {
            is_staged = stage_licence(job, copyright, rk_arena_format(arena, "%s.txt", package));
            rk_text_printf(index, "%s: %.*s\n", rk_path_name(file), (int)strcspn(line + 1, "\n"), line + 1);
        } else if (!is_in_project(job, file)) {
            rk_text_printf(&unknown, "%s%s", unknown.count > 0 ? ", " : "", rk_path_name(file));
        }
    }
    if (unknown.count > 0) {
        rk_report_warning(job->report, RK_CODE_EXPORT_NO_LICENCE, (rk_place){0},
                          "the licences of some files that the export carries were not found; put them in the "
                          "project's folder " LICENCES "/: %s",
                          unknown.items);
    }
    rk_array_free(&unknown);
    return is_staged;
}

bool rk_export_stage_licences(rk_export_job *job) {
    const char *engines = job->windows_engine != NULL ? rk_path_join(&job->arena, job->windows_engine, LICENCES)
                                                      : rk_engine_file(&job->arena, LICENCES);
    rk_text index = {0};
    rk_text_append(&index, "This game is made with Retick " RK_VERSION
                           ", whose licences, and those of its libraries, are in engine/.\n"
                           "It carries these files unchanged. After each stand the package that it came from, whose\n"
                           "licence is in the file of that name here, and the version.\n\n");
    const bool is_staged = stage_folder(job, engines, "engine") &&
                           stage_folder(job, rk_path_join(&job->arena, job->project->folder, LICENCES), "game") &&
                           stage_packages(job, &index) &&
                           rk_export_write(job, staged_licence(job, "README.txt"), &index);
    rk_array_free(&index);
    return is_staged;
}
