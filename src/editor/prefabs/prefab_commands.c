#include "editor/prefabs/prefab_commands.h"

#include "base/text.h"
#include "editor/commands/commands.h"
#include "editor/hierarchy/entity_commands.h"
#include "editor/hierarchy/tree.h"
#include "editor/prefabs/prefabs.h"
#include "editor/project/edit_game.h"
#include "editor/scenes/codes.h"
#include "editor/viewport/viewport.h"

bool rk_prefab_create_from_selection(rk_editor *editor, const char *name, rk_error *err) {
    if (rk_leading_entity(editor) == 0) {
        return rk_fail(err, RK_CODE_NO_SUCH_ENTITY, (rk_place){0}, "no entity is selected; select one first");
    }
    rk_arena arena = {0};
    const char *path =
        rk_arena_format(&arena, "%s%s", name, rk_ends_with_ignoring_case(name, ".prefab") ? "" : ".prefab");
    const bool ok = rk_prefab_create(rk_editor_edited_document(editor), rk_leading_entity(editor), path, err);
    rk_arena_free(&arena);
    return ok;
}

static void list_prefabs(rk_editor *editor, void *user, rk_palette *palette) {
    (void)user;
    const rk_catalog *catalog = rk_editor_catalog(editor);
    for (size_t i = 0; i < catalog->assets.count; i++) {
        const rk_asset *asset = &catalog->assets.items[i];
        if (rk_asset_has_extension(asset, ".prefab")) {
            rk_palette_offer(palette, &(rk_palette_item){asset->path, asset->path, .icon = "rk-instance-symbolic"});
        }
    }
}

static void instantiate(rk_editor *editor, void *user, const char *path) {
    (void)user;
    rk_document *document = rk_editor_edited_document(editor);
    rk_error err;
    const rk_handle made =
        document != NULL ? rk_prefab_instantiate(document, path, 0, rk_viewport_center(editor), &err) : 0;
    if (made != 0) {
        rk_select_entities(document, &made, 1);
    } else if (document != NULL) {
        rk_editor_tell(editor, &err);
    }
}

rk_palette_provider_desc rk_prefab_choices(void) {
    return (rk_palette_provider_desc){"prefabs", NULL, list_prefabs, instantiate};
}

static bool is_in_instance(rk_editor *editor, void *user) {
    return rk_can_edit_selection(editor, user) &&
           rk_outline_find(rk_editor_edited_document(editor), rk_leading_entity(editor))->instance != NULL;
}

static void open_prefab(rk_editor *editor, void *user) {
    (void)user;
    rk_error err;
    rk_document *prefab = rk_prefab_open(rk_editor_edited_document(editor), rk_leading_entity(editor), &err);
    if (prefab != NULL) {
        rk_document_activate(prefab);
    } else {
        rk_editor_tell(editor, &err);
    }
}

static void apply(rk_editor *editor, void *user) {
    (void)user;
    rk_error err;
    if (!rk_prefab_apply(rk_editor_edited_document(editor), rk_leading_entity(editor), NULL, &err)) {
        rk_editor_tell(editor, &err);
    }
}

static void revert(rk_editor *editor, void *user) {
    (void)user;
    rk_error err;
    if (!rk_prefab_revert(rk_editor_edited_document(editor), rk_leading_entity(editor), NULL, &err)) {
        rk_editor_tell(editor, &err);
    }
}

static void unpack(rk_editor *editor, void *user) {
    (void)user;
    rk_error err;
    if (!rk_prefab_unpack(rk_editor_edited_document(editor), rk_leading_entity(editor), &err)) {
        rk_editor_tell(editor, &err);
    }
}

void rk_editor_add_prefab_commands(rk_editor *editor) {
    const rk_editor_command_desc commands[] = {
        {"prefab.open", NULL, "Open Prefab", open_prefab, "Entity/Prefab", 1, .is_enabled = is_in_instance},
        {"prefab.apply", NULL, "Apply All Overrides", apply, "Entity/Prefab", 1, .is_enabled = is_in_instance},
        {"prefab.revert", NULL, "Revert All Overrides", revert, "Entity/Prefab", 1, .is_enabled = is_in_instance},
        {"prefab.unpack", NULL, "Unpack", unpack, "Entity/Prefab", 1, .is_enabled = is_in_instance},
    };
    rk_editor_add_commands(editor, commands, RK_COUNT(commands));
}
