#include "screen.h"

#include "base/hash.h"
#include "base/os/process.h"
#include "editor/assets/assets.h"
#include "editor/core/editor.h"
#include "editor/plugins/plugins.h"
#include "editor/project/edit_game.h"

static const char notes_plugin[] =
    "static GtkWidget *panel(rk_editor *editor, void *user) { return gtk_label_new(WORDS); }\n"
    "static GtkWidget *inspect(rk_editor *editor, void *user, const char *path) { return gtk_label_new(path); }\n"
    "static char *make(rk_editor *editor, void *user, const char *name, rk_error *err) { return strdup(name); }\n"
    "static bool paint(void *user, const char *file, const rk_thumbnail *picture, rk_error *err) {\n"
    "    picture->pixels[0] = 77;\n"
    "    return true;\n"
    "}\n"
    "static void give_up(rk_editor *editor, void *user) { rk_editor_fail(editor, \"out of ink\"); }\n"
    "static const char *const endings[] = {\".note\", NULL};\n"
    "RK_EDITOR_PLUGIN(editor) {\n"
    "    rk_editor_add_panel(editor, &(rk_panel_desc){\"notes\", NULL, \"Notes\", panel});\n"
    "    rk_editor_add_command(editor, &(rk_editor_command_desc){\"notes.print\", NULL, \"Print\", give_up});\n"
    "    rk_editor_add_asset_kind(editor, &(rk_asset_kind_desc){\"note\", NULL, \"Note\", endings});\n"
    "    rk_editor_add_asset_inspector(editor, &(rk_asset_inspector_desc){\"note\", NULL, \"note\", inspect});\n"
    "    rk_editor_add_thumbnail_renderer(editor, &(rk_thumbnail_renderer_desc){\"note\", NULL, \"note\", paint});\n"
    "    rk_editor_add_asset_factory(editor, &(rk_asset_factory_desc){\"note\", NULL, \"Note\", \".note\", make});\n"
    "    return true;\n"
    "}\n";

static void write_plugin(screen *s, const char *words, const char *code) {
    test_space *space = s->desk->space;
    test_write_quoted(space, "plugins/my.notes/plugin.json",
                      "{'id': 'my.notes', 'version': '1.0.0', 'engine': '0.1.0'}");
    test_write(space, "plugins/my.notes/editor/notes.c",
               rk_arena_format(&space->arena,
                               "#include <retick/editor.h>\n#include <gtk/gtk.h>\n#define WORDS \"%s\"\n%s", words,
                               code));
}

static void note_red(void *user, const rk_image *image) {
    *(int *)user = image->pixels[0];
}

static void a_plugin_extends_the_editor_and_follows_its_source(void **state) {
    screen *s = *state;
    write_plugin(s, "First words", notes_plugin);
    rk_editor *editor = screen_open(s, false);
    assert_true(rk_editor_plugins_are_settled(editor));
    assert_int_equal(rk_path_kind_of(test_path(s->desk->space, ".retick/editor/plugins")), RK_PATH_MISSING);

    editor = screen_open(s, true);
    SCREEN_AWAIT(s, rk_editor_plugins_are_settled(editor));
    assert_string_equal(desk_console(s->desk), "");
    rk_editor_show_panel(editor, "notes", false);
    screen_find(s, "First words");
    assert_true(rk_editor_run_command(editor, "create.note"));
    screen_find(s, "New Note");
    screen_type(s, "milk\n");
    assert_string_equal(test_read(s->desk->space, "assets/milk.note"), "milk");
    g_autoptr(GtkWidget) shown = g_object_ref_sink(rk_asset_inspector_create(editor, "assets/milk.note"));
    assert_string_equal(gtk_label_get_text(GTK_LABEL(shown)), "assets/milk.note");
    int red = 0;
    rk_thumbnail_render(editor, &(rk_thumbnail_order){"assets/milk.note", 8, note_red, &red});
    SCREEN_AWAIT(s, red == 77);

    rk_editor_run_command(editor, "notes.print");
    assert_contains(desk_console(s->desk), "my.notes");
    assert_false(rk_editor_run_command(editor, "notes.print"));

    write_plugin(s, "", "oops");
    SCREEN_AWAIT(s, strstr(desk_console(s->desk), "does not build") != NULL);
    screen_find(s, "First words");
    write_plugin(s, "Second words", notes_plugin);
    screen_find(s, "Second words");

    write_plugin(s, "", "RK_EDITOR_PLUGIN(editor) { return false; }");
    SCREEN_AWAIT(s, strstr(desk_console(s->desk), "did not start") != NULL);
    assert_null(rk_asset_kind_of(editor, "assets/milk.note"));
    assert_false(rk_editor_run_command(editor, "create.note"));
}

/// Runs the real program, which must die of it, and then opens the project here.
static rk_editor *crash_and_reopen(screen *s) {
#ifdef __SANITIZE_ADDRESS__
    // The sanitizer takes every fault for itself.
    skip();
#endif
    const char *program = TEST_BUILD_DIR "/bin/retick-editor";
    rk_text output = {0};
    int status = 0;
    assert_true(rk_process_run(RK_STRINGS("timeout", "60", program, s->desk->space->folder, "--trust"), &output,
                               &status, NULL));
    assert_contains(rk_text_string(&output), "The project's code has crashed the editor");
    rk_array_free(&output);
    rk_editor *editor = screen_open(s, true);
    SCREEN_AWAIT(s, rk_editor_plugins_are_settled(editor));
    return editor;
}

static void a_plugin_that_crashed_is_left_out_until_it_is_mended(void **state) {
    screen *s = *state;
    write_plugin(s, "", "int *volatile nowhere;\nRK_EDITOR_PLUGIN(editor) { return *nowhere; }");
    rk_editor *editor = crash_and_reopen(s);
    assert_contains(desk_console(s->desk), "'my.notes' crashed the editor");
    write_plugin(s, "Mended", notes_plugin);
    SCREEN_AWAIT(s, rk_asset_kind_of(editor, "a.note") != NULL);
}

static void so_is_a_script(void **state) {
    screen *s = *state;
    test_write(s->desk->space, "scripts/a.c",
               "#include <retick/retick.h>\nRK_TAG(Mine);\n"
               "__attribute__((constructor)) static void die(void) { __builtin_trap(); }\n");
    rk_editor *editor = crash_and_reopen(s);
    assert_contains(desk_console(s->desk), "the game's code crashed the editor");
    test_write(s->desk->space, "assets/other.scene", "{\"format\": 1, \"entities\": []}");
    SCREEN_AWAIT(s, rk_catalog_find(rk_editor_catalog(editor), rk_hash_name("other.scene")) != NULL);
    assert_int_equal(rk_editor_code_state(editor), RK_CODE_IS_BROKEN);
    test_write(s->desk->space, "scripts/a.c", "#include <retick/retick.h>\nRK_TAG(Mine);\n");
    SCREEN_AWAIT(s, rk_editor_find_type(editor, "Mine") != NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_SCREEN(a_plugin_extends_the_editor_and_follows_its_source),
        TEST_ON_SCREEN(a_plugin_that_crashed_is_left_out_until_it_is_mended),
        TEST_ON_SCREEN(so_is_a_script),
    };
    return cmocka_run_group_tests(tests, screen_start, screen_stop);
}
