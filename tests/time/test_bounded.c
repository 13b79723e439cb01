#include "support.h"

#include "base/os/process.h"
#include "hands.h"
#include "runtime/scene.h"
#include <hands_module.h>
#include <retick/sim.h>

static const rk_module *const modules[] = {&hands_module, NULL};

static void a_list_keeps_its_order_its_bound_and_zeroes_in_what_is_unused(void **state) {
    (void)state;
    Hand hand = {0};
    for (int16_t bid = 1; bid <= 5; bid++) {
        assert_int_equal(RK_LIST_PUSH(&hand.bids, bid), bid <= 4);
    }
    assert_true(RK_LIST_REMOVE(&hand.bids, 1));
    assert_false(RK_LIST_REMOVE(&hand.bids, 3) || RK_LIST_REMOVE(&hand.bids, -1));
    assert_int_equal(hand.bids.count, 3);
    assert_memory_equal(hand.bids.items, ((const int16_t[]){1, 3, 4, 0}), sizeof hand.bids.items);

    hand.bids.count = UINT32_MAX;
    assert_false(RK_LIST_PUSH(&hand.bids, 9) || RK_LIST_REMOVE(&hand.bids, 4));
    assert_true(RK_LIST_REMOVE(&hand.bids, 0) && hand.bids.count == 3 && hand.name.text[0] == '\0');
    RK_LIST_CLEAR(&hand.bids);
    assert_true(hand.bids.count == 0 && hand.bids.items[0] == 0);
}

static void a_string_is_cut_between_characters(void **state) {
    (void)state;
    Hand hand = {0};
    assert_true(RK_STRING_SET(&hand.name, "a€"));
    assert_false(RK_STRING_APPEND(&hand.name, "b€"));
    assert_string_equal(hand.name.text, "a€b");
    assert_true(RK_STRING_SET(&hand.name, hand.name.text + 4) && RK_STRING_APPEND(&hand.name, hand.name.text));
    assert_memory_equal(hand.name.text, "bb\0\0\0\0\0", sizeof hand.name.text);

    memset(hand.name.text, 'x', sizeof hand.name.text);
    assert_false(RK_STRING_APPEND(&hand.name, "y"));
    assert_string_equal(hand.name.text, "xxxxxxx");
    RK_STRING_CLEAR(&hand.name);
    assert_int_equal(hand.name.text[3], 0);
}

/// Loads entities, written with single quotes. Returns the problems if there were any, and otherwise the dump.
static const char *load_and_dump(test_space *space, const char *entities) {
    char *text = rk_arena_format(&space->arena, entities[0] == '[' ? "{'entities': %s}" : "%s", entities);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    rk_world *world = rk_world_create(&(rk_world_desc){modules}, NULL);
    rk_catalog catalog = {0};
    test_report problems;
    test_report_start(&problems);
    rk_scene_load(world, test_write(space, "a.scene", text), &catalog, &problems.report);
    if (problems.lines.count == 0) {
        rk_scene_dump(world, &catalog, &problems.lines);
    }
    const char *result = rk_arena_string(&space->arena, rk_text_string(&problems.lines));
    rk_array_free(&problems.lines);
    rk_world_destroy(world);
    return result;
}

static void scenes_and_dumps_write_lists_strings_and_states_plainly(void **state) {
    const char *dump = load_and_dump(*state, "[{'name': 'a', 'components': {'Hand': {}, 'Player': {}}},"
                                             " {'components': {'Player': {'trumps': {'state': 'CLUBS'}, 'won': []},"
                                             " 'Hand': {'cards': [{'owner': 'a'}], 'bids': [9], 'name': 'a\\n€bc'}}}]");
    assert_contains(dump, "\"Hand\": {\"cards\": [], \"bids\": [3, 4], \"name\": \"né\"}");
    assert_contains(dump, "\"trumps\": {\"state\": \"HEARTS\"");
    assert_contains(dump, "\"won\": [{\"suit\": \"HEARTS\", \"rank\": 7, \"owner\": null}]");
    assert_contains(dump, "[{\"suit\": \"CLUBS\", \"rank\": 7, \"owner\": 0}], \"bids\": [9], \"name\": \"a\\n€bc\"}");
    assert_contains(dump, "\"trumps\": {\"state\": \"CLUBS\"");
    assert_string_equal(load_and_dump(*state, dump), dump);
}

static void a_dump_of_a_spoilt_list_and_string_still_loads(void **state) {
    rk_world *world = rk_world_create(&(rk_world_desc){modules}, NULL);
    rk_world_spawn(world,
                   &RK_VALUE(Hand, .bids = {{3, 3, 3, 3}, 99},
                             .name = {"a\xff"
                                      "cdefgh"}),
                   1, NULL);
    rk_text dump = {0};
    rk_scene_dump(world, &(rk_catalog){0}, &dump);
    assert_contains(load_and_dump(*state, dump.items), "\"bids\": [3, 3, 3, 3], \"name\": \"a?cdefg\"");
    rk_array_free(&dump);
    rk_world_destroy(world);
}

static void what_does_not_fit_is_refused_with_its_place_and_its_bound(void **state) {
    const char *problems =
        load_and_dump(*state, "[{'components': {'Hand': {\n'bids': [3, 3, 3, 3, 3],\n'name': 'éééé',\n'cards': {}}}}]");
    assert_contains(problems, "a.scene:2:9: error RK0208: 'Hand.bids' has 5 items and room for 4; ");
    assert_contains(problems, "a.scene:3:9: error RK0208: 'Hand.name' takes 8 bytes of UTF-8 and has room for 7; ");
    assert_contains(problems, "'Hand.cards' is an object; make it a list");
}

static Hand load_save(test_space *space, const char *writer, test_report *problems) {
    const char *path = test_path(space, "hand.state");
    rk_text bytes = {0};
    int status = -1;
    assert_true(rk_process_run((const char *const[]){writer, path, NULL}, &bytes, &status, NULL));
    assert_true(status == 0 && rk_read_file(path, &bytes, NULL));
    rk_sim *sim = rk_sim_create(&(rk_sim_desc){.modules = modules}, NULL);
    test_report_start(problems);
    assert_true(rk_sim_load(sim, (const uint8_t *)bytes.items, bytes.count, path, &problems->report));
    Hand hand;
    assert_true(rk_world_get(rk_sim_world(sim), (rk_entity){0, 1}, RK_TYPE(Hand), &hand));
    rk_array_free(&bytes);
    rk_sim_destroy(sim);
    return hand;
}

static void a_save_loads_whole_after_the_bounds_have_grown(void **state) {
    test_report problems;
    const Hand hand = load_save(*state, WRITE_SMALL_HANDS, &problems);
    assert_int_equal(problems.lines.count, 0);
    assert_true(hand.cards.count == 2 && hand.cards.items[1].suit == HEARTS && hand.cards.items[2].rank == 0);
    assert_memory_equal(hand.bids.items, ((const int16_t[]){0, 1, 0, 0}), sizeof hand.bids.items);
    assert_memory_equal(hand.name.text, "é\0\0\0\0\0", sizeof hand.name.text);
}

static void a_save_is_cut_to_fit_after_they_have_shrunk(void **state) {
    test_report problems;
    const Hand hand = load_save(*state, WRITE_LARGE_HANDS, &problems);
    assert_contains(problems.lines.items, "can no longer hold all of the stored Hand");
    assert_true(hand.cards.count == 4 && hand.bids.count == 4 && hand.bids.items[3] == 3);
    assert_string_equal(hand.name.text, "ééé");
    rk_array_free(&problems.lines);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_list_keeps_its_order_its_bound_and_zeroes_in_what_is_unused),
        cmocka_unit_test(a_string_is_cut_between_characters),
        TEST_IN_SPACE(scenes_and_dumps_write_lists_strings_and_states_plainly),
        TEST_IN_SPACE(a_dump_of_a_spoilt_list_and_string_still_loads),
        TEST_IN_SPACE(what_does_not_fit_is_refused_with_its_place_and_its_bound),
        TEST_IN_SPACE(a_save_loads_whole_after_the_bounds_have_grown),
        TEST_IN_SPACE(a_save_is_cut_to_fit_after_they_have_shrunk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
