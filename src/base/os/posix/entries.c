#include "base/os/entries.h"

#include "base/os/path.h"
#include <dirent.h>
#include <sys/stat.h>

void rk_list_subfolders(rk_arena *arena, const char *folder, rk_strings *names) {
    DIR *entries = opendir(folder);
    if (!entries) {
        return;
    }
    for (const struct dirent *entry = readdir(entries); entry; entry = readdir(entries)) {
        if (entry->d_name[0] != '.' && entry->d_type != DT_REG &&
            rk_path_kind_of(rk_path_join(arena, folder, entry->d_name)) == RK_PATH_FOLDER) {
            rk_array_push(names, rk_arena_string(arena, entry->d_name));
        }
    }
    closedir(entries);
}

rk_file_stamp rk_file_stamp_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return (rk_file_stamp){0};
    }
    return (rk_file_stamp){(uint64_t)status.st_size,
                           (uint64_t)status.st_mtim.tv_sec * 1000000000u + (uint64_t)status.st_mtim.tv_nsec};
}
