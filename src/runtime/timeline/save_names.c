// Saves by name, in the user's data folder.
#include "base/os/path.h"
#include "runtime/codes.h"
#include "runtime/game.h"
#include "runtime/options.h"
#include <retick/saves.h>

#define ENDING ".save"

/// NULL if there is none.
static const char *saves_folder(const rk_game *game, rk_arena *arena) {
    const char *data = game->desc.ignores_user ? NULL : rk_user_data_folder(arena, game->parts->project.name);
    return data != NULL ? rk_path_join(arena, data, "saves") : NULL;
}

static bool is_plain(char letter) {
    return rk_ascii_is_digit(letter) || (letter >= 'a' && letter <= 'z') || letter == '-' || letter == '_';
}

// Any other byte becomes %XX. Names then differ on a file system that ignores case too, and none is special anywhere.
static const char *find_path(const rk_game *game, const char *name, rk_arena *arena, rk_error *err) {
    const char *folder = saves_folder(game, arena);
    if (name[0] == '\0' || strlen(name) > RK_MAX_SAVE_NAME) {
        rk_fail(err, RK_CODE_SAVE_NAME, (rk_place){0}, "a save's name cannot have %zu bytes; give it 1 to %d",
                strlen(name), RK_MAX_SAVE_NAME);
        return NULL;
    }
    if (folder == NULL) {
        rk_fail(err, RK_CODE_SAVE_NAME, (rk_place){0}, "the game has no folder for saves; set HOME or XDG_DATA_HOME");
        return NULL;
    }
    rk_text file = {0};
    for (const char *letter = name; *letter != '\0'; letter++) {
        const bool is_kept = is_plain(*letter) && !(letter == name && rk_name_is_reserved(arena, name));
        rk_text_printf(&file, is_kept ? "%c" : "%%%02X", (unsigned char)*letter);
    }
    const char *path = rk_arena_format(arena, "%s/%s" ENDING, folder, file.items);
    rk_array_free(&file);
    return path;
}

/// False for a file that `find_path` would not have named.
static bool read_name(const char *file, char name[RK_MAX_SAVE_NAME + 1]) {
    static const char digits[] = "0123456789ABCDEF";
    size_t length = 0;
    while (length < RK_MAX_SAVE_NAME && (is_plain(*file) || (*file == '%' && strspn(file + 1, digits) >= 2))) {
        const bool is_escaped = *file == '%';
        name[length++] =
            (char)(is_escaped ? (strchr(digits, file[1]) - digits) * 16 + (strchr(digits, file[2]) - digits) : *file);
        file += is_escaped ? 3 : 1;
    }
    name[length] = '\0';
    return length > 0 && strlen(name) == length && strcmp(file, ENDING) == 0;
}

bool rk_game_save(rk_game *game, const char *name, rk_error *err) {
    rk_arena arena = {0};
    const char *path = find_path(game, name, &arena, err);
    const bool ok = path != NULL &&
                    (game->timeline.is_playing_back || rk_make_folder(saves_folder(game, &arena), err)) &&
                    rk_timeline_save(game, path, err);
    rk_arena_free(&arena);
    return ok;
}

bool rk_game_load(rk_game *game, const char *name, rk_error *err) {
    rk_arena arena = {0};
    const char *path = find_path(game, name, &arena, err);
    const bool ok = path != NULL && rk_timeline_load(game, path, err);
    rk_arena_free(&arena);
    return ok;
}

bool rk_game_delete_save(rk_game *game, const char *name, rk_error *err) {
    rk_arena arena = {0};
    const char *path = find_path(game, name, &arena, err);
    const bool ok = path != NULL && (game->timeline.is_playing_back
                                         ? rk_fail(err, RK_CODE_PLAYING_BACK, (rk_place){.file = path},
                                                   "a save cannot be deleted while a tape is playing back; take "
                                                   "control first")
                                         : rk_remove_tree(path, err));
    rk_arena_free(&arena);
    return ok;
}

static int compare_newest_first(const void *a, const void *b) {
    const rk_save_info *first = a;
    const rk_save_info *second = b;
    const int order = (first->saved_at < second->saved_at) - (first->saved_at > second->saved_at);
    return order != 0 ? order : strcmp(first->name, second->name);
}

size_t rk_game_list_saves(rk_game *game, rk_save_info *saves, size_t capacity) {
    rk_arena arena = {0};
    rk_strings files = {0};
    const char *folder = saves_folder(game, &arena);
    if (folder != NULL) {
        rk_list_files(&arena, folder, &files, NULL);
    }
    rk_save_info *all = RK_ARENA_NEW(&arena, rk_save_info, files.count);
    size_t count = 0;
    for (size_t i = 0; i < files.count; i++) {
        all[count].saved_at = rk_file_changed_at(rk_path_join(&arena, folder, files.items[i]));
        count += read_name(files.items[i], all[count].name);
    }
    qsort(all, count, sizeof *all, compare_newest_first);
    for (size_t i = 0; i < count && i < capacity; i++) {
        saves[i] = all[i];
    }
    rk_array_free(&files);
    rk_arena_free(&arena);
    return count;
}
