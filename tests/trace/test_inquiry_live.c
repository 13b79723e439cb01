// Questions put to a running game's own tape.
#include "quarry_couch.h"
#include "runtime/inquiry/comparing.h"
#include "runtime/inquiry/why.h"
#include "runtime/tasks.h"

static const char *ask(couch *c, rk_why_query query) {
    rk_why why;
    rk_error err;
    if (!rk_game_why(c->game, &query, &why, &err)) {
        fail_msg("%s", err.message);
    }
    rk_text lines = {0};
    for (size_t i = 0; i < why.changes.count; i++) {
        rk_field_change_describe(&lines, &why.changes.items[i]);
        rk_text_append(&lines, "\n");
    }
    const char *kept = rk_arena_string(&c->space->arena, rk_text_string(&lines));
    rk_array_free(&lines);
    rk_why_free(&why);
    return kept;
}

static void give_gifts(couch *c, int count) {
    const char *edit = rk_arena_format(&c->space->arena, "{\"resources\": {\"Tally\": {\"gifts\": %d}}}", count);
    assert_true(rk_timeline_edit(c->game, edit, &c->problems.report));
}

static void edits_rewinds_loads_and_scenes_are_named_and_the_game_stays_as_it_was(void **state) {
    couch *c = *state;
    const char *save = test_path(c->space, "a.save");
    quarry_start(c, NULL, (rk_session_desc){0});
    couch_run(c, 10);
    give_gifts(c, 3);
    assert_true(rk_timeline_save(c->game, save, NULL));
    couch_run(c, 10);
    give_gifts(c, 7);
    couch_run(c, 10);
    rk_game_rewind(c->game, 15);
    couch_load(c, "next.scene");
    couch_run(c, 10);
    assert_true(rk_timeline_load(c->game, save, NULL));
    couch_frame(c, 0);
    couch_run(c, 5);
    couch_take_notes(c);
    const rk_sim *sim = rk_game_sim(c->game);
    const uint64_t hash = quarry_hash(c);
    const rk_timeline before = rk_game_timeline(c->game);

    assert_string_equal(ask(c, (rk_why_query){"Tally.gifts", .count = 7}),
                        "tick 10: 0 -> 3 by a live edit\n"
                        "tick 15: 3 -> 0 by the start of the scene\n"
                        "tick 30: 7 -> 3 by a rewind to tick 15\n"
                        "tick 20: 3 -> 7 by a live edit\n"
                        "tick 10: 0 -> 3 by a live edit\n"
                        "tick 0: given 0 by the start of the scene\n");
    assert_contains(ask(c, (rk_why_query){"Tally.ticks", .count = 16}), "tick 0: 10 -> 0 by a load\n");

    const rk_timeline after = rk_game_timeline(c->game);
    assert_true(after.position == before.position && after.bytes == before.bytes && !after.is_playing_back);
    assert_true(rk_game_sim(c->game) == sim && quarry_hash(c) == hash);
    assert_notes(c, "");

    const rk_run_side own = {c->game, c->game->timeline.tape, .name = "own"};
    rk_run_diff comparison;
    assert_true(rk_compare_runs(&own, &own, &comparison, NULL));
    assert_true(comparison.verdict == RK_RUNS_AGREE && comparison.tick == 15);
    rk_arena_free(&comparison.arena);
}

static void physics_is_named(void **state) {
    couch *c = *state;
    quarry_start(c, NULL, (rk_session_desc){0});
    assert_true(rk_timeline_edit(c->game,
                                 "{\"entities\": [{\"name\": \"stone\", \"components\": {\"rk_body\": {}, "
                                 "\"rk_transform\": {\"position\": [900, 0]}, \"rk_collider\": {\"radius\": 2}}}]}",
                                 &c->problems.report));
    couch_run(c, 40);

    assert_contains(ask(c, (rk_why_query){"stone.rk_transform.position", .count = 1}), "by the engine (physics)");
    assert_contains(ask(c, (rk_why_query){"stone.rk_collider.radius"}), "tick 0: spawned with 2 by a live edit");
}

static void note_stop(void *user, rk_game *game, const rk_watch_stop *stop) {
    (void)game;
    rk_watch_stop_describe(user, stop);
}

static void resume_from_a_frame(void *user) {
    rk_game_set_paused(user, false);
}

static void the_game_s_own_code_cannot_end_a_watch_s_pause(void **state) {
    couch *c = *state;
    quarry_start(c, NULL, (rk_session_desc){0});
    assert_true(rk_game_watch(c->game, &(rk_watch_desc){"Tally.ticks >= 3"}, NULL));
    couch_run(c, 10);

    rk_tasks_post(c->game->tasks, resume_from_a_frame, c->game);
    couch_frame(c, 0);

    assert_true(rk_game_is_paused(c->game));
    assert_int_equal(quarry_tick(c), 3);
}

static void a_watch_pauses_once_and_changes_nothing(void **state) {
    couch *c = *state;
    quarry_start(c, NULL, WITH_BOTS);
    couch_run(c, 60);
    const uint64_t unwatched = quarry_hash(c);
    const char *notes = rk_arena_string(&c->space->arena, couch_take_notes(c));
    quarry_start(c, NULL, WITH_BOTS);
    rk_text said = {0};
    assert_false(rk_game_watch(c->game, &(rk_watch_desc){"Tally.tocks > 1"}, NULL));
    assert_true(rk_game_watch(c->game, &(rk_watch_desc){"Tally.ticks >= 42", note_stop, &said}, NULL));

    rk_game_step(c->game, 50);
    couch_frame(c, 0);
    assert_true(rk_game_is_paused(c->game) && quarry_tick(c) == 42);
    assert_contains(said.items, "tick 41: Tally.ticks is 42, after system ");

    rk_game_set_paused(c->game, false);
    couch_run(c, 18);
    assert_int_equal(quarry_hash(c), unwatched);
    // The same effects, once each, though in fewer frames.
    assert_int_equal(strlen(couch_take_notes(c)), strlen(notes));
    rk_array_free(&said);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_COUCH(edits_rewinds_loads_and_scenes_are_named_and_the_game_stays_as_it_was),
        TEST_ON_COUCH(physics_is_named),
        TEST_ON_COUCH(the_game_s_own_code_cannot_end_a_watch_s_pause),
        TEST_ON_COUCH(a_watch_pauses_once_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
