#include "base/os/path.h"

#include "base/os/native.h"
#include "base/pack.h"
#include "base/text.h"
#include <stdlib.h>
#include <string.h>

bool rk_path_is_absolute(const char *path) {
    return rk_native_root_length(path) > 0;
}

const char *rk_path_join(rk_arena *arena, const char *folder, const char *name) {
    const bool name_alone = rk_path_is_absolute(name) || folder[0] == '\0';
    char *path = name_alone ? rk_arena_string(arena, name)
                            : rk_arena_format(arena, "%s%s%s", folder, strcmp(folder, "/") != 0 ? "/" : "", name);
    rk_native_mend_slashes(path);
    char *const start = path + rk_native_root_length(path);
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
    char *end = result + rk_native_root_length(tidy);
    size_t droppable = 0;
    for (const char *part = tidy + rk_native_root_length(tidy); *part; part += *part == '/') {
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
    rk_native_mend_slashes(folder);
    const size_t root = rk_native_root_length(folder);
    size_t length = strlen(folder);
    while (length > root && folder[length - 1] == '/') {
        length--;
    }
    while (length > root && folder[length - 1] != '/') {
        length--;
    }
    while (length > root && folder[length - 1] == '/') {
        length--;
    }
    folder[length] = '\0';
    return length > 0 ? folder : ".";
}

const char *rk_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool rk_name_is_reserved(rk_arena *arena, const char *name) {
    static const char *const plain[] = {"con", "prn", "aux", "nul", NULL};
    static const char *const numbered[] = {"com", "lpt", NULL};
    size_t length = strcspn(name, ".");
    while (length > 0 && name[length - 1] == ' ') {
        length--;
    }
    const bool is_numbered = length == strlen("com1") && rk_ascii_is_digit(name[length - 1]);
    const char *stem = rk_arena_format(arena, "%.*s", (int)length - is_numbered, name);
    bool is_reserved = false;
    for (const char *const *word = is_numbered ? numbered : plain; *word != NULL; word++) {
        is_reserved |= rk_equal_ignoring_case(stem, *word);
    }
    return is_reserved;
}

const char *rk_path_absolute(rk_arena *arena, const char *path) {
    // A pack has no links.
    const char *resolved = rk_path_is_absolute(path) && rk_path_is_packed(path) ? rk_path_collapse(arena, path)
                                                                                : rk_native_resolve(arena, path);
    if (resolved) {
        return resolved;
    }
    const char *working_folder = rk_native_resolve(arena, ".");
    return rk_path_join(arena, working_folder ? working_folder : "", path);
}
