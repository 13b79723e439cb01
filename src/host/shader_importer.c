#include "host/shader_importer.h"

#include "assets/manager.h"
#include "base/hash.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "base/os/random.h"
#include "base/pack.h"
#include "render/codes.h"
#include "render/shader.h"
#include <inttypes.h>

enum { LONGEST_SOURCE = 1 << 20 };

/// The engine's part of every such shader, as the bytes of its GLSL.
static const char preamble[] = {
#include "shader_preamble.inc"
    0};

/// What glslc calls the project's part. A path could not be quoted in a `#line`.
#define SOURCE_NAME "shader"

/// Returns where in `line` glslc's message starts, or NULL if it has none.
static const char *read_message(const char *line, rk_error *problem) {
    const char *error = strstr(line, "error: ");
    const char *warning = strstr(line, "warning: ");
    if (error == NULL && warning == NULL) {
        return NULL;
    }
    const bool is_error = warning == NULL || (error != NULL && error < warning);
    problem->severity = is_error ? RK_SEVERITY_ERROR : RK_SEVERITY_WARNING;
    if (rk_starts_with(line, SOURCE_NAME ":")) {
        problem->line = (uint32_t)strtoul(line + strlen(SOURCE_NAME ":"), NULL, 10);
    }
    const char *message = strchr(is_error ? error : warning, ' ') + 1;
    // The token at fault comes first, even when there is none.
    message += rk_starts_with(message, "'' :") ? strlen("'' :") : 0;
    return message + strspn(message, " ");
}

static void report_output(const rk_import *import, rk_text *output) {
    for (size_t start = 0, length = 0; start < output->count; start += length + 1) {
        char *line = output->items + start;
        length = strcspn(line, "\n");
        line[length] = '\0';
        rk_error found = {0};
        const char *message = read_message(line, &found);
        if (message == NULL || rk_starts_with(message, "compilation terminated")) {
            continue;
        }
        rk_error problem;
        const rk_place place = {import->file, found.line};
        if (strstr(message, "No function definition") != NULL) {
            rk_fail(&problem, RK_CODE_SHADER_INTERFACE, place,
                    "a function is declared but not defined; every shader needs `vec4 shade(vec4 color)`");
        } else if (rk_starts_with(message, "'main' :") || rk_starts_with(message, "#version") ||
                   rk_starts_with(message, "'#version'")) {
            rk_fail(&problem, RK_CODE_SHADER_INTERFACE, place,
                    "Retick supplies #version and main; leave them out, and write `vec4 shade(vec4 color)`");
        } else {
            rk_fail(&problem, RK_CODE_SHADER_REFUSED, place, "%s; correct the shader", message);
        }
        problem.severity = found.severity;
        rk_report_add(import->report, &problem);
    }
}

typedef struct shader_needs {
    uint32_t connections;      ///< Variables that the pipeline has to supply.
    bool has_optional_feature; ///< Such as doubles.
} shader_needs;

/// A driver may crash on a shader that needs what it is not given.
static shader_needs needs_of(const rk_text *spirv) {
    enum { HEADER_WORDS = 5, OP_CAPABILITY = 17, OP_DECORATE = 71, LOCATION = 30, BINDING = 33 };
    enum { SHADER = 1, IMAGE_QUERY = 50, DERIVATIVE_CONTROL = 51 };
    const uint32_t *words = (const uint32_t *)spirv->items;
    shader_needs needs = {0};
    for (size_t at = HEADER_WORDS; at + 2 < spirv->count / 4 && words[at] >> 16 != 0; at += words[at] >> 16) {
        const uint32_t operation = words[at] & 0xffff;
        const uint32_t first = words[at + 1];
        needs.connections += operation == OP_DECORATE && (words[at + 2] == LOCATION || words[at + 2] == BINDING);
        needs.has_optional_feature |=
            operation == OP_CAPABILITY && first != SHADER && first != IMAGE_QUERY && first != DERIVATIVE_CONTROL;
    }
    return needs;
}

static uint32_t count_declared(const char *glsl) {
    uint32_t count = 0;
    for (const char *at = strstr(glsl, "layout("); at != NULL; at = strstr(at + 1, "layout(")) {
        count += rk_starts_with(at, "layout(location") || rk_starts_with(at, "layout(set");
    }
    return count;
}

static bool check_needs(const rk_import *import, shader_needs needs) {
    const rk_place place = {import->file};
    if (needs.connections != count_declared(preamble)) {
        return rk_report_error(import->report, RK_CODE_SHADER_INTERFACE, place,
                               "a shader cannot have inputs, outputs or uniforms of its own; use rk_parameter");
    }
    return !needs.has_optional_feature ||
           rk_report_error(import->report, RK_CODE_SHADER_INTERFACE, place,
                           "the shader uses what not every card has, such as doubles; keep to floats and ints");
}

static bool run_compiler(const rk_import *import, const char *input, const char *output) {
    // Without -O, which would drop unused variables and so spoil their count. Drivers optimise for themselves.
    const char *const arguments[] = {"glslc", "-fshader-stage=frag", input, "-o", output, NULL};
    const uint32_t errors_before = import->report->error_count;
    rk_text messages = {0};
    int status = 0;
    if (!rk_process_run(arguments, &messages, &status, NULL)) {
        return rk_report_error(import->report, RK_CODE_SHADER_NO_COMPILER, (rk_place){import->file},
                               "shaders are compiled by glslc, which cannot be started; install it");
    }
    report_output(import, &messages);
    rk_array_free(&messages);
    if (status != 0 && import->report->error_count == errors_before) {
        rk_report_error(import->report, RK_CODE_SHADER_REFUSED, (rk_place){import->file},
                        "glslc ended with status %d and gave no reason; simplify the shader", status);
    }
    return status == 0;
}

static bool compile(const rk_import *import, rk_arena *arena, const char *glsl, const char *folder, rk_text *spirv) {
    // Other threads and programs may be compiling the same text.
    const char *input = rk_arena_format(arena, "%s/%016" PRIx64 ".tmp", folder, rk_random_bits());
    const char *output = rk_arena_format(arena, "%s.spv", input);
    rk_error err = {0};
    const bool is_compiled = rk_write_file(input, glsl, strlen(glsl), &err) && run_compiler(import, input, output) &&
                             rk_read_file(output, spirv, &err);
    if (err.code != 0) {
        rk_report_add(import->report, &err);
    }
    rk_remove_tree(input, NULL);
    rk_remove_tree(output, NULL);
    return is_compiled && check_needs(import, needs_of(spirv));
}

/// In the project, or the user's cache where that is read-only. Returns NULL if neither can be written.
static const char *cache_folder(const rk_import *import, rk_arena *arena) {
    const char *project = rk_path_folder(arena, rk_path_absolute(arena, rk_import_catalog(import)->folder));
    const char *const homes[] = {rk_path_join(arena, project, ".retick"), rk_path_of_user_cache(arena)};
    for (size_t i = 0; i < RK_COUNT(homes) && homes[i] != NULL; i++) {
        const char *folder = rk_path_join(arena, homes[i], "shaders");
        if (rk_make_folder(folder, NULL) && rk_folder_is_writable(folder)) {
            return folder;
        }
    }
    return NULL;
}

// A cached file is SPIR-V and then its hash, since a driver trusts whatever it is given.

static bool read_cached(const char *path, rk_text *spirv) {
    uint64_t hash = 0;
    if (!rk_read_file(path, spirv, NULL) || spirv->count <= sizeof hash) {
        return false;
    }
    spirv->count -= sizeof hash;
    memcpy(&hash, spirv->items + spirv->count, sizeof hash);
    return hash == rk_hash_bytes(spirv->items, spirv->count);
}

static void write_cached(const char *path, rk_text *spirv) {
    const uint64_t hash = rk_hash_bytes(spirv->items, spirv->count);
    rk_text_append_bytes(spirv, &hash, sizeof hash);
    rk_write_file(path, spirv->items, spirv->count, NULL);
    spirv->count -= sizeof hash;
}

static bool find_or_compile(const rk_import *import, rk_arena *arena, const char *source, rk_text *spirv) {
    const char *glsl = rk_arena_format(arena, "#version 450\n%s#line 1 \"" SOURCE_NAME "\"\n%s\n", preamble, source);
    const char *folder = cache_folder(import, arena);
    if (folder == NULL) {
        return rk_report_error(import->report, RK_CODE_SHADER_NO_COMPILER, (rk_place){import->file},
                               "neither .retick nor the user's cache folder can be written; make one of them writable");
    }
    const char *path = rk_arena_format(arena, "%s/%016" PRIx64 ".spv", folder, rk_hash_bytes(glsl, strlen(glsl)));
    if (read_cached(path, spirv)) {
        return true;
    }
    const bool is_compiled = compile(import, arena, glsl, folder, spirv);
    if (is_compiled) {
        write_cached(path, spirv);
    }
    return is_compiled;
}

/// An included file would be missed by the cache and by reloading. Returns its line, or 0.
static uint32_t find_include(const char *source) {
    uint32_t number = 1;
    for (const char *line = source; line != NULL; line = strchr(line, '\n'), line += line != NULL, number++) {
        const char *start = line + strspn(line, " \t");
        if (*start == '#' && rk_starts_with(start + 1 + strspn(start + 1, " \t"), "include")) {
            return number;
        }
    }
    return 0;
}

static bool check_source(const rk_import *import, const char *source, size_t size) {
    if (size > LONGEST_SOURCE || strlen(source) != size) {
        return rk_report_error(import->report, RK_CODE_SHADER_REFUSED, (rk_place){import->file},
                               "a shader is GLSL text of at most 1 MiB, and this is not; save the source instead");
    }
    const uint32_t line = find_include(source);
    return line == 0 || rk_report_error(import->report, RK_CODE_SHADER_INTERFACE, (rk_place){import->file, line},
                                        "a shader cannot include other files; put their text here");
}

/// An export holds what each of its assets' shaders was compiled to.
static bool read_exported(const rk_import *import, rk_text *spirv) {
    static const char magic[] = "\x03\x02\x23\x07";
    return rk_path_is_packed(import->file) && rk_read_file(import->file, spirv, NULL) &&
           rk_starts_with(rk_text_string(spirv), magic);
}

static bool read_source(rk_import *import, rk_text *spirv) {
    size_t size = 0;
    const char *source = rk_import_read(import, true, &size);
    rk_arena arena = {0};
    const bool is_compiled =
        source != NULL && check_source(import, source, size) && find_or_compile(import, &arena, source, spirv);
    rk_arena_free(&arena);
    return is_compiled;
}

static void *import_shader(rk_import *import, void *user) {
    (void)user;
    rk_text spirv = {0};
    rk_shader *shader = NULL;
    if (read_exported(import, &spirv) || read_source(import, &spirv)) {
        shader = rk_import_alloc(import, 1, sizeof *shader);
        *shader = (rk_shader){rk_hash_bytes(spirv.items, spirv.count) | 1, spirv.count,
                              memcpy(rk_import_alloc(import, 1, spirv.count), rk_text_string(&spirv), spirv.count)};
    }
    rk_array_free(&spirv);
    return shader;
}

const rk_importer rk_shader_importer = {
    .name = "shader",
    .extensions = (const char *const[]){".frag", NULL},
    .import = import_shader,
};
