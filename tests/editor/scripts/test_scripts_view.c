#include "screen.h"

#include "editor/assets/assets.h"
#include "editor/core/editor.h"
#include "editor/documents/documents.h"
#include "editor/project/edit_game.h"
#include "editor/settings/user_settings.h"

static bool create(rk_editor *editor, const char *factory, const char *name, rk_error *err) {
    return rk_asset_create(editor, RK_FIND_EXTENSION(editor, rk_asset_factory_desc, factory), name, err);
}

static void want(rk_editor *editor, rk_place place) {
    RK_PUBLISH(editor->events, rk_file_wanted, &(rk_file_wanted){place});
}

static void every_template_builds_and_bad_names_write_nothing(void **state) {
    screen *s = *state;
    rk_editor *editor = screen_open(s, true);
    screen_keys(s, "ctrl+p");
    screen_type(s, ">component script");
    screen_keys(s, "Return");
    screen_type(s, "foes/fire-bat\n");
    screen_find(s, "fire-bat.c");
    assert_true(create(editor, "behaviour", "door", NULL));
    assert_true(create(editor, "frame_system", "hud", NULL));
    SCREEN_AWAIT(s, rk_editor_find_type(editor, "Door") != NULL && rk_editor_code_state(editor) == RK_CODE_IS_BUILT);
    assert_non_null(rk_editor_find_type(editor, "FireBat"));
    assert_int_equal(rk_editor_build_problems(editor)->kept.count, 0);

    rk_error err;
    assert_false(create(editor, "component", "FireBat", &err));
    assert_contains(err.message, "has a type FireBat");
    assert_false(create(editor, "component", "a\"b", &err));
    assert_false(create(editor, "scene", "main", &err));
    assert_false(create(editor, "scene", "../out", &err));
    assert_int_equal(rk_path_kind_of(test_path(s->desk->space, "out.scene")), RK_PATH_MISSING);
}

static void typing_and_saving_builds_and_keeps_the_line_ends(void **state) {
    screen *s = *state;
    test_write(s->desk->space, "scripts/a.c", "#include <retick/retick.h>\r\n;(\r\n");
    rk_editor *editor = screen_open(s, true);
    SCREEN_AWAIT(s, rk_editor_code_state(editor) == RK_CODE_IS_BROKEN);
    want(editor, (rk_place){test_path(s->desk->space, "scripts/a.c"), 2, 1});
    screen_find(s, "code-text");
    screen_shoot(s, "code");
    screen_keys(s, "Delete Delete");
    screen_type(s, "RK_TAG(Typed);");
    screen_find(s, "a.c \u2022");
    screen_keys(s, "ctrl+s");
    SCREEN_AWAIT(s, rk_editor_find_type(editor, "Typed") != NULL);
    assert_string_equal(test_read(s->desk->space, "scripts/a.c"), "#include <retick/retick.h>\r\nRK_TAG(Typed);\r\n");

    test_write(s->desk->space, "scripts/a.c", "// Elsewhere\n");
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(screen_find(s, "code-text")));
    SCREEN_AWAIT(s, gtk_text_buffer_get_line_count(buffer) == 2);
    screen_click(s, "close-code");
    assert_null(rk_editor_find_document(editor, "scripts/a.c"));

    test_write(s->desk->space, "scripts/latin.h", "// caf\xe9\n");
    want(editor, (rk_place){"scripts/latin.h"});
    assert_contains(desk_console(s->desk), "UTF-8");
}

static void the_code_has_the_keyboard_after_a_jump_and_after_the_palette(void **state) {
    screen *s = *state;
    test_write(s->desk->space, "scripts/a.h", "// One\n// Two\n");
    rk_editor *editor = screen_open(s, false);
    want(editor, (rk_place){"scripts/a.h"});
    GtkWidget *text = screen_find(s, "code-text");
    rk_editor_log(editor, &(rk_console_entry){RK_LOG_ERROR, "scripts", "look here", {"scripts/a.h", 2}});
    screen_double_click(s, "panel:console > look here");
    SCREEN_AWAIT(s, gtk_widget_is_focus(text));
    screen_keys(s, "ctrl+p");
    screen_find(s, "picker");
    screen_keys(s, "Escape");
    SCREEN_AWAIT(s, gtk_widget_is_focus(text));
    screen_keys(s, "Delete ctrl+s");
    assert_string_equal(test_read(s->desk->space, "scripts/a.h"), "// One\n/ Two\n");
}

static void the_makers_editor_gets_a_name_as_one_word(void **state) {
    screen *s = *state;
    test_write(s->desk->space, "scripts/$(a) {line}.h", "// Mine\n");
    rk_editor *editor = screen_open(s, false);
    rk_user_setting_set(RK_EDITOR_SERVICE(editor, rk_user_settings), NULL, "code_editor",
                        json_string("cp {file} copy-{line}"));
    want(editor, (rk_place){"scripts/$(a) {line}.h", 7});
    SCREEN_AWAIT(s, rk_path_kind_of(test_path(s->desk->space, "copy-7")) == RK_PATH_FILE);
    assert_null(screen_peek("code-text"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_SCREEN(every_template_builds_and_bad_names_write_nothing),
        TEST_ON_SCREEN(typing_and_saving_builds_and_keeps_the_line_ends),
        TEST_ON_SCREEN(the_code_has_the_keyboard_after_a_jump_and_after_the_palette),
        TEST_ON_SCREEN(the_makers_editor_gets_a_name_as_one_word),
    };
    return cmocka_run_group_tests(tests, screen_start, screen_stop);
}
