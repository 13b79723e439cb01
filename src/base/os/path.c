#include "base/os/path.h"

#include "base/os/process.h"
#include "base/pack.h"
#include <stdlib.h>
#include <string.h>

const char *rk_path_join(rk_arena *arena, const char *folder, const char *name) {
    const bool name_alone = name[0] == '/' || folder[0] == '\0';
    char *path = name_alone ? rk_arena_string(arena, name) : rk_arena_format(arena, "%s/%s", folder, name);
    char *const start = path + (path[0] == '/');
    char *end = start;
    for (const char *part = start; *part; part += *part == '/') {
        const size_t length = strcspn(part, "/");
        if (length > 1 || (length == 1 && *part != '.')) {
            if (end > start) {
                *end++ = '/';
            }
            memmove(end, part, length);
            end += length;
        }
        part += length;
    }
    *end = '\0';
    return *path ? path : ".";
}

const char *rk_path_with_slashes(rk_arena *arena, const char *path) {
    char *copy = rk_arena_string(arena, path);
    for (char *backslash = strchr(copy, '\\'); backslash; backslash = strchr(backslash, '\\')) {
        *backslash = '/';
    }
    return copy;
}

const char *rk_path_collapse(rk_arena *arena, const char *path) {
    const char *tidy = rk_path_join(arena, "", path);
    char *result = rk_arena_format(arena, "%s/", tidy);
    char *end = result + (tidy[0] == '/');
    size_t droppable = 0;
    for (const char *part = tidy + (tidy[0] == '/'); *part; part += *part == '/') {
        const size_t length = strcspn(part, "/");
        const bool goes_up = length == 2 && part[0] == '.' && part[1] == '.';
        if (goes_up && droppable > 0) {
            droppable--;
            do {
                end--;
            } while (end > result && end[-1] != '/');
        } else {
            droppable += !goes_up;
            memcpy(end, part, length);
            end += length;
            *end++ = '/';
        }
        part += length;
    }
    *end = '\0';
    return rk_path_join(arena, "", result);
}

const char *rk_path_folder(rk_arena *arena, const char *path) {
    char *folder = rk_arena_string(arena, path);
    size_t length = strlen(folder);
    while (length > 1 && folder[length - 1] == '/') {
        length--;
    }
    while (length > 0 && folder[length - 1] != '/') {
        length--;
    }
    while (length > 1 && folder[length - 1] == '/') {
        length--;
    }
    folder[length] = '\0';
    return length > 0 ? folder : ".";
}

const char *rk_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static const char *resolve(rk_arena *arena, const char *path) {
    char *resolved = realpath(path, NULL);
    const char *copy = resolved ? rk_arena_string(arena, resolved) : NULL;
    free(resolved);
    return copy;
}

const char *rk_path_absolute(rk_arena *arena, const char *path) {
    // A pack has no links.
    const char *resolved =
        path[0] == '/' && rk_path_is_packed(path) ? rk_path_collapse(arena, path) : resolve(arena, path);
    if (resolved) {
        return resolved;
    }
    const char *working_folder = resolve(arena, ".");
    return rk_path_join(arena, working_folder ? working_folder : "", path);
}

const char *rk_path_of_program(rk_arena *arena) {
    return resolve(arena, "/proc/self/exe");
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
