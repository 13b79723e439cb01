#include "editor/plugins/roster.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "editor/core/editor.h"
#include "editor/project/edit_game.h"
#include "editor/scripts/scripts.h"
#include "editor/shell/codes.h"
#include <retick/editor/commands.h>

#define ID_LETTERS "abcdefghijklmnopqrstuvwxyz0123456789_"
enum { LONGEST_ID = 48 };

/// Paths and texts, as templates.
static const char *const files[][2] = {
    {"plugin.json", "{\n"
                    "  \"format\": 1,\n"
                    "  \"id\": \"$\",\n"
                    "  \"version\": \"0.1.0\",\n"
                    "  \"engine\": \"" RK_VERSION "\",\n"
                    "  \"description\": \"Turns what has the component @.\"\n"
                    "}\n"},
    {"include/$/$.h", "#pragma once\n"
                      "#include <retick/retick.h>\n"
                      "\n"
                      "// The game's scripts can include this as <$/$.h>.\n"
                      "\n"
                      "RK_COMPONENT(@) {\n"
                      "    /// How fast it turns.\n"
                      "    RK_FIELD(default = 1) float speed;\n"
                      "};\n"},
    {"src/$.c", "#include <$/$.h>\n"
                "\n"
                "RK_SYSTEM()\n"
                "void update_$(const @ *self, rk_transform *transform, const rk_tick *tick) {\n"
                "    transform->rotation += self->speed * tick->dt;\n"
                "}\n"},
    {"editor/$_editor.c",
     "// Only the editor loads this folder. Remove it if the plugin needs nothing there.\n"
     "#include <gtk/gtk.h>\n"
     "#include <retick/editor.h>\n"
     "\n"
     "static GtkWidget *create_panel(rk_editor *editor, void *user) {\n"
     "    return gtk_label_new(\"The panel of @\");\n"
     "}\n"
     "\n"
     "RK_EDITOR_PLUGIN(editor) {\n"
     "    rk_editor_add_panel(editor, &(rk_panel_desc){\"$.panel\", .title = \"@\", .create = create_panel,\n"
     "                                                 .side = RK_DOCK_BOTTOM});\n"
     "    return true;\n"
     "}\n"},
};

static bool write_one(rk_editor *editor, const char *id, const char *folder, const char *const file[2], rk_arena *arena,
                      rk_error *err) {
    char *name = rk_script_from_template(editor, file[0], id, err);
    char *text = rk_script_from_template(editor, file[1], id, err);
    const char *path = name != NULL && text != NULL ? rk_path_join(arena, folder, name) : NULL;
    const bool ok = path != NULL && rk_make_folder(rk_path_folder(arena, path), err) &&
                    rk_write_file(path, text, strlen(text), err);
    free(name);
    free(text);
    return ok;
}

static bool write_all(rk_editor *editor, const char *id, rk_arena *arena, rk_error *err) {
    const char *folder = rk_editor_file(editor, arena, rk_arena_format(arena, "plugins/%s", id));
    if (rk_path_kind_of(folder) != RK_PATH_MISSING) {
        return rk_fail(err, RK_CODE_EDITOR_BAD_NAME, (rk_place){0}, "plugins/%s exists already; choose another id", id);
    }
    // Builds pass over a hidden folder, and so never see half a plugin.
    const char *unfinished = rk_editor_file(editor, arena, "plugins/.new");
    bool ok = rk_remove_tree(unfinished, err);
    for (size_t i = 0; ok && i < RK_COUNT(files); i++) {
        ok = write_one(editor, id, unfinished, files[i], arena, err);
    }
    ok = ok && rk_rename(unfinished, folder, err);
    rk_remove_tree(unfinished, NULL);
    return ok;
}

bool rk_plugin_scaffold(rk_editor *editor, const char *id, rk_error *err) {
    if (id[strspn(id, ID_LETTERS)] != '\0' || strlen(id) > LONGEST_ID) {
        return rk_fail(err, RK_CODE_EDITOR_BAD_NAME, (rk_place){0},
                       "C names are made of it; use up to %d of a to z, 0 to 9 and _", LONGEST_ID);
    }
    rk_arena arena = {0};
    const bool ok = write_all(editor, id, &arena, err);
    if (ok) {
        const char *source = rk_arena_format(&arena, "plugins/%s/src/%s.c", id, id);
        rk_editor_build(editor);
        RK_PUBLISH(editor->events, rk_project_file_changed, &(rk_project_file_changed){source});
        RK_PUBLISH(editor->events, rk_file_wanted, &(rk_file_wanted){{source}});
    }
    rk_arena_free(&arena);
    return ok;
}
