#pragma once
#include "gen/codes.h"
#include "gen/constants.h"
#include "gen/outcome.h"
#include "toolchain/scripts.h"

/// Inside a cache folder: holds a folder for each build under way.
#define RK_WORK_FOLDER ".retick-work"

/// One build of a project's scripts, or of a plugin. `arena` owns the strings. Folders are absolute.
typedef struct rk_script_build {
    rk_arena arena;
    const rk_scripts_desc *desc;
    const char *module;
    const char *project, *scripts_folder;
    const char *engine_folder, *generator;
    uint64_t engine_hash;
    const char *cache;          ///< The folder that it compiles in, once it does.
    rk_strings files;           ///< Every script and header, relative to the project.
    rk_strings sources;         ///< Those among them that are compiled.
    rk_strings include_folders; ///< Ends with the desc's `borrowed_folders`.
    rk_strings libraries;       ///< For each of the desc's, a file's absolute path or a -l flag.
    rk_project_constants constants;
    rk_text project_header;

    rk_outcome outcome; ///< Its paths are relative to the project, unless they lie outside.
    rk_report report;   ///< Adds to `outcome`.
} rk_script_build;

// inputs.c

/// Fills `scripts_folder` and the lists of files, folders and libraries.
bool rk_list_inputs(rk_script_build *build);
/// Folds those lists, and the contents of their files, into `hash`.
bool rk_hash_inputs(rk_script_build *build, uint64_t *hash);
/// Where an entry is written, as `outcome` names files.
rk_place rk_entry_place(rk_script_build *build, const rk_code_entry *entry);
/// Whether `path` lies in the editor part of `plugin`, which may be NULL.
bool rk_is_editor_part(rk_arena *arena, const rk_plugin_manifest *plugin, const char *path);

// engine.c

/// Where to look for the engine.
typedef struct rk_engine_places {
    const char *program_folder;
    const char *include_folder, *generator; ///< For when the program has none of its own near it.
} rk_engine_places;

rk_engine_places rk_usual_engine_places(rk_arena *arena);
/// Fills `engine_folder` and `generator`.
bool rk_find_engine(rk_script_build *build, rk_engine_places places);
/// Folds the generator and the engine's headers into `hash`.
bool rk_hash_engine(rk_script_build *build, uint64_t *hash);

// cache.c

/// Folds a file's bytes into `hash`. A relative `path` starts at the project.
bool rk_hash_file(rk_script_build *build, const char *path, uint64_t *hash, rk_error *err);
/// Returns the library that `folder` holds for `key`, and fills `outcome`. NULL if it has none that is whole and up to
/// date.
const char *rk_cache_find(rk_script_build *build, const char *folder, uint64_t key);
/// Moves `library` into the cache and returns its new path, or NULL. It can be found again only if `is_reusable`.
const char *rk_cache_store(rk_script_build *build, const char *folder, uint64_t key, const char *library,
                           bool is_reusable);
/// Removes old entries and what killed builds left. The caller holds the folder's lock.
void rk_cache_prune(rk_script_build *build, const char *folder);

// compiler.c

typedef struct rk_compiler {
    rk_strings command;      ///< The program, and every flag that compiling and linking share.
    rk_strings preprocessor; ///< The flags from CFLAGS that change what the generator reads.
} rk_compiler;

/// Folds all that decides the compiler's command into `hash`, without running it.
uint64_t rk_hash_compiler(uint64_t hash);
/// Appends the words of $CC.
void rk_compiler_add_program(rk_script_build *build, rk_compiler *compiler);
/// Asks $CC what it is. `work` is a scratch folder.
bool rk_compiler_start(rk_script_build *build, const char *work, rk_compiler *compiler);
void rk_compiler_free(rk_compiler *compiler);

// objects.c

/// Covers what every source of a build depends on. Call it once the generator has run.
uint64_t rk_objects_shared_key(rk_script_build *build, const rk_compiler *compiler);
/// Covers all that the object of one generated file depends on.
uint64_t rk_object_key(rk_script_build *build, const char *unit_file, uint64_t shared_key);
/// Writes the object of that key to `object`, and appends what the compiler said of it. False if there is none.
bool rk_object_find(rk_script_build *build, uint64_t key, const char *object, rk_text *output);
/// A failure only costs time later, so it is not reported.
void rk_object_store(rk_script_build *build, uint64_t key, const char *object, const rk_text *output);
void rk_objects_keep_only(rk_script_build *build, const uint64_t *keys, size_t count);

// compile.c

/// Generates, compiles and links in the empty folder `work`. Returns the library, or NULL.
const char *rk_compile_scripts(rk_script_build *build, const char *work);

// messages.c

/// Reports what a compiler or linker printed. What it blames on no script goes to `source`, which may be NULL.
void rk_report_compiler_output(rk_script_build *build, const char *source, const char *output, int status);

// editor.c

/// Keeps what clangd needs up to date in `folder`. A failure only costs completion, so it is not reported.
void rk_update_editor_support(rk_script_build *build, const char *folder);
