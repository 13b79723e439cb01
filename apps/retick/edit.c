#include "base/os/path.h"
#include "base/os/this_process.h"
#include "commands.h"
#include "editor/shell/codes.h"

// The editor is a program of its own, so that `retick` starts quickly and runs where there is no GTK.
rk_status command_edit(const char *const *arguments, rk_report *report) {
    rk_arena arena = {0};
    rk_strings words = {0};
    const char *self = rk_path_of_program(&arena);
    const char *editor = rk_path_join(&arena, self != NULL ? rk_path_folder(&arena, self) : ".", "retick-editor");
    rk_array_push(&words, editor);
    do {
        rk_array_push(&words, *arguments);
    } while (*arguments++ != NULL);
    const char *cause = rk_this_process_become(words.items);
    rk_report_error(report, RK_CODE_EDITOR_MISSING, (rk_place){.file = editor},
                    "the editor cannot be started: %s; install or build Retick with it", cause);
    rk_array_free(&words);
    rk_arena_free(&arena);
    return RK_STATUS_BAD_INPUT;
}
