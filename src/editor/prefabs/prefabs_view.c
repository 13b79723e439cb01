#include "editor/commands/commands.h"
#include "editor/hierarchy/entity_commands.h"
#include "editor/prefabs/prefab_commands.h"
#include "editor/shell/shell.h"
#include "editor/widgets/dialogs.h"

static void create(rk_editor *editor, void *user) {
    (void)user;
    rk_ask_name(editor, "New Prefab", "Its name in assets/, such as bat or enemies/bat.",
                rk_prefab_create_from_selection);
}

static void instantiate(rk_editor *editor, void *user) {
    (void)user;
    const rk_palette_provider_desc choices = rk_prefab_choices();
    rk_picker_show(RK_EDITOR_SERVICE(editor, rk_shell)->palette_anchor, editor, &choices);
}

void rk_editor_add_prefabs_view(rk_editor *editor) {
    const rk_editor_command_desc commands[] = {
        {"prefab.create", NULL, "Create from Selection\u2026", create, "Entity/Prefab",
         .is_enabled = rk_can_edit_selection},
        {"prefab.instantiate", NULL, "Add an Instance\u2026", instantiate, "Entity/Prefab",
         .is_enabled = rk_can_edit_entities},
    };
    rk_editor_add_commands(editor, commands, RK_COUNT(commands));
}
