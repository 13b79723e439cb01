#include "base/os/library.h"

#include "base/codes.h"
#include "base/os/windows/wide.h"

rk_library *rk_library_open(const char *path, rk_error *err) {
    rk_arena arena = {0};
    // What it needs comes from its own folder or from the system's, and never from wherever the game was started.
    HMODULE module = LoadLibraryExW(rk_wide_path(&arena, path), NULL,
                                    LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | LOAD_LIBRARY_SEARCH_SYSTEM32);
    if (module == NULL) {
        rk_fail(err, RK_CODE_LIBRARY_NOT_LOADED, (rk_place){path},
                "cannot load this library (%s); install the game again", rk_last_error_words(&arena));
    }
    rk_arena_free(&arena);
    return (rk_library *)module;
}

const void *rk_library_find(rk_library *library, const char *name) {
    const FARPROC found = GetProcAddress((HMODULE)library, name);
    const void *address = NULL;
    memcpy(&address, &found, sizeof address);
    return address;
}

const char *rk_library_of_engine(void) {
    return NULL;
}

// Backends count on never being unloaded, and a game's code is needed until the process ends.
void rk_library_close(rk_library *library) {
    (void)library;
}
