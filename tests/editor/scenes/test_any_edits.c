#include "scene_desk.h"

#include "base/hash.h"
#include "editor/core/history.h"

enum { SEEDS = 8, STEPS = 60, MOST_ENTITIES = 60 };

/// Every way to write a parent, an id and a name, with an unknown component for good measure.
static const char scene_text[] =
    "{ 'resources': {'Rules': {'hero': 'hero'}},\n"
    "  'entities': [\n"
    "    {'name': 'hero', 'components': {'rk_transform': {'position': [1.0, 2], 'rotation': 0.5}, 'Link': {'target': "
    "'boss/left/tip'}},\n"
    "     'children': [{'name': 'twin', 'components': {'Health': {'rate': [1]}, 'Lost': {'a': 1}}},\n"
    "                  {'name': 'twin', 'parent': 7, 'active': false}]},\n"
    "    {'id': 7, 'components': {'Bag': {'slots': [{'owner': 'hero'}, {'count': 3}]}, 'rk_transform': {'scale': [-2, "
    "1]}}},\n"
    "    {'id': 8, 'components': {'rk_parent': {'entity': 7, 'position': [3, 3]}, 'rk_transform': {'position': [-6, "
    "3]}}},\n"
    "    {'id': 'boss', 'prefab': 'bat.prefab', 'components': {'Boss': {}, 'Health': {'max': 6}},\n"
    "     'overrides': {'wing/Bag': {'spare': {'owner': 8}}, 'rk_transform.position.x': 9}},\n"
    "    {'name': 'rider', 'parent': 'boss/wing', 'components': {'Link': {}}},\n"
    "    {'name': 'eye', 'local': true, 'parent': 'hero', 'children': [{'components': {'Link': {'target': 'eye'}}}]}\n"
    "] }\n";

typedef struct trial {
    desk *d;
    uint64_t dice;
    rk_document *scene, *prefab, *document;
    rk_handle chosen[2];
    size_t count;
    uint32_t prefab_count;
} trial;

static uint32_t roll(trial *t, size_t sides) {
    t->dice = rk_hash_combine(t->dice, 1);
    return (uint32_t)((t->dice >> 32) % sides);
}

static rk_handle any_entity(trial *t) {
    size_t count = 0;
    const rk_outline_node *nodes = rk_outline_nodes(t->document, &count);
    const uint32_t position = roll(t, count + 1);
    return position < count ? nodes[position].handle : 0;
}

static const char *any_name(trial *t) {
    const char *const names[] = {"hero", "twin", "wing", "boss", "7", "a/b", NULL};
    return names[roll(t, RK_COUNT(names))];
}

static const char *any_component(trial *t) {
    const char *const names[] = {"Health", "Link", "Bag", "Boss", "rk_transform", "rk_sprite", "Lost", "Rules"};
    return names[roll(t, RK_COUNT(names))];
}

static bool set_any(trial *t) {
    const char *const numbers[] = {
        "Health.max",   "Health.rate[2]",          "Bag.slots[0].count",    "Bag.spare.count",
        "Rules.ground", "rk_transform.position.x", "rk_transform.rotation", "rk_transform.scale.y"};
    const char *const references[] = {"Link.target", "Bag.slots[0].owner", "Bag.spare.owner", "Rules.hero"};
    const bool is_number = roll(t, 3) > 0;
    const char *path = is_number ? numbers[roll(t, RK_COUNT(numbers))] : references[roll(t, RK_COUNT(references))];
    const json_int_t value = is_number ? 1 + (json_int_t)roll(t, 5) : (json_int_t)any_entity(t);
    const bool resets = roll(t, 5) == 0;
    if (!rk_property_set(t->document, t->chosen, t->count, path, resets ? NULL : json_integer(value), NULL)) {
        return false;
    }
    json_t *found = rk_property_get(t->document, t->chosen[0], path);
    rk_property_info info = {0};
    rk_property_describe(t->document, t->chosen[0], path, &info);
    assert_true(resets      ? !info.can_be_reset
                : is_number ? json_number_value(found) == (double)value
                            : json_integer_value(found) == value);
    json_decref(found);
    return true;
}

static bool copy_and_paste(trial *t) {
    rk_text text = {0};
    bool ok = rk_outline_copy(t->document, t->chosen, t->count, &text, NULL);
    t->document = t->scene;
    ok = ok && rk_outline_paste(t->scene, text.items, any_entity(t), 0, NULL, NULL);
    rk_array_free(&text);
    return ok;
}

static bool edit_values(trial *t) {
    rk_document *document = t->document;
    const rk_transform poses[] = {{{(float)roll(t, 9), 1}, 1, {2, 1}}, {{3, 4}, 0, {1, -1}}};
    switch (roll(t, 14)) {
    case 0:
        return rk_outline_add_component(document, t->chosen, t->count, any_component(t), NULL);
    case 1:
        return document == t->scene &&
               rk_outline_remove_component(document, t->chosen, t->count, any_component(t), NULL);
    case 2:
        return rk_property_insert_item(document, t->chosen, t->count, "Bag.slots", roll(t, 3), NULL);
    case 3:
        return rk_property_remove_item(document, t->chosen, t->count, "Bag.slots", roll(t, 2), NULL);
    case 4:
        return rk_outline_set_world_poses(document, t->chosen, poses, t->count, NULL);
    case 5:
        return rk_prefab_revert(document, t->chosen[0], NULL, NULL);
    case 6:
        return rk_prefab_apply(document, t->chosen[0], NULL, NULL);
    case 7:
        return document == t->scene &&
               rk_outline_replace(document, t->chosen[0], desk_json(t->d, "{'components': {'Boss': {}}}"), NULL);
    case 8:
        return rk_editor_undo(t->d->editor);
    default:
        return set_any(t);
    }
}

static bool edit_structure(trial *t) {
    rk_document *document = t->document;
    const rk_handle other = any_entity(t);
    size_t count = 0;
    rk_outline_nodes(t->scene, &count);
    // Other files name a prefab's parts, so only what keeps those names is done to it.
    switch (document == t->prefab ? roll(t, 2) : count > MOST_ENTITIES ? 2 : roll(t, 13)) {
    case 0:
        return rk_outline_create(document, document == t->prefab ? "new" : any_name(t), other, NULL) != 0;
    case 1:
        return rk_outline_set_active(document, t->chosen, t->count, roll(t, 2), NULL);
    case 2:
        return rk_outline_delete(document, t->chosen, t->count, NULL);
    case 3:
        return rk_outline_duplicate(document, t->chosen, t->count, NULL, NULL);
    case 4:
    case 5:
        return rk_outline_rename(document, t->chosen[0], any_name(t), NULL);
    case 6:
        return copy_and_paste(t);
    case 7:
        return rk_outline_set_local(document, t->chosen, t->count, roll(t, 2), NULL);
    case 8:
        return rk_prefab_instantiate(document, "bat.prefab", other, (rk_vec2){5, 6}, NULL) != 0;
    case 9:
        return rk_prefab_unpack(document, t->chosen[0], NULL);
    case 10:
        return rk_prefab_create(document, t->chosen[0],
                                rk_arena_format(&t->d->space->arena, "made/%u.prefab", t->prefab_count++), NULL);
    default:
        return rk_outline_move(document, t->chosen, t->count, other, rk_outline_child_at(document, other, roll(t, 3)),
                               NULL);
    }
}

static bool edit_structure_and_check_references(trial *t) {
    size_t count = 0;
    const rk_outline_node *nodes = rk_outline_nodes(t->scene, &count);
    rk_handle *pairs = RK_ARENA_NEW(&t->d->space->arena, rk_handle, 2 * count + 1);
    for (size_t i = 0; i < count; i++) {
        pairs[2 * i] = nodes[i].handle;
        pairs[2 * i + 1] = reference_in(t->scene, nodes[i].handle, "Link.target");
    }
    const bool has_edited = edit_structure(t);
    for (size_t i = 0; i < count; i++) {
        if (rk_outline_find(t->scene, pairs[2 * i]) != NULL && rk_outline_find(t->scene, pairs[2 * i + 1]) != NULL) {
            assert_int_equal(reference_in(t->scene, pairs[2 * i], "Link.target"), pairs[2 * i + 1]);
        }
    }
    return has_edited;
}

static void run_seed(trial *t) {
    desk *d = t->d;
    const char *scene_before = desk_text(d, t->scene);
    const char *prefab_before = desk_text(d, t->prefab);
    for (int done = 0; done < STEPS;) {
        t->document = roll(t, 8) == 0 ? t->prefab : t->scene;
        t->chosen[0] = any_entity(t);
        t->chosen[1] = any_entity(t);
        t->count = roll(t, 4) == 0 ? 2 : 1;
        const bool has_edited = roll(t, 3) > 0 ? edit_values(t) : edit_structure_and_check_references(t);
        rk_document_activate(t->scene);
        if (has_edited) {
            assert_world_is_fresh(d);
            done++;
        }
    }
    const char *scene_after = desk_text(d, t->scene);
    const size_t done_count = RK_EDITOR_SERVICE(d->editor, rk_undo_history)->done_count;
    while (rk_editor_undo(d->editor)) {
        rk_document_activate(t->scene);
        assert_world_is_fresh(d);
    }
    assert_string_equal(desk_text(d, t->scene), scene_before);
    assert_string_equal(desk_text(d, t->prefab), prefab_before);
    rk_history_go_to(d->editor, done_count);
    assert_string_equal(desk_text(d, t->scene), scene_after);
    rk_history_go_to(d->editor, 0);
    rk_document_activate(t->scene);
}

static void any_edits_undo_to_the_same_bytes_and_leave_the_world_as_a_fresh_load_has_it(void **state) {
    desk *d = *state;
    desk_write_prefabs(d);
    desk_open_with_script(d);
    trial t = {d, .scene = desk_scene(d, scene_text),
               .prefab = rk_editor_open_document(d->editor, "assets/bat.prefab", NULL)};
    assert_string_equal(desk_text(d, t.scene), scene_text);
    assert_world_is_fresh(d);
    uint64_t seeds = SEEDS;
    rk_parse_uint(getenv("RETICK_TEST_SEEDS") != NULL ? getenv("RETICK_TEST_SEEDS") : "", &seeds);
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        t.dice = seed;
        run_seed(&t);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_DESK(any_edits_undo_to_the_same_bytes_and_leave_the_world_as_a_fresh_load_has_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
