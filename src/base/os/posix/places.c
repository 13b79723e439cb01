#include "base/os/path.h"

#include "base/os/native.h"
#include "base/os/process.h"

const char *rk_path_of_program(rk_arena *arena) {
    return rk_native_resolve(arena, "/proc/self/exe");
}

static const char *user_folder(rk_arena *arena, const char *variable, const char *under_home) {
    const char *chosen = rk_environment(variable);
    if (chosen && chosen[0] == '/') {
        return rk_path_join(arena, chosen, "retick");
    }
    const char *home = rk_environment("HOME");
    return home ? rk_path_join(arena, home, under_home) : NULL;
}

const char *rk_path_of_user_cache(rk_arena *arena) {
    return user_folder(arena, "XDG_CACHE_HOME", ".cache/retick");
}

const char *rk_path_of_user_data(rk_arena *arena) {
    return user_folder(arena, "XDG_DATA_HOME", ".local/share/retick");
}

const char *rk_path_of_user_config(rk_arena *arena) {
    return user_folder(arena, "XDG_CONFIG_HOME", ".config/retick");
}
