#include "host/backend_library.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/pack.h"

/// `file` is in the `bin` or the `lib` of an install. Returns NULL unless it is a whole path.
static const char *find_beside(rk_arena *arena, const char *file, const char *name) {
    return file != NULL && rk_path_is_absolute(file)
               ? rk_arena_format(arena, "%s/../lib/retick/%s", rk_path_folder(arena, file), name)
               : NULL;
}

const char *rk_engine_file(rk_arena *arena, const char *name) {
    const char *exported = rk_path_of_game_data(arena, RK_GAME_LIBRARY_FOLDER);
    if (rk_path_kind_of(exported) == RK_PATH_FOLDER) {
        return rk_path_join(arena, exported, name);
    }
    const char *beside_program = find_beside(arena, rk_path_of_program(arena), name);
    // A program that embeds the engine lies elsewhere than the installed library, or than the engine's build folder.
    const char *const places[] = {beside_program, find_beside(arena, rk_library_of_engine(), name),
                                  rk_path_join(arena, RETICK_BACKEND_FOLDER, name)};
    for (size_t i = 0; i < RK_COUNT(places); i++) {
        if (places[i] != NULL && rk_path_kind_of(places[i]) != RK_PATH_MISSING) {
            return places[i];
        }
    }
    return beside_program != NULL ? beside_program : places[RK_COUNT(places) - 1];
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
