#include "scene_desk.h"

#include "editor/core/history.h"
#include "editor/project/edit_game.h"
#include "editor/scenes/marks.h"
#include "editor/scenes/selection.h"
#include "host/screen.h"
#include "host/stage_parts.h"
#include "runtime/game.h"
#include <retick/hierarchy.h>

static const char family[] =
    "{'entities': [\n"
    "  {'name': 'ship', 'components': {'rk_transform': {'position': [10, 20], 'scale': [2, 2]}},\n"
    "   'children': [{'name': 'gun', 'components': {'rk_owner': {'entity': 'ship'}}}]},\n"
    "  {'name': 'rock', 'components': {'rk_owner': {'entity': 'gun'}, 'Lost': {'a': 1}}}\n"
    "]}\n";

static rk_vec2 position_in_world(desk *d, rk_handle handle) {
    rk_transform pose = {0};
    const rk_world *world = rk_edit_world(d->editor);
    assert_true(
        rk_world_get(world, rk_edit_world_entity(d->editor, handle), rk_world_find_type(world, "rk_transform"), &pose));
    return pose.position;
}

typedef struct hearing {
    rk_document *document;
    rk_text text;
} hearing;

static void hear(void *user, const rk_outline_changed *event, rk_delivery *delivery) {
    (void)delivery;
    hearing *heard = user;
    heard->text.count = 0;
    for (const rk_outline_change *change = event->changes; change < event->changes + event->count; change++) {
        const char *name = rk_outline_name(event->document, change->entity);
        rk_text_printf(&heard->text, "%s:%x:%s ", name != NULL ? name : "", change->flags,
                       change->components[0] != NULL ? change->components[0] : "");
    }
}

static void an_edit_tells_of_just_what_it_has_changed(void **state) {
    desk *d = *state;
    hearing heard = {desk_scene(d, family)};
    rk_document *scene = heard.document;
    const rk_subscription subscription =
        RK_SUBSCRIBE(rk_editor_events(d->editor), rk_outline_changed, hear, .user = &heard);
    const rk_entity gun = rk_edit_world_entity(d->editor, named(scene, "gun"));

    assert_true(rk_property_set(scene, ONE(scene, "ship"), "rk_transform.position.x", json_real(0.1), NULL));
    assert_string_equal(heard.text.items, "ship:80:rk_transform ");
    assert_contains(desk_text(d, scene), "'position': [0.1, 20]");
    assert_true(position_in_world(d, named(scene, "gun")).x == 0.1f);
    assert_true(rk_entity_equal(rk_edit_world_entity(d->editor, named(scene, "gun")), gun));

    assert_true(rk_outline_rename(scene, named(scene, "rock"), "stone", NULL));
    assert_string_equal(heard.text.items, "stone:10: ");
    assert_true(rk_outline_delete(scene, ONE(scene, "stone"), NULL));
    assert_string_equal(heard.text.items, ":2: :8: ");
    assert_true(rk_editor_undo(d->editor));
    assert_string_equal(heard.text.items, ":8: stone:1: ");
    rk_events_unsubscribe(rk_editor_events(d->editor), subscription);
    rk_array_free(&heard.text);
}

static void references_follow_a_name_and_get_an_id_only_when_it_is_shared(void **state) {
    desk *d = *state;
    rk_document *scene = desk_scene(d, family);
    const rk_handle gun = named(scene, "gun");
    assert_true(rk_outline_rename(scene, gun, "cannon", NULL));
    assert_contains(desk_text(d, scene), "{'entity': 'cannon'}");
    assert_lacks(desk_text(d, scene), "'id'");

    assert_true(rk_outline_duplicate(scene, ONE(scene, "ship"), NULL, NULL));
    assert_contains(desk_text(d, scene), "'id': 'cannon-2'");
    assert_int_equal(reference_in(scene, named(scene, "rock"), "rk_owner.entity"), gun);
    const rk_handle copy = named(scene, "ship 2");
    assert_int_equal(rk_outline_child_at(scene, 0, 1), copy);
    assert_int_equal(reference_in(scene, rk_outline_child_at(scene, copy, 0), "rk_owner.entity"), copy);

    assert_true(rk_outline_delete(scene, ONE(scene, "ship"), NULL));
    assert_contains(desk_text(d, scene), "{'entity': null}, 'Lost': {'a': 1}");
    assert_world_is_fresh(d);
}

static void a_moved_entity_stays_where_it_is_in_the_world(void **state) {
    desk *d = *state;
    rk_document *scene = desk_scene(d, family);
    const rk_handle rock = named(scene, "rock");
    assert_true(rk_outline_move(scene, &rock, 1, named(scene, "ship"), named(scene, "gun"), NULL));
    assert_int_equal(rk_outline_child_at(scene, named(scene, "ship"), 0), rock);
    assert_string_equal(property_text(d, scene, rock, "rk_transform"),
                        "{'position':[-5.0,-10.0],'rotation':0.0,'scale':[0.5,0.5]}");
    assert_true(position_in_world(d, rock).x == 0 && position_in_world(d, rock).y == 0);

    rk_error err;
    assert_false(rk_outline_move(scene, ONE(scene, "ship"), rock, 0, &err));
    assert_contains(err.message, "'ship' cannot go inside itself");
    assert_false(rk_outline_set_local(scene, ONE(scene, "gun"), true, &err));
    assert_contains(err.message, "refers to the local entity");
}

static void entities_are_pasted_into_another_scene(void **state) {
    desk *d = *state;
    rk_document *scene = desk_scene(d, family);
    rk_document *other = desk_document(d, "assets/other.scene", "{}");
    rk_text text = {0};
    assert_true(rk_outline_copy(scene, ONE(scene, "ship"), &text, NULL));
    assert_true(rk_outline_paste(other, text.items, 0, 0, NULL, NULL));
    assert_int_equal(reference_in(other, named(other, "gun"), "rk_owner.entity"), named(other, "ship"));
    rk_array_free(&text);

    assert_true(rk_outline_paste(other, "{\"name\": \"x\", \"components\": {\"rk_owner\": {\"entity\": \"rock\"}}}", 0,
                                 0, NULL, NULL));
    assert_int_equal(rk_outline_problems(other)->kept.count, 0);
    rk_error err;
    assert_false(rk_outline_paste(other, "milk, eggs", 0, 0, NULL, &err));
    assert_contains(err.message, "not an entity");
}

static void properties_are_checked_and_written_by_reflection(void **state) {
    desk *d = *state;
    desk_open_with_script(d);
    rk_document *scene = desk_scene(d, "{'entities': [{'name': 'a', 'components': {'Health': {}, 'Bag': {}}}]}");
    const rk_handle a = named(scene, "a");
    rk_error err;
    assert_string_equal(property_text(d, scene, a, "Health.max"), "10");
    assert_false(rk_property_set(scene, &a, 1, "Health.max", json_string("many"), &err));
    assert_contains(err.message, "'Health.max' is a string; make it a whole number");
    assert_false(rk_property_set(scene, &a, 1, "Health.mux", json_integer(1), &err));
    assert_contains(err.message, "did you mean");
    assert_false(rk_property_set(scene, &a, 1, "Bag.spare.owner", json_integer(99), &err));
    assert_false(rk_document_has_unsaved_edits(scene));

    assert_true(rk_property_set(scene, &a, 1, "Health.rate[1]", json_real(2.5), NULL));
    assert_true(rk_property_insert_item(scene, &a, 1, "Bag.slots", 0, NULL));
    assert_true(rk_property_set(scene, &a, 1, "Bag.slots[0].owner", json_integer((json_int_t)a), NULL));
    assert_true(rk_property_set(scene, &(rk_handle){0}, 1, "Rules.ground", json_integer(7), NULL));
    assert_contains(desk_text(d, scene), "'rate': [0, 2.5]");
    assert_contains(desk_text(d, scene), "'owner': 'a'");
    assert_world_is_fresh(d);
    assert_true(rk_property_set(scene, &a, 1, "Health.rate", NULL, NULL));
    assert_contains(desk_text(d, scene), "'Health': {}");

    rk_document *data = desk_document(d, "assets/axe.data", "{'type': 'Weapon', 'fields': {'levels': [1, 2]}}");
    const rk_handle none = 0;
    assert_true(rk_property_set(data, &none, 1, "reach.y", json_integer(3), NULL));
    assert_true(rk_property_set(data, &none, 1, "title", json_string("Axe"), NULL));
    assert_true(rk_property_move_item(data, &none, 1, "levels", 0, 1, NULL));
    assert_false(rk_property_set(data, &none, 1, "levels[2]", json_integer(3), &err));
    assert_string_equal(desk_text(d, data),
                        "{'type': 'Weapon', 'fields': {'levels': [2, 1], 'reach': [0, 3], 'title': 'Axe'}}");
}

static void a_scene_with_errors_shows_the_rest_and_says_each_once(void **state) {
    desk *d = *state;
    test_write(d->space, "assets/broken.prefab", "{");
    rk_document *scene = desk_scene(
        d, "{'entities': [7,\n"
           "  {'id': 1, 'name': 'a', 'parent': 'b', 'components': {'rk_transform': {'rotation': 'x'}}},\n"
           "  {'id': 1, 'name': 'b', 'parent': 'a', 'components': []},\n"
           "  {'name': 'c', 'prefab': 'broken.prefab', 'children': 3, 'components': {'rk_transform': {}}}]}");
    assert_int_equal(rk_world_count(rk_edit_world(d->editor)), 3);
    const char *said = desk_console(d);
    assert_contains(said, "'rk_transform.rotation' is a string");
    assert_contains(said, "the entity on line 2 already has the id 1");
    assert_contains(said, "circle");

    assert_true(rk_property_set(scene, ONE(scene, "c"), "rk_transform.position.x", json_integer(4), NULL));
    assert_true(rk_outline_create(scene, "d", 0, NULL) != 0);
    assert_string_equal(desk_console(d), said);
    assert_true(position_in_world(d, named(scene, "c")).x == 4);
    assert_false(rk_outline_create(scene, "e", named(scene, "c"), NULL));
}

static void a_jump_to_a_line_selects_the_entity_that_is_written_there(void **state) {
    desk *d = *state;
    rk_document *scene = desk_scene(d, family);
    RK_PUBLISH(rk_editor_events(d->editor), rk_file_wanted, &(rk_file_wanted){{"assets/main.scene", 3, 40}});
    assert_true(rk_is_selected(scene, named(scene, "gun")));
    RK_PUBLISH(rk_editor_events(d->editor), rk_file_wanted, &(rk_file_wanted){{"assets/main.scene", 2}});
    assert_true(rk_is_selected(scene, named(scene, "ship")) && !rk_is_selected(scene, named(scene, "gun")));
}

static void a_step_names_its_entity(void **state) {
    desk *d = *state;
    rk_document *scene = desk_scene(d, family);
    assert_true(rk_outline_rename(scene, named(scene, "ship"), "boat", NULL));
    const rk_handle both[] = {named(scene, "boat"), rk_outline_create(scene, "buoy", 0, NULL)};
    assert_true(rk_property_set(scene, both, 2, "rk_transform.rotation", json_real(1), NULL));
    assert_true(rk_outline_delete(scene, ONE(scene, "boat"), NULL));
    const rk_undo_step *steps = RK_EDITOR_SERVICE(d->editor, rk_undo_history)->steps.items;
    assert_string_equal(steps[0].subject, "boat");
    assert_string_equal(steps[2].subject, "2 entities");
    assert_string_equal(steps[3].subject, "boat");
}

static void hiding_and_locking_leave_the_document_alone_and_are_remembered(void **state) {
    desk *d = *state;
    rk_document *scene = desk_scene(d, family);
    rk_outline_mark(scene, ONE(scene, "rock"), RK_ENTITY_LOCKED, true);
    rk_outline_mark(scene, ONE(scene, "ship"), RK_ENTITY_HIDDEN, true);
    const rk_world *world = rk_edit_world(d->editor);
    assert_true(rk_world_has(world, rk_edit_world_entity(d->editor, named(scene, "gun")),
                             rk_world_find_type(world, "rk_under_inactive")));
    assert_true(rk_outline_is_under_mark(scene, named(scene, "gun"), RK_ENTITY_HIDDEN));
    assert_false(rk_document_has_unsaved_edits(scene));
    assert_true(rk_editor_undo(d->editor));
    assert_world_is_fresh(d);

    desk_open(d, false);
    scene = desk_scene(d, family);
    assert_true(rk_outline_has_mark(scene, named(scene, "rock"), RK_ENTITY_LOCKED));
    assert_false(rk_outline_has_mark(scene, named(scene, "ship"), RK_ENTITY_HIDDEN));
}

static void the_selection_keeps_its_order_and_loses_what_is_deleted(void **state) {
    desk *d = *state;
    rk_document *scene = desk_scene(d, family);
    const rk_handle all[] = {named(scene, "rock"), named(scene, "gun"), named(scene, "ship"), 999};
    rk_select_entities(scene, all, RK_COUNT(all));
    rk_select(scene, &all[2], 1, RK_SELECT_TOGGLE);
    size_t count = 0;
    assert_memory_equal(rk_selected_entities(scene, &count), all, 2 * sizeof *all);
    assert_int_equal(count, 2);

    rk_select_assets(d->editor, (const char *const[]){"main.scene"}, 1, RK_SELECT_ONLY);
    assert_true(rk_outline_delete(scene, &all[2], 1, NULL));
    assert_true(rk_is_selected(scene, all[0]) && !rk_is_selected(scene, all[1]));
    assert_true(rk_selection_is_of_assets(d->editor));
    assert_string_equal(rk_selected_asset_at(d->editor, 0), "main.scene");
}

static void leaving_preview_restores_the_document(void **state) {
    desk *d = *state;
    rk_document *scene = desk_scene(d, family);
    rk_edit_world_set_preview(d->editor, true);
    rk_game_frame(rk_editor_game(d->editor), 1);
    assert_int_equal(rk_editor_game(d->editor)->frame.mode, RK_MODE_PREVIEW);
    assert_true(
        rk_world_despawn(rk_edit_world(d->editor), rk_edit_world_entity(d->editor, named(scene, "rock")), NULL));
    rk_edit_world_set_preview(d->editor, false);
    rk_game_frame(rk_editor_game(d->editor), 1000000000);
    assert_world_is_fresh(d);
}

static const rk_scene_maps *shown_maps(desk *d) {
    rk_game *game = rk_editor_game(d->editor);
    rk_game_frame(game, 1);
    rk_screen_draw(RK_SERVICE(game->services, rk_screen, NULL), game, 1);
    return &RK_SERVICE(game->frame.services, rk_shared_stage, NULL)->stage->maps;
}

static void a_map_shows_at_once_and_follows_a_drag(void **state) {
    desk *d = *state;
    test_write(d->space, "assets/cave.tmx",
               "<map orientation='orthogonal' width='2' height='1' tilewidth='8' tileheight='8'>"
               "<layer width='2' height='1'><data encoding='csv'>0,0</data></layer></map>");
    rk_document *scene = desk_scene(d, family);
    assert_true(rk_outline_add_component(scene, ONE(scene, "gun"), "rk_tilemap", NULL));
    assert_true(rk_property_set(scene, ONE(scene, "gun"), "rk_tilemap.map", json_string("cave.tmx"), NULL));
    assert_true(shown_maps(d)->maps.items[0].origin.x == 10);

    rk_editor_begin(d->editor, "Drag");
    assert_true(rk_outline_set_world_poses(scene, (rk_handle[]){named(scene, "ship")},
                                           &(rk_transform){{30, 20}, 0, {2, 2}}, 1, NULL));
    rk_editor_pump(d->editor);
    assert_true(shown_maps(d)->maps.items[0].origin.x == 30 && shown_maps(d)->bounds.min.x == 10);
    rk_editor_commit(d->editor);
    rk_editor_pump(d->editor);
    assert_true(shown_maps(d)->bounds.min.x == 30);

    assert_true(rk_property_set(scene, ONE(scene, "ship"), "rk_transform.position.x", json_real(1e30), NULL));
    rk_editor_pump(d->editor);
    assert_int_equal(shown_maps(d)->maps.count, 0);
    assert_contains(desk_console(d), "too far out");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_DESK(an_edit_tells_of_just_what_it_has_changed),
        TEST_AT_DESK(references_follow_a_name_and_get_an_id_only_when_it_is_shared),
        TEST_AT_DESK(a_moved_entity_stays_where_it_is_in_the_world),
        TEST_AT_DESK(entities_are_pasted_into_another_scene),
        TEST_AT_DESK(properties_are_checked_and_written_by_reflection),
        TEST_AT_DESK(a_scene_with_errors_shows_the_rest_and_says_each_once),
        TEST_AT_DESK(a_jump_to_a_line_selects_the_entity_that_is_written_there),
        TEST_AT_DESK(a_step_names_its_entity),
        TEST_AT_DESK(hiding_and_locking_leave_the_document_alone_and_are_remembered),
        TEST_AT_DESK(the_selection_keeps_its_order_and_loses_what_is_deleted),
        TEST_AT_DESK(leaving_preview_restores_the_document),
        TEST_AT_DESK(a_map_shows_at_once_and_follows_a_drag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
