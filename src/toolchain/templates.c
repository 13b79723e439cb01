#include "toolchain/templates.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "host/codes.h"
#include "toolchain/build.h"

const rk_template rk_templates[RK_TEMPLATE_COUNT] = {
    {"empty", "A square to steer, with one script and one test", "the arrow keys steer, and R rewinds"},
    {"platformer", "Running and jumping for coins, on slopes and one-way platforms",
     "the arrow keys run, Space jumps, and R rewinds"},
    {"top-down", "Shooting slimes that find their way through a lamplit cellar",
     "the arrow keys walk, Space shoots, and R rewinds"},
    {"online", "A race for coins among 2 to 8 players, with a menu to host and join",
     "start it twice, then host in one window and join in the other"},
};

static bool check_empty(rk_arena *arena, const char *folder, rk_error *err) {
    rk_strings files = {0};
    const bool is_listed = rk_make_folder(folder, err) && rk_list_files(arena, folder, &files, err);
    const char *first = files.count > 0 ? files.items[0] : NULL;
    rk_array_free(&files);
    return is_listed && (first == NULL || rk_fail(err, RK_CODE_FOLDER_NOT_EMPTY, (rk_place){.file = folder},
                                                  "the folder already holds %s; name a new or empty one", first));
}

static const char *find_template(rk_arena *arena, const char *name) {
    const char *installed =
        rk_arena_format(arena, "%s/../share/retick/templates/%s", rk_usual_engine_places(arena).program_folder, name);
    const char *source = rk_path_join(arena, RETICK_TEMPLATE_FOLDER, name);
    return rk_path_kind_of(installed) == RK_PATH_MISSING && rk_path_kind_of(source) == RK_PATH_FOLDER ? source
                                                                                                      : installed;
}

/// A template's game.json gives the template's own name, before any other "name".
static void rename_game(rk_text *settings, const char *game_name) {
    static const char key[] = "\"name\": ";
    const char *text = rk_text_string(settings);
    const char *value = strstr(text, key);
    if (value != NULL) {
        value += strlen(key);
        rk_text renamed = {0};
        rk_text_append_bytes(&renamed, text, (size_t)(value - text));
        rk_text_append_json_string(&renamed, game_name);
        rk_text_append(&renamed, value + strcspn(value, ",\n"));
        rk_array_free(settings);
        *settings = renamed;
    }
}

static bool copy_file(rk_arena *arena, const char *template, const char *folder, const char *name, rk_error *err) {
    const char *path = rk_path_join(arena, folder, name);
    rk_text bytes = {0};
    const bool is_read = rk_read_file(rk_path_join(arena, template, name), &bytes, err);
    if (strcmp(name, "game.json") == 0) {
        rename_game(&bytes, rk_path_name(rk_path_absolute(arena, folder)));
    }
    const bool is_copied = is_read && rk_make_folder(rk_path_folder(arena, path), err) &&
                           rk_write_file(path, rk_text_string(&bytes), bytes.count, err);
    rk_array_free(&bytes);
    return is_copied;
}

static bool list_template(rk_arena *arena, const char *template, rk_strings *files, rk_error *err) {
    return rk_list_files(arena, template, files, err) &&
           (files->count > 0 || rk_fail(err, RK_CODE_BUILD_ENGINE_INCOMPLETE, (rk_place){template},
                                        "the template is missing; keep `share` beside `bin`, or install Retick again"));
}

/// Half a project would be in the way of the next try.
static void take_back(rk_arena *arena, const char *folder, const rk_strings *files) {
    for (size_t i = 0; i < files->count; i++) {
        const char *path = rk_path_join(arena, folder, files->items[i]);
        if (rk_path_kind_of(path) == RK_PATH_FILE) {
            rk_remove_tree(path, NULL);
        }
    }
}

bool rk_template_write(const rk_template *template, const char *folder, rk_error *err) {
    rk_arena arena = {0};
    rk_strings files = {0};
    const char *source = find_template(&arena, template->name);
    const bool may_write = list_template(&arena, source, &files, err) && check_empty(&arena, folder, err);
    bool ok = may_write;
    for (size_t i = 0; ok && i < files.count; i++) {
        ok = copy_file(&arena, source, folder, files.items[i], err);
    }
    ok = ok && rk_scripts_write_editor_files(folder, err);
    if (may_write && !ok) {
        take_back(&arena, folder, &files);
    }
    rk_array_free(&files);
    rk_arena_free(&arena);
    return ok;
}
