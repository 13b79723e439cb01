#include "base/os/path.h"

#include "base/os/windows/wide.h"
#include <shlobj.h>

enum { LONGEST_PATH = 32768 };

const char *rk_path_of_program(rk_arena *arena) {
    wchar_t *path = RK_NEW(wchar_t, LONGEST_PATH);
    const char *narrow = GetModuleFileNameW(NULL, path, LONGEST_PATH) > 0 ? rk_narrow_path(arena, path) : NULL;
    free(path);
    return narrow;
}

static const char *user_folder(rk_arena *arena, const KNOWNFOLDERID *id, const char *inside) {
    wchar_t *folder = NULL;
    const bool is_known = SUCCEEDED(SHGetKnownFolderPath(id, 0, NULL, &folder));
    const char *path = is_known ? rk_path_join(arena, rk_narrow_path(arena, folder), inside) : NULL;
    CoTaskMemFree(folder);
    return path;
}

const char *rk_path_of_user_cache(rk_arena *arena) {
    return user_folder(arena, &FOLDERID_LocalAppData, "retick");
}

const char *rk_path_of_user_data(rk_arena *arena) {
    return user_folder(arena, &FOLDERID_RoamingAppData, "retick/data");
}

const char *rk_path_of_user_config(rk_arena *arena) {
    return user_folder(arena, &FOLDERID_RoamingAppData, "retick/config");
}
