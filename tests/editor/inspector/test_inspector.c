#include "scenes/scene_desk.h"

#include "editor/inspector/fields.h"
#include "editor/scenes/selection.h"
#include <retick/requests.h>

static rk_inspection *inspect(const desk *d) {
    rk_inspection *inspection = RK_EDITOR_SERVICE(d->editor, rk_inspection);
    rk_inspection_update(inspection);
    return inspection;
}

/// As compact JSON, or "mixed" or "none".
static const char *shown(desk *d, const char *path) {
    const rk_inspection *inspection = inspect(d);
    const rk_value_route route = rk_inspection_route(inspection, path, &d->space->arena);
    bool is_mixed = false;
    char *json = json_dumps(rk_inspection_value(inspection, &route, &is_mixed), JSON_ENCODE_ANY | JSON_COMPACT);
    const char *text = rk_arena_string(&d->space->arena, json != NULL ? json : "none");
    free(json);
    return is_mixed ? "mixed" : text;
}

static void several_entities_show_what_they_share_and_keep_what_they_do_not(void **state) {
    desk *d = *state;
    rk_document *scene =
        desk_scene(d, "{'entities': [{'name': 'a', 'components': {'rk_transform': {'position': [1, 5]}, 'rk_light': "
                      "{}, 'Odd': {'x': 1}}},\n"
                      "  {'name': 'b', 'components': {'rk_transform': {'position': [2, 5]}, 'Odd': {'x': 1}}}]}");
    assert_true(rk_editor_run_command(d->editor, "edit.select_all"));
    assert_string_equal(shown(d, "rk_transform.position.x"), "mixed");
    assert_contains(shown(d, "rk_transform.position.y"), "5");
    assert_string_equal(shown(d, "rk_light.radius"), "none");
    assert_string_equal(shown(d, "Odd"), "{\"x\":1}");

    rk_inspection_set(inspect(d), "rk_transform.position.y", json_integer(7));
    assert_string_equal(shown(d, "rk_transform.position.x"), "mixed");
    assert_contains(property_text(d, scene, named(scene, "b"), "rk_transform.position"), "7");
    rk_inspection_act(inspect(d), RK_FIELD_RESET, "rk_transform.position");
    rk_inspection_act(inspect(d), RK_FIELD_REMOVE_GROUP, "Odd");
    assert_null(strstr(desk_text(d, scene), "position"));
    assert_null(strstr(desk_text(d, scene), "Odd"));
}

static void lists_overrides_resources_and_data_are_edited(void **state) {
    desk *d = *state;
    desk_write_prefabs(d);
    test_write_quoted(d->space, "assets/axe.data", "{'type': 'Weapon', 'fields': {'levels': [1, 2]}}");
    desk_open_with_script(d);
    rk_document *scene = desk_scene(d, "{'entities': [{'name': 'one', 'prefab': 'bat.prefab'}]}");
    rk_inspection_add(inspect(d), "Rules");
    rk_inspection_set(inspect(d), "Rules.hero", json_integer((json_int_t)named(scene, "one")));
    assert_contains(desk_text(d, scene), "'hero': 'one'");

    rk_select_entities(scene, ONE(scene, "one"));
    rk_inspection_add(inspect(d), "rk_transform");
    rk_inspection_set(inspect(d), "rk_transform.position.x", json_real(7));
    assert_string_equal(shown(d, "rk_transform.position.x"), "7.0");
    assert_false(rk_inspection_is_overridden(inspect(d), "rk_transform.position"));
    assert_false(rk_inspection_is_overridden(inspect(d), "rk_transform"));
    rk_inspection_set(inspect(d), "rk_transform.scale.x", json_real(2));
    assert_true(rk_inspection_is_overridden(inspect(d), "rk_transform"));

    rk_select_entities(scene, ONE(scene, "wing"));
    assert_null(rk_field_action_title(inspect(d), RK_FIELD_REVERT, "Bag.slots"));
    rk_inspection_act(inspect(d), RK_FIELD_ADD_ITEM, "Bag.slots");
    rk_inspection_act(inspect(d), RK_FIELD_ADD_ITEM, "Bag.slots");
    assert_null(rk_field_action_title(inspect(d), RK_FIELD_ADD_ITEM, "Bag.slots"));
    assert_true(rk_inspection_is_overridden(inspect(d), "Bag.slots"));
    rk_inspection_act(inspect(d), RK_FIELD_REVERT, "Bag.slots");
    assert_string_equal(shown(d, "Bag.slots[1].count"), "none");
    rk_inspection_set(inspect(d), "Bag.spare.count", json_integer(41));
    rk_inspection_act(inspect(d), RK_FIELD_APPLY, "Bag.spare.count");
    assert_false(rk_inspection_is_overridden(inspect(d), "Bag"));
    assert_contains(desk_text(d, rk_editor_open_document(d->editor, "assets/bat.prefab", NULL)), "41");

    rk_select_assets(d->editor, RK_STRINGS("axe.data"), 1, RK_SELECT_ONLY);
    rk_inspection_act(inspect(d), RK_FIELD_LOWER_ITEM, "Weapon.levels[0]");
    assert_string_equal(shown(d, "Weapon.levels"), "[2,1]");
    rk_inspection_act(inspect(d), RK_FIELD_REMOVE_ITEM, "Weapon.levels[1]");
    rk_inspection_set(inspect(d), "Weapon.title", json_string("Axe"));
    assert_string_equal(shown(d, "Weapon.levels"), "[2]");
    assert_contains(desk_text(d, inspect(d)->document), "'title': 'Axe'");
    assert_string_equal(desk_console(d), "");
}

static void numbers_keep_to_their_type_and_angles_are_degrees(void **state) {
    (void)state;
    const rk_type byte = {.kind = RK_KIND_INT, .size = 1};
    const rk_number_style whole = rk_number_style_of(&byte, &(rk_field){.has_max = true, .max = 31});
    assert_true(whole.min == -128 && whole.max == 31);
    const rk_type real = {.kind = RK_KIND_FLOAT, .size = 4};
    const rk_number_style angle = rk_number_style_of(&real, &(rk_field){.unit = "rad", .has_max = true, .max = RK_PI});
    assert_true(angle.max > 179.99 && angle.max < 180.01);
    assert_string_equal(angle.unit, "\u00b0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_DESK(several_entities_show_what_they_share_and_keep_what_they_do_not),
        TEST_AT_DESK(lists_overrides_resources_and_data_are_edited),
        cmocka_unit_test(numbers_keep_to_their_type_and_angles_are_degrees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
