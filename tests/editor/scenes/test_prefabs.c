#include "scene_desk.h"

static rk_document *open_roost(desk *d) {
    desk_write_prefabs(d);
    desk_open_with_script(d);
    return desk_scene(
        d, "{'entities': [{'name': 'one', 'prefab': 'bat.prefab'}, {'name': 'two', 'prefab': 'bat.prefab'},\n"
           "  {'name': 'hunter', 'components': {'Link': {'target': 'one/left/tip'}}}]}");
}

static bool is_overridden(rk_document *scene, rk_handle entity, const char *path) {
    rk_property_info info = {0};
    assert_true(rk_property_describe(scene, entity, path, &info));
    return info.is_overridden;
}

static void edits_in_an_instance_are_overrides_that_can_be_reverted_or_applied(void **state) {
    desk *d = *state;
    rk_document *scene = open_roost(d);
    const char *before = desk_text(d, scene);
    const rk_handle tip = named(scene, "tip");
    assert_string_equal(property_text(d, scene, tip, "Health.max"), "2");
    assert_true(rk_property_set(scene, &tip, 1, "Health.max", json_integer(9), NULL));
    assert_contains(desk_text(d, scene), "'left/tip/Health.max': 9");
    assert_true(is_overridden(scene, tip, "Health") && !is_overridden(scene, tip, "Health.rate"));
    assert_true(rk_prefab_revert(scene, tip, "Health.max", NULL));
    assert_string_equal(desk_text(d, scene), before);

    assert_true(rk_property_set(scene, &tip, 1, "Health.max", json_integer(9), NULL));
    assert_true(rk_outline_set_active(scene, ONE(scene, "wing"), false, NULL));
    assert_true(rk_outline_add_component(scene, ONE(scene, "one"), "Boss", NULL));
    size_t count = 0;
    rk_prefab_overrides(scene, tip, &d->space->arena, &count);
    assert_int_equal(count, 3);
    assert_true(rk_prefab_apply(scene, tip, NULL, NULL));
    assert_string_equal(desk_text(d, scene), before);
    rk_document *bat = rk_prefab_open(scene, named(scene, "one"), NULL);
    assert_contains(desk_text(d, bat), "'tip/Health.max': 9");
    assert_string_equal(property_text(d, scene, named(scene, "two"), "Boss"), "{}");
    assert_world_is_fresh(d);

    assert_true(rk_editor_undo(d->editor));
    assert_false(rk_document_has_unsaved_edits(bat));
    assert_true(is_overridden(scene, tip, "Health.max"));
    assert_ptr_equal(rk_editor_active_document(d->editor), scene);
    rk_error err;
    assert_false(rk_outline_delete(scene, &tip, 1, &err));
    assert_contains(err.message, "'tip' is a part of an instance of bat.prefab");
}

static void instances_follow_their_prefab_in_the_editor_and_on_disk(void **state) {
    desk *d = *state;
    rk_document *scene = open_roost(d);
    const rk_handle wing = named(scene, "wing");
    assert_true(rk_property_set(scene, &wing, 1, "Bag.spare.count", json_integer(4), NULL));
    rk_document *bat = rk_prefab_open(scene, wing, NULL);
    assert_true(rk_outline_rename(bat, named(bat, "wing"), "flap", NULL));
    assert_string_equal(rk_outline_name(scene, wing), "flap");
    assert_string_equal(property_text(d, scene, wing, "Bag.spare.count"), "4");
    rk_document_close(bat);
    assert_string_equal(rk_outline_name(scene, wing), "wing");

    rk_document *gun = rk_prefab_open(scene, named(scene, "gun"), NULL);
    rk_document_activate(gun);
    assert_int_equal(rk_world_count(rk_edit_world(d->editor)), 2);
    rk_error err;
    assert_false(rk_prefab_instantiate(gun, "bat.prefab", 0, (rk_vec2){0}, &err));
    assert_contains(err.message, "would contain itself");
    rk_document_close(gun);

    test_write_quoted(d->space, "assets/gun.prefab",
                      "{'root': {'name': 'bow', 'children': [{'id': 'tip', 'components': {'Health': {}}}]}}");
    const rk_handle weapon = named(scene, "gun");
    DESK_AWAIT(d, strcmp(rk_outline_name(scene, weapon), "bow") == 0);
    assert_world_is_fresh(d);
}

static void a_prefab_that_is_in_use_takes_a_nested_instance(void **state) {
    desk *d = *state;
    test_write_quoted(d->space, "assets/spark.prefab", "{'root': {'name': 'spark'}}");
    rk_document *scene = open_roost(d);
    rk_document *gun = rk_prefab_open(scene, named(scene, "gun"), NULL);
    const rk_handle spark = rk_prefab_instantiate(gun, "spark.prefab", 0, (rk_vec2){1, 2}, NULL);
    assert_true(is_overridden(gun, spark, "rk_transform.position"));
    assert_true(rk_property_set(scene, ONE(scene, "spark"), "rk_transform.rotation", json_integer(1), NULL));
    assert_contains(desk_text(d, scene), "'left/spark/rk_transform.rotation': 1");
    assert_world_is_fresh(d);
}

static void unpacking_and_making_a_prefab_keep_values_and_references(void **state) {
    desk *d = *state;
    rk_document *scene = open_roost(d);
    const rk_handle one = named(scene, "one");
    const rk_handle hunter = named(scene, "hunter");
    assert_true(rk_prefab_unpack(scene, one, NULL));
    assert_false(rk_outline_is_part(rk_outline_find(scene, named(scene, "tip"))));
    assert_int_equal(reference_in(scene, hunter, "Link.target"), named(scene, "tip"));
    assert_string_equal(property_text(d, scene, named(scene, "wing"), "rk_transform.position"), "[4.0,0.0]");
    assert_world_is_fresh(d);

    assert_true(
        rk_property_set(scene, ONE(scene, "wing"), "Bag.slots[0].owner", json_integer((json_int_t)hunter), NULL));
    assert_true(rk_property_set(scene, &one, 1, "rk_transform.position.y", json_integer(8), NULL));
    rk_error err;
    assert_false(rk_prefab_create(scene, one, "bat.prefab", &err));
    assert_false(rk_prefab_create(scene, one, "../out.prefab", &err));
    assert_true(rk_prefab_create(scene, one, "foes/new.prefab", &err));
    assert_string_equal(rk_outline_find(scene, one)->prefab, "foes/new.prefab");
    assert_true(rk_outline_is_part(rk_outline_find(scene, named(scene, "tip"))));
    assert_int_equal(reference_in(scene, hunter, "Link.target"), named(scene, "tip"));
    assert_int_equal(reference_in(scene, named(scene, "wing"), "Bag.slots[0].owner"), hunter);
    assert_string_equal(property_text(d, scene, one, "rk_transform.position"), "[0.0,8.0]");
    assert_world_is_fresh(d);
    assert_false(rk_prefab_apply(scene, named(scene, "wing"), "Bag.slots", &err));
    assert_contains(err.message, "outside the instance");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_DESK(edits_in_an_instance_are_overrides_that_can_be_reverted_or_applied),
        TEST_AT_DESK(instances_follow_their_prefab_in_the_editor_and_on_disk),
        TEST_AT_DESK(a_prefab_that_is_in_use_takes_a_nested_instance),
        TEST_AT_DESK(unpacking_and_making_a_prefab_keep_values_and_references),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
