// Stages the player, the game's code and the backends, with every library that they need and a player's machine may
// lack.
#include "toolchain/export/job.h"

#include "base/hash.h"
#include "base/os/path.h"
#include "host/backend_library.h"

/// Starts of names. These belong to the system's loader, or must be the ones that its drivers were built with.
static const char *const of_every_system[] = {
    "ld-linux",      "libc.so",      "libm.so",     "libmvec.so",   "libdl.so", "librt.so",
    "libpthread.so", "libresolv.so", "libgcc_s.so", "libstdc++.so", NULL};
/// These talk to a desktop's display and sound servers, and read its own files.
static const char *const of_a_desktop[] = {"libX11",    "libxcb",     "libwayland-", "libxkbcommon", "libdrm",
                                           "libgbm",    "libGL",      "libEGL",      "libOpenGL",    "libvulkan",
                                           "libasound", "libpulse",   "libpipewire", "libjack",      "libdbus-",
                                           "libudev",   "libsystemd", NULL};
/// Only a server under Agones loads it, and its image gets it with the distribution's own updates to TLS.
static const char *const of_a_fleet[] = {"libcurl", NULL};

typedef struct known_library {
    const char *name; ///< By which a file asks for it.
    const char *path;
} known_library;

typedef struct gatherer {
    rk_export_job *job;
    RK_ARRAY(known_library) known;
    rk_map staged;
} gatherer;

static bool starts_with_any(const char *name, const char *const *starts) {
    while (*starts != NULL && !rk_starts_with(name, *starts)) {
        starts++;
    }
    return *starts != NULL;
}

static void learn(gatherer *g, const char *name, const char *path) {
    rk_array_push(&g->known, (known_library){name, path});
}

/// The first that was learnt, or NULL.
static const char *find_known(const gatherer *g, const char *name) {
    for (size_t i = 0; i < g->known.count; i++) {
        if (strcmp(g->known.items[i].name, name) == 0) {
            return g->known.items[i].path;
        }
    }
    return NULL;
}

/// Asks the system's loader where it would find all that `file` needs.
static bool learn_from_loader(gatherer *g, const char *file) {
    static const char arrow[] = " => ";
    char *output = rk_export_run_tool(g->job, RK_STRINGS("ldd", file));
    for (char *line = NULL; output != NULL && (line = rk_export_next_line(&output)) != NULL;) {
        char *path = strstr(line, arrow);
        char *address = strrchr(line, '(');
        if (path != NULL && address != NULL && address > path + strlen(arrow)) {
            *path = '\0';
            address[-1] = '\0';
            learn(g, line, path + strlen(arrow));
        }
    }
    return output != NULL;
}

/// The loader knows nothing of the libraries that game.json names by their paths.
static bool learn_own_library(gatherer *g, const char *file) {
    rk_strings names = {0};
    const bool is_read = rk_export_read_tags(g->job, "objdump", file, "SONAME", &names);
    learn(g, names.count > 0 ? names.items[0] : rk_path_name(file), file);
    rk_array_free(&names);
    return is_read && learn_from_loader(g, file);
}

const char *rk_export_staged_library(rk_export_job *job, const char *name) {
    return rk_path_join(&job->arena, rk_export_staged(job, RK_GAME_LIBRARY_FOLDER), name);
}

static bool stage_needs(gatherer *g, const char *file);

static bool stage_need(gatherer *g, const char *needer, const char *name) {
    rk_export_job *job = g->job;
    if (starts_with_any(name, of_every_system) ||
        starts_with_any(name, job->desc->is_server ? of_a_fleet : of_a_desktop) ||
        rk_map_get(&g->staged, rk_hash_name(name), NULL)) {
        return true;
    }
    const char *path = find_known(g, name);
    if (strchr(name, '/') != NULL || path == NULL) {
        return rk_report_error(job->report, RK_CODE_EXPORT_LIBRARY, (rk_place){needer}, "this needs '%s', which %s",
                               name,
                               strchr(name, '/') != NULL ? "is a path on this machine; link that by its name instead"
                                                         : "is not on this machine; install it");
    }
    rk_map_put(&g->staged, rk_hash_name(name), 0);
    rk_array_push(&job->borrowed, path);
    return rk_export_copy(job, path, rk_export_staged_library(job, name)) && stage_needs(g, path);
}

static bool stage_needs(gatherer *g, const char *file) {
    rk_strings names = {0};
    bool is_staged = rk_export_read_tags(g->job, "objdump", file, "NEEDED", &names);
    for (size_t i = 0; is_staged && i < names.count; i++) {
        is_staged = stage_need(g, file, names.items[i]);
    }
    rk_array_free(&names);
    return is_staged;
}

static bool stage_stripped(gatherer *g, const char *file, const char *to) {
    return rk_export_run_tool(g->job, RK_STRINGS("strip", "-o", to, file)) != NULL && learn_from_loader(g, file) &&
           stage_needs(g, file);
}

static bool stage_engine_file(gatherer *g, const char *name, const char *to) {
    const char *file = rk_engine_file(&g->job->arena, name);
    return rk_path_kind_of(file) == RK_PATH_FILE
               ? stage_stripped(g, rk_path_absolute(&g->job->arena, file), to)
               : rk_report_error(g->job->report, RK_CODE_EXPORT_ENGINE_INCOMPLETE, (rk_place){file},
                                 "this export needs a part that this Retick lacks; install or build Retick with it");
}

/// One that a build of Retick may leave out is left out of its exports too, unless the export `must_have` it.
static bool stage_backend(gatherer *g, const char *backend, bool must_have) {
    const char *name = rk_arena_format(&g->job->arena, "librk_backend_%s.so", backend);
    return (!must_have && rk_path_kind_of(rk_engine_file(&g->job->arena, name)) == RK_PATH_MISSING) ||
           stage_engine_file(g, name, rk_export_staged_library(g->job, name));
}

bool rk_export_may_have_sounds(const rk_export_job *job) {
    const rk_catalog *catalog = &job->project->catalog;
    bool may = job->project->exported_folders.count > 0;
    for (size_t i = 0; i < catalog->assets.count; i++) {
        const rk_asset *asset = &catalog->assets.items[i];
        may |= rk_asset_has_kind(asset, "sound") && rk_map_get(&job->taken, asset->id, NULL);
    }
    return may;
}

static bool stage_backends(gatherer *g) {
    if (g->job->desc->is_server) {
        return stage_backend(g, "enet", true) && stage_backend(g, "curl", false) && stage_backend(g, "libevent", false);
    }
    return stage_backend(g, "sdl", true) && stage_backend(g, "vulkan", false) && stage_backend(g, "enet", false) &&
           (!rk_export_may_have_sounds(g->job) ||
            (stage_backend(g, "openal", true) && stage_backend(g, "sndfile", true)));
}

/// Those of <retick/test.h> are in `retick` alone, so the code has loaded here and would not in the export.
static bool check_calls(rk_export_job *job, const char *library) {
    const char *symbols = rk_export_run_tool(job, RK_STRINGS("objdump", "-T", library));
    return symbols != NULL &&
           (strstr(symbols, " rk_test_add_\n") == NULL ||
            rk_report_error(job->report, RK_CODE_EXPORT_HAS_TESTS, (rk_place){job->project->folder},
                            "the game's own code has an RK_TEST, which an export cannot load; move that into tests/"));
}

const char *const *rk_export_name_code(rk_export_job *job, const rk_built_scripts *builds, const char *ending) {
    rk_shipment *shipment = &job->shipment;
    const uint32_t count = (uint32_t)job->code.plugins.count;
    const char **names = RK_ARENA_NEW(&job->arena, const char *, count + 1);
    shipment->plugin_count = count;
    shipment->plugins = RK_ARENA_NEW(&job->arena, rk_shipped_plugin, count);
    for (uint32_t i = 0; i < count; i++) {
        const rk_loaded_plugin *plugin = &job->code.plugins.items[i];
        names[i] = builds[i].library != NULL
                       ? rk_arena_format(&job->arena, RK_SHIPPED_PLUGIN "%s.%s", plugin->id, ending)
                       : "";
        shipment->plugins[i] = (rk_shipped_plugin){*plugin, names[i]};
    }
    names[count] = builds[count].library != NULL ? rk_arena_format(&job->arena, RK_SHIPPED_SCRIPTS "%s", ending) : "";
    shipment->scripts = names[count];
    return names;
}

static bool stage_code(gatherer *g, const rk_built_scripts *built, const char *name) {
    bool is_staged = check_calls(g->job, built->library);
    for (const char *const *needed = built->needed; is_staged && needed != NULL && *needed != NULL; needed++) {
        is_staged = learn_own_library(g, *needed);
    }
    return is_staged && stage_stripped(g, built->library, rk_export_staged_library(g->job, name));
}

static bool stage_all_code(gatherer *g, const rk_built_scripts *builds) {
    const char *const *names = rk_export_name_code(g->job, builds, "so");
    bool is_staged = true;
    for (size_t i = 0; is_staged && i <= g->job->code.plugins.count; i++) {
        is_staged = builds[i].library == NULL || stage_code(g, &builds[i], names[i]);
    }
    return is_staged;
}

bool rk_export_stage_programs(rk_export_job *job, const rk_built_scripts *builds) {
    gatherer g = {job};
    const char *program = rk_path_join(&job->arena, job->staging, job->program_name);
    rk_error err;
    rk_array_push(&job->top_files, job->program_name);
    const bool is_staged = stage_engine_file(&g, "retick-player", program) &&
                           (rk_make_executable(program, &err) || rk_report_add(job->report, &err)) &&
                           stage_backends(&g) && stage_all_code(&g, builds);
    rk_array_free(&g.known);
    rk_map_free(&g.staged);
    return is_staged;
}
