#include "editor/shell/shell.h"

#include "editor/commands/commands.h"

static void quit(rk_editor *editor, void *user) {
    (void)user;
    rk_app_quit(RK_EDITOR_SERVICE(editor, rk_shell)->app);
}

void rk_editor_add_shell_commands(rk_editor *editor) {
    static const rk_editor_command_desc commands[] = {
        {"file.quit", NULL, "Quit", quit, "File", 90, "Ctrl+Q", .is_global = true},
    };
    rk_editor_add_commands(editor, commands, RK_COUNT(commands));
}
