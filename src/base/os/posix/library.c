#include "base/os/library.h"

#include "base/codes.h"
#include "base/memory.h"
#include <dlfcn.h>
#include <string.h>

rk_library *rk_library_open(const char *path, rk_error *err) {
    rk_arena arena = {0};
    // A name without a slash would be looked for in the system's folders.
    rk_library *library =
        dlopen(strchr(path, '/') ? path : rk_arena_format(&arena, "./%s", path), RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        rk_fail(err, RK_CODE_LIBRARY_NOT_LOADED, (rk_place){path},
                "cannot load this library (%s); supply what it lacks, or build it again", dlerror());
    }
    rk_arena_free(&arena);
    return library;
}

bool rk_library_is_open(const char *path) {
    rk_library *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL | RTLD_NOLOAD);
    rk_library_close(library);
    return library != NULL;
}

const void *rk_library_find(rk_library *library, const char *name) {
    return dlsym(library, name);
}

const char *rk_library_of_engine(void) {
    static const char landmark = 0;
    Dl_info found;
    return dladdr(&landmark, &found) != 0 ? found.dli_fname : NULL;
}

void rk_library_close(rk_library *library) {
    if (library) {
        dlclose(library);
    }
}
