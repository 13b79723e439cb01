#include "scenes/scene_desk.h"

#include "editor/hierarchy/entity_commands.h"
#include "editor/hierarchy/tree.h"
#include "editor/palette/palette.h"
#include "editor/prefabs/prefab_commands.h"
#include "editor/scenes/marks.h"
#include <retick/requests.h>

static rk_document *open_family(desk *d) {
    return desk_scene(d, "{'entities': [{'name': 'a', 'children': [{'name': 'b', 'children': [{'name': 'Cat'}]}]},\n"
                         "  {'name': 'd', 'components': {'rk_light': {}}}, {'name': 'e'}]}\n");
}

/// A dot for each level, and a star after those that are selected.
static const char *rows(desk *d) {
    const rk_entity_tree *tree = rk_editor_tree(d->editor);
    const char *text = "";
    for (size_t i = 0; i < tree->rows.count; i++) {
        const rk_tree_row *row = &tree->rows.items[i];
        text =
            rk_arena_format(&d->space->arena, "%s%s%.*s%s%s", text, i > 0 ? " " : "", (int)row->depth, "....",
                            rk_outline_name(tree->document, row->key), rk_tree_is_selected(tree, row->key) ? "*" : "");
    }
    return text;
}

static void rows_fold_and_are_found_with_their_ancestors(void **state) {
    desk *d = *state;
    rk_document *scene = open_family(d);
    rk_tree_fold(rk_editor_tree(d->editor), named(scene, "a"), false);
    assert_string_equal(rows(d), "a d e");
    rk_tree_filter(rk_editor_tree(d->editor), "cA");
    assert_string_equal(rows(d), "a .b ..Cat");
    rk_tree_filter(rk_editor_tree(d->editor), "t:light");
    assert_string_equal(rows(d), "d");
    rk_tree_filter(rk_editor_tree(d->editor), "");
    assert_string_equal(rows(d), "a d e");

    assert_false(RK_PUBLISH(rk_editor_events(d->editor), rk_entity_wanted, &(rk_entity_wanted){"Cat"}));
    assert_string_equal(rows(d), "a .b ..Cat* d e");
    rk_palette palette = {0};
    rk_palette_search(&palette, d->editor, NULL, "@e");
    assert_int_equal(palette.results.count, 1);
    const rk_palette_result *found = palette.results.items;
    found->provider->choose(d->editor, found->provider->user, found->item.key);
    rk_palette_free(&palette);
    assert_string_equal(rows(d), "a .b ..Cat d e*");
}

static void the_palette_finds_a_nameless_instance_by_its_prefab(void **state) {
    desk *d = *state;
    test_write(d->space, "assets/crate.prefab", "{\"root\": {}}");
    desk_scene(d, "{'entities': [{'prefab': 'crate.prefab'}, {}]}");
    rk_palette palette = {0};
    rk_palette_search(&palette, d->editor, NULL, "@crate");
    assert_int_equal(palette.results.count, 1);
    rk_palette_free(&palette);
}

static void clicks_and_keys_select_ranges(void **state) {
    desk *d = *state;
    open_family(d);
    rk_tree_pick_row(rk_editor_tree(d->editor), 3, RK_PICK_ONLY);
    rk_tree_step(rk_editor_tree(d->editor), -2, RK_PICK_RANGE);
    rk_tree_pick_row(rk_editor_tree(d->editor), 2, RK_PICK_TOGGLE);
    assert_string_equal(rows(d), "a .b* ..Cat d* e");
    rk_tree_step_sideways(rk_editor_tree(d->editor), false);
    rk_tree_step_sideways(rk_editor_tree(d->editor), false);
    assert_string_equal(rows(d), "a .b* d e");
    rk_tree_pick_row(rk_editor_tree(d->editor), 9, RK_PICK_ONLY);
    assert_string_equal(rows(d), "a .b d e");
}

static void drops_reparent_and_reorder(void **state) {
    desk *d = *state;
    rk_document *scene = open_family(d);
    rk_select_entities(scene, ONE(scene, "e"));
    assert_true(rk_tree_drop(rk_editor_tree(d->editor), 0, RK_DROP_AFTER, NULL));
    assert_string_equal(rows(d), "a .e* .b ..Cat d");
    assert_true(rk_editor_run_command(d->editor, "entity.move_down"));
    assert_string_equal(rows(d), "a .b ..Cat .e* d");
    assert_true(rk_tree_drop(rk_editor_tree(d->editor), 0, RK_DROP_BEFORE, NULL));
    assert_true(rk_tree_drop(rk_editor_tree(d->editor), 4, RK_DROP_INTO, NULL));
    assert_string_equal(rows(d), "a .b ..Cat d .e*");
    assert_true(rk_tree_drop(rk_editor_tree(d->editor), 5, RK_DROP_INTO, NULL));
    assert_string_equal(rows(d), "a .b ..Cat d e*");
    rk_select_entities(scene, ONE(scene, "a"));
    rk_error err;
    assert_false(rk_tree_drop(rk_editor_tree(d->editor), 2, RK_DROP_INTO, &err));
    assert_contains(err.message, "inside itself");
}

static void every_template_makes_an_entity_that_loads(void **state) {
    desk *d = *state;
    rk_document *scene = desk_scene(d, "{'entities': []}");
    const char *const *names = RK_STRINGS("empty", "child", "sprite", "label", "tilemap", "camera", "light", "emitter",
                                          "sound", "collider", "body");
    for (size_t i = 0; names[i] != NULL; i++) {
        assert_true(rk_editor_run_command(d->editor, rk_arena_format(&d->space->arena, "entity.create.%s", names[i])));
        assert_int_equal(rk_editor_tree(d->editor)->rows.count, i + 1);
    }
    assert_string_equal(desk_console(d), "");
    assert_world_is_fresh(d);
    assert_true(rk_editor_run_command(d->editor, "entity.locked"));
    assert_true(rk_outline_has_mark(scene, named(scene, "body"), RK_ENTITY_LOCKED));
    assert_true(rk_editor_run_command(d->editor, "edit.select_all"));
    assert_true(rk_editor_run_command(d->editor, "edit.delete"));
    assert_string_equal(rows(d), "");
    assert_false(rk_editor_run_command(d->editor, "edit.delete"));
}

static void commands_make_add_unpack_and_open_prefabs(void **state) {
    desk *d = *state;
    rk_document *scene = open_family(d);
    rk_select_entities(scene, ONE(scene, "d"));
    assert_false(rk_editor_run_command(d->editor, "prefab.unpack"));
    assert_true(rk_prefab_create_from_selection(d->editor, "lamp", NULL));
    assert_true(rk_editor_run_command(d->editor, "prefab.unpack"));
    assert_contains(desk_text(d, scene), "rk_light");
    rk_prefab_choices().choose(d->editor, NULL, "lamp.prefab");
    assert_string_equal(rk_outline_find(scene, rk_leading_entity(d->editor))->prefab, "lamp.prefab");
    assert_true(rk_editor_run_command(d->editor, "prefab.open"));
    assert_string_equal(rk_document_path(rk_editor_active_document(d->editor)), "assets/lamp.prefab");
    rk_paste_entities(d->editor, "{\"name\": \"moth\", \"components\": {}}");
    assert_string_equal(rows(d), "d .moth*");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_DESK(rows_fold_and_are_found_with_their_ancestors),
        TEST_AT_DESK(the_palette_finds_a_nameless_instance_by_its_prefab),
        TEST_AT_DESK(clicks_and_keys_select_ranges),
        TEST_AT_DESK(drops_reparent_and_reorder),
        TEST_AT_DESK(every_template_makes_an_entity_that_loads),
        TEST_AT_DESK(commands_make_add_unpack_and_open_prefabs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
