#include "cli.h"
#include "sim/tape/tape.h"

#define FIRE_SCRIPT(harm)                                                                                              \
    "RK_COMPONENT(Health) { RK_FIELD(default = 9) int32_t left; float glow; uint32_t jumps; };\n"                      \
    "RK_SYSTEM() void burn(Health *health, const rk_tick *tick) {\n"                                                   \
    "    health->left -= tick->number % 100 == 50 ? " harm " : 0;\n"                                                   \
    "    health->jumps += rk_button_pressed(tick, 0, ACTION_JUMP);\n"                                                  \
    "    health->glow = tick->number == 321 ? rk_sqrt(-1.0f - health->glow) : 0;\n"                                    \
    "}\n"                                                                                                              \
    "RK_BEHAVIOUR(Medic){};\n"                                                                                         \
    "RK_ON(tick) void heal(Medic *self, Health *health, const rk_tick *tick, rk_entity entity, rk_commands *c) {\n"    \
    "    health->left += tick->number == 250 ? 2 : 0;\n"                                                               \
    "    if (tick->number == 10) rk_spawn(c, RK_VALUE(Health, .left = 70));\n"                                         \
    "    if (tick->number == 400) rk_despawn(c, entity);\n"                                                            \
    "}\n"
#define HERO "{\"name\": \"hero\", \"components\": {\"Health\": {}, \"Medic\": {}}}"

static outcome said(outcome result, int status, const char *part) {
    assert_status(result, status);
    assert_contains(status == 1 || status == 2 ? result.err : result.out, part);
    return result;
}

#define PLAY(space, ...) RETICK(space, "run", "game", "--headless", "--seed", "2", "--ticks", "500", __VA_ARGS__)
#define ASK(space, ...) RETICK(space, __VA_ARGS__, "--project", "game")

static void why_names_the_steps_that_changed_a_field(test_space *space) {
    const outcome why = said(ASK(space, "why", "a.replay", "hero.Health.left", "--tick", "250", "--count", "2"), 0,
                             "hero.Health.left is 8 after 251 ticks\ntick 250: 6 -> 8 by hook heal of behaviour Medic");
    assert_contains(why.out, "tick 250: 7 -> 6 by system burn (game/scripts/");
    assert_contains(why.out, "tick 150: 8 -> 7");
    assert_lacks(why.out, "tick 50:");
    const outcome gone = said(ASK(space, "why", "a.replay", "hero.Health.left", "--count", "9"), 0,
                              "tick 400: despawned with 7 by the commands of hook heal");
    assert_contains(gone.out, "tick 0: given 9 by the start of the scene");
    said(ASK(space, "why", "a.replay", "#1.Health", "--tick", "20"), 0, "tick 10: spawned with {left: 70,");
    said(ASK(space, "why", "a.replay", "hero.Health.lfet"), 1, "did you mean 'left'?");
    said(ASK(space, "why", "a.replay", "hero.Health", "--tick", "900"), 1, "it goes from 0 to 500");
    said(ASK(space, "why", "a.replay"), 2, "an argument is missing");
}

static void a_watch_stops_at_the_first_tick_where_it_holds(test_space *space) {
    const outcome low =
        said(PLAY(space, "--hash", "--until", "hero.Health.left<=7 and #1.Health.left > hero.Health.left"), 0,
             "tick 150: hero.Health.left is 7, #1.Health.left is 68, hero.Health.left is 7, after");
    assert_contains(low.out, PLAY(space, "--ticks", "151", "--hash").out);
    said(ASK(space, "replay", "a.replay", "--headless", "--until", "hero.Health.left > 99 or nan"), 0,
         "tick 321: #0.Health.glow of hero is NaN, after system burn (game/scripts/");
    said(PLAY(space, "--until", "#1.Health.left changes"), 0, "tick 10: #1.Health.left went from absent to 70, after");
    said(PLAY(space, "--hash", "--until", "hero.Health.left == 9"), 0, "tick 0: hero.Health.left is 9\ntick 0 hash");
    assert_contains(PLAY(space, "--until", "herp.Health.left < 0").err, "warning RK2201");
    said(PLAY(space, "--until", "hero.Health.left <"), 2, "RK2260");
    said(PLAY(space, "--until", "hero.Health < 1"), 1, "is no number");
}

/// As `rk_sim_save` would have given it.
static void write_snapshot_of(test_space *space, const char *save, const char *name) {
    rk_tape tape;
    assert_true(rk_tape_load(&tape, RK_TAPE_SAVE, test_path(space, save), NULL));
    const rk_segment *segment = tape.segments.items[0];
    const rk_keyframe *last = rk_segment_keyframe_at(segment, segment->end);
    assert_true(rk_write_file(test_path(space, name), last->snapshot, last->size, NULL));
    rk_tape_free(&tape);
}

static void diff_finds_where_runs_states_and_versions_part(test_space *space) {
    assert_status(PLAY(space, "--bots", "1", "--record", "b.replay", "--save", "b.save"), 0);
    said(ASK(space, "diff", "a.replay", "a.replay"), 0, "they are the same up to tick 500");
    said(ASK(space, "diff", "a.save", "a.replay"), 0, "they are the same");
    const outcome inputs = said(ASK(space, "diff", "a.replay", "b.replay"), 3, "their inputs differ from tick");
    assert_contains(inputs.out, "in b.replay: player 0 sets jump to 1");
    assert_contains(inputs.out, "system burn (game/scripts/");
    assert_contains(inputs.out, "Health.jumps was 0 in a.replay and 1 in b.replay");
    said(ASK(space, "diff", "a.save", "b.save"), 3, "tick 500, entity 1: Health.jumps was 0 in a.save");
    write_snapshot_of(space, "b.save", "b.snapshot");
    said(ASK(space, "diff", "b.snapshot", "b.replay"), 0, "they are the same");
    said(ASK(space, "diff", "a.save", "b.snapshot"), 3, "Health.jumps was 0 in a.save");

    assert_true(rk_rename(test_path(space, "game"), test_path(space, "old"), NULL));
    write_game(space, FIRE_SCRIPT("1 + (tick->number > 100)"), HERO);
    const outcome versions = said(ASK(space, "diff", "a.replay", "--other-project", "old"), 3, "tick 150, system burn");
    assert_contains(versions.out, "entity 0 \"hero\": Health.left was 6 in game and 7 in old");
    assert_status(PLAY(space, "--record", "c.replay"), 0);
    said(ASK(space, "diff", "a.replay", "c.replay"), 3, "recorded with different hashes by tick 192");
}

// One test, so that the scripts are built only once.
static void the_commands_explain_a_recorded_game(void **state) {
    test_space *space = *state;
    write_game(space, FIRE_SCRIPT("1"), HERO);
    assert_status(PLAY(space, "--record", "a.replay", "--save", "a.save"), 0);
    why_names_the_steps_that_changed_a_field(space);
    a_watch_stops_at_the_first_tick_where_it_holds(space);
    diff_finds_where_runs_states_and_versions_part(space);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST_IN_SPACE(the_commands_explain_a_recorded_game)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
