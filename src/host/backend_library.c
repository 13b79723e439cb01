#include "host/backend_library.h"

#include "base/os/file.h"
#include "base/os/path.h"

#define BACKENDS_FROM_PROGRAM "../lib/retick"

static const char *find_backend(rk_arena *arena, const char *file_name) {
    const char *program = rk_path_of_program(arena);
    const char *folder = program != NULL ? rk_path_folder(arena, program) : ".";
    const char *beside = rk_path_join(arena, rk_path_join(arena, folder, BACKENDS_FROM_PROGRAM), file_name);
    // A program that embeds the engine is built in a folder of its own.
    const char *built = rk_path_join(arena, RETICK_BACKEND_FOLDER, file_name);
    return rk_path_kind_of(beside) == RK_PATH_MISSING && rk_path_kind_of(built) == RK_PATH_FILE ? built : beside;
}

const void *rk_backend_load(const char *file_name, const char *symbol, uint32_t format, rk_library **library,
                            rk_error *err) {
    rk_arena arena = {0};
    const char *path = find_backend(&arena, file_name);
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
