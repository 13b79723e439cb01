#include "editor/shell/shell.h"

#include "editor/commands/commands.h"
#include "editor/core/editor.h"
#include "editor/dock/dock.h"
#include "editor/palette/palette.h"
#include "editor/shell/editing.h"
#include "editor/widgets/dialogs.h"

static void quit(rk_editor *editor, void *user) {
    (void)user;
    rk_shell_leave(editor, RK_LEAVE_TO_QUIT);
}

static void close_project(rk_editor *editor, void *user) {
    (void)user;
    rk_shell_leave(editor, RK_LEAVE_TO_HUB);
}

static void open_asset(rk_editor *editor, void *user) {
    (void)user;
    rk_picker_show(RK_EDITOR_SERVICE(editor, rk_shell)->palette_anchor, editor,
                   RK_FIND_EXTENSION(editor, rk_palette_provider_desc, "assets"));
}

static bool has_scene(rk_editor *editor, void *user) {
    (void)user;
    return rk_editor_active_document(editor) != NULL;
}

static void close_scene(rk_editor *editor, void *user) {
    (void)user;
    rk_shell_close_document(rk_editor_active_document(editor));
}

static bool accept_layout(rk_editor *editor, const char *name, rk_error *err) {
    (void)err;
    rk_dock_save_preset(RK_EDITOR_SERVICE(editor, rk_dock), name);
    return true;
}

static void save_layout(rk_editor *editor, void *user) {
    (void)user;
    rk_ask_name(editor, "Save Layout", "Its name, for all of your projects:", accept_layout);
}

static void show_about(rk_editor *editor, void *user) {
    (void)user;
    rk_ask(rk_editor_window(editor), "Retick " RK_VERSION, "The manual is docs/editor.md, in Retick's folder.",
           (const char *[]){"OK", NULL}, NULL, NULL);
}

void rk_editor_add_shell_commands(rk_editor *editor) {
    static const rk_editor_command_desc commands[] = {
        {"file.open", NULL, "Open\u2026", open_asset, "File", 0, "Ctrl+O"},
        {"file.close", NULL, "Close Scene", close_scene, "File", 20, "Ctrl+W", .is_enabled = has_scene},
        {"file.close_project", NULL, "Close Project", close_project, "File", 90, "Ctrl+Shift+W"},
        {"file.quit", NULL, "Quit", quit, "File", 90, "Ctrl+Q", .is_global = true},
        {"layout.save", NULL, "Save Layout\u2026", save_layout, "View/Layout", 2},
        {"help.about", NULL, "About Retick", show_about, "Help"},
    };
    rk_editor_add_commands(editor, commands, RK_COUNT(commands));
}
