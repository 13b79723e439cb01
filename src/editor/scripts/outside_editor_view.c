#include "editor/scripts/scripts.h"

#include "editor/assets/assets.h"
#include "editor/core/editor.h"
#include "editor/documents/documents.h"
#include "editor/settings/user_settings.h"
#include <glib.h>

static void fill_in(char **word, const char *file, rk_place place) {
    GString *filled = g_string_new(*word);
    char number[16];
    g_snprintf(number, sizeof number, "%u", MAX(place.line, 1));
    g_string_replace(filled, "{line}", number, 0);
    g_snprintf(number, sizeof number, "%u", MAX(place.column, 1));
    g_string_replace(filled, "{column}", number, 0);
    // Last, so that nothing in a file's name is taken for one of those.
    g_string_replace(filled, "{file}", file, 0);
    g_free(*word);
    *word = g_string_free(filled, false);
}

/// The command is cut into words first and never meets a shell, so a file's name stays one word.
static bool launch(rk_editor *editor, const char *command, rk_place place, GError **problem) {
    char *whole = g_strconcat(command, strstr(command, "{file}") != NULL ? "" : " {file}", NULL);
    char **words = NULL;
    bool ok = g_shell_parse_argv(whole, NULL, &words, problem);
    rk_arena arena = {0};
    for (char **word = words; ok && *word != NULL; word++) {
        fill_in(word, rk_editor_file(editor, &arena, place.file), place);
    }
    ok = ok && g_spawn_async(rk_editor_folder(editor), words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, problem);
    rk_arena_free(&arena);
    g_strfreev(words);
    g_free(whole);
    return ok;
}

static bool open_outside(rk_editor *editor, void *user, rk_place place) {
    (void)user;
    const char *command = rk_user_code_editor(RK_EDITOR_SERVICE(editor, rk_user_settings));
    if (command[0] == '\0' || !rk_is_text_file(place.file)) {
        return false;
    }
    GError *problem = NULL;
    if (launch(editor, command, place, &problem)) {
        return true;
    }
    rk_editor_toast(editor, RK_LOG_WARNING, "Your code editor did not start: %s. Correct its command in Settings",
                    problem->message);
    g_error_free(problem);
    return false;
}

void rk_editor_add_outside_editor(rk_editor *editor) {
    rk_editor_add_asset_opener(editor, &(rk_asset_opener_desc){"outside_editor", .open = open_outside});
}
