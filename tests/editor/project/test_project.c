#include "desk.h"

#include "editor/project/edit_game.h"
#include "editor/scenes/edit_world.h"
#include "editor/scenes/outline.h"

static const char scene_text[] = "{'entities': [{'components': {'Health': {'max': 3}, 'Mana': {}}}]}";

static void write_script(desk *d, const char *types) {
    test_write(d->space, "scripts/types.c",
               rk_arena_format(&d->space->arena, "#include <retick/retick.h>\n%s\n", types));
}

static bool world_has(desk *d, rk_document *scene, const char *name) {
    const rk_type *type = rk_editor_find_type(d->editor, name);
    const rk_entity entity = rk_edit_world_entity(d->editor, rk_outline_child_at(scene, 0, 0));
    return type != NULL && rk_world_has(rk_edit_world(d->editor), entity, type);
}

static void nothing_is_compiled_until_the_project_is_trusted(void **state) {
    desk *d = *state;
    write_script(d, "RK_COMPONENT(Health) { int max; };");
    rk_document *scene = desk_document(d, "assets/main.scene", scene_text);
    rk_document_activate(scene);
    const rk_game *first = rk_editor_game(d->editor);
    rk_editor_build(d->editor);
    DESK_AWAIT(d, rk_editor_game(d->editor) != first);
    assert_int_equal(rk_editor_code_state(d->editor), RK_CODE_IS_UNTRUSTED);
    assert_null(rk_editor_find_type(d->editor, "Health"));
    const char *build_lock = test_path(d->space, ".retick/.lock");
    assert_int_equal(rk_path_kind_of(build_lock), RK_PATH_MISSING);
    assert_string_equal(rk_outline_components(rk_outline_find(scene, 1), &d->space->arena)[1], "Mana");
    assert_string_equal(desk_console(d), "");

    rk_editor_trust(d->editor);
    assert_int_equal(rk_editor_code_state(d->editor), RK_CODE_IS_BUILDING);
    DESK_AWAIT(d, rk_editor_code_state(d->editor) == RK_CODE_IS_BUILT);
    assert_true(world_has(d, scene, "Health"));
    assert_int_equal(rk_path_kind_of(build_lock), RK_PATH_FILE);
    assert_contains(desk_console(d), "there is no component 'Mana'");
}

static void a_saved_script_is_built_and_a_broken_one_leaves_the_last_good_code(void **state) {
    desk *d = *state;
    write_script(d, "RK_COMPONENT(Health) { int max };;(");
    desk_open(d, true);
    rk_document *scene = desk_document(d, "assets/main.scene", scene_text);
    rk_document_activate(scene);
    DESK_AWAIT(d, rk_editor_code_state(d->editor) == RK_CODE_IS_BROKEN);
    assert_contains(rk_editor_build_problems(d->editor)->kept.items[0].file, "types.c");
    assert_int_equal(rk_world_count(rk_edit_world(d->editor)), 1);

    write_script(d, "RK_COMPONENT(Health) { int max; }; RK_TAG(Mana);");
    DESK_AWAIT(d, rk_editor_code_state(d->editor) == RK_CODE_IS_BUILT);
    assert_true(world_has(d, scene, "Mana"));

    write_script(d, "RK_COMPONENT(Health) {");
    DESK_AWAIT(d, rk_editor_code_state(d->editor) == RK_CODE_IS_BROKEN);
    assert_true(world_has(d, scene, "Mana"));
    assert_false(rk_document_has_unsaved_edits(scene));
}

static void a_project_opens_though_its_settings_are_broken_and_notices_new_assets(void **state) {
    desk *d = *state;
    test_write(d->space, "game.json", "{,");
    rk_document_activate(desk_document(d, "assets/main.scene", scene_text));
    assert_int_equal(rk_world_count(rk_edit_world(d->editor)), 1);
    assert_int_equal(rk_editor_build_problems(d->editor)->kept.items[0].line, 1);

    test_write_quoted(d->space, "assets/new.prefab", "{'root': {}}");
    DESK_AWAIT(d, rk_catalog_find_name(rk_editor_catalog(d->editor), "new.prefab") != NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_DESK(nothing_is_compiled_until_the_project_is_trusted),
        TEST_AT_DESK(a_saved_script_is_built_and_a_broken_one_leaves_the_last_good_code),
        TEST_AT_DESK(a_project_opens_though_its_settings_are_broken_and_notices_new_assets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
