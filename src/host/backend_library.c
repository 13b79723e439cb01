#include "host/backend_library.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/pack.h"

#define BACKENDS_FROM_PROGRAM "../lib/retick"

const char *rk_engine_file(rk_arena *arena, const char *name) {
    const char *exported = rk_path_of_game_data(arena, RK_GAME_LIBRARY_FOLDER);
    if (rk_path_kind_of(exported) == RK_PATH_FOLDER) {
        return rk_path_join(arena, exported, name);
    }
    const char *program = rk_path_of_program(arena);
    const char *folder = program != NULL ? rk_path_folder(arena, program) : ".";
    const char *beside = rk_path_join(arena, rk_path_join(arena, folder, BACKENDS_FROM_PROGRAM), name);
    // A program that embeds the engine is built in a folder of its own.
    const char *built = rk_path_join(arena, RETICK_BACKEND_FOLDER, name);
    return rk_path_kind_of(beside) == RK_PATH_MISSING && rk_path_kind_of(built) != RK_PATH_MISSING ? built : beside;
}

const void *rk_backend_load(const char *file_name, const char *symbol, uint32_t format, rk_library **library,
                            rk_error *err) {
    rk_arena arena = {0};
    const char *path = rk_engine_file(&arena, file_name);
    *library = rk_library_open(path, err);
    const uint32_t *table = *library != NULL ? rk_library_find(*library, symbol) : NULL;
    if (*library == NULL) {
        err->message[strcspn(err->message, ";")] = '\0';
    } else if (table == NULL || *table != format) {
        rk_fail(err, 0, (rk_place){path}, "it belongs to another version of Retick");
        table = NULL;
    }
    rk_arena_free(&arena);
    return table;
}

const void *rk_backend_load_for_good(const char *file_name, const char *symbol, uint32_t format, rk_error *err) {
    rk_library *library = NULL;
    const void *table = rk_backend_load(file_name, symbol, format, &library, err);
    rk_library_close(library);
    return table;
}
