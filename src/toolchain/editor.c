#include "base/os/path.h"
#include "toolchain/build.h"
#include "toolchain/scripts.h"

static void write_if_changed(const char *path, const char *text) {
    rk_text old = {0};
    if (!rk_read_file(path, &old, NULL) || strcmp(rk_text_string(&old), text) != 0) {
        rk_write_file(path, text, strlen(text), NULL);
    }
    rk_array_free(&old);
}

static void append_command(rk_script_build *build, rk_text *json, const char *folder, const char *file) {
    // Reading scripts as the generator does needs no generated defaults, so a type works as soon as it is typed.
    const char *const words[] = {"cc",
                                 "-xc",
                                 "-std=gnu11",
                                 "-DRK_GENERATOR",
                                 "-fsigned-char",
                                 "-Wall",
                                 "-Wno-missing-braces",
                                 "-Wno-unused-function",
                                 "-Wno-pragma-once-outside-header",
                                 "-I",
                                 build->engine_folder,
                                 "-I",
                                 folder,
                                 "-iquote",
                                 build->scripts_folder,
                                 "-c",
                                 file};
    rk_text_append(json, json->count > 0 ? ",\n" : "");
    rk_text_append(json, "  {\"directory\": ");
    rk_text_append_json_string(json, build->project);
    rk_text_append(json, ", \"file\": ");
    rk_text_append_json_string(json, file);
    rk_text_append(json, ", \"arguments\": [");
    for (size_t i = 0; i < RK_COUNT(words); i++) {
        rk_text_append(json, i > 0 ? ", " : "");
        rk_text_append_json_string(json, words[i]);
    }
    for (size_t i = 0; i < build->include_folders.count; i++) {
        rk_text_append(json, ", \"-I\", ");
        rk_text_append_json_string(json, build->include_folders.items[i]);
    }
    rk_text_append(json, "]}");
}

void rk_update_editor_support(rk_script_build *build, const char *folder) {
    rk_arena *arena = &build->arena;
    rk_text own = {0};
    rk_text *commands = build->desc->editor_commands ? build->desc->editor_commands : &own;
    for (size_t i = 0; i < build->files.count; i++) {
        append_command(build, commands, folder, rk_path_join(arena, build->project, build->files.items[i]));
    }
    if (commands == &own) {
        rk_scripts_write_editor_commands(build->project, commands);
    }
    write_if_changed(rk_path_join(arena, folder, "retick_project.h"), rk_text_string(&build->project_header));
    write_if_changed(rk_path_join(arena, folder, ".gitignore"), "*\n");
    rk_array_free(&own);
}

void rk_scripts_write_editor_commands(const char *project_folder, const rk_text *commands) {
    rk_arena arena = {0};
    if (commands->count > 0) {
        write_if_changed(rk_path_join(&arena, project_folder, ".retick/compile_commands.json"),
                         rk_arena_format(&arena, "[\n%s\n]\n", rk_text_string(commands)));
    }
    rk_arena_free(&arena);
}

static bool write_if_missing(const char *path, const char *text, rk_error *err) {
    return rk_path_kind_of(path) != RK_PATH_MISSING || rk_write_file(path, text, strlen(text), err);
}

bool rk_scripts_write_editor_files(const char *project_folder, rk_error *err) {
    rk_arena arena = {0};
    const bool is_written =
        write_if_missing(rk_path_join(&arena, project_folder, ".clangd"),
                         "CompileFlags:\n  CompilationDatabase: .retick\n", err) &&
        write_if_missing(rk_path_join(&arena, project_folder, ".gitignore"), ".retick/\n/export/\n", err);
    rk_arena_free(&arena);
    return is_written;
}
