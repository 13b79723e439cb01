// Two builds of one game side by side, as after a hot reload.
#include "loaded.h"

#include "sim/parting.h"
#include "sim/sim.h"

#define INCLUDE "#include <retick/retick.h>\n"
#define OLD_TYPES                                                                                                      \
    "typedef enum Mood { CALM, CROSS } Mood;\n"                                                                        \
    "RK_COMPONENT(Health) { int32_t points; float marks[3]; Mood mood; int32_t lost; };\n"                             \
    "RK_RESOURCE(Score) { uint32_t points; float pace; RK_BOUNDED_STRING(7) title; };\n"                               \
    "RK_TAG(Ghost);\nRK_BEHAVIOUR(Boss) { int32_t rage; };\n"
/// Reordered, retyped, with a field lost and one gained, and the constants renumbered.
#define NEW_TYPES                                                                                                      \
    "typedef enum Mood { SLY, CROSS, CALM } Mood;\n"                                                                   \
    "RK_COMPONENT(Health) { Mood mood; int32_t gained; float marks[4]; float points; };\n"                             \
    "RK_RESOURCE(Score) { float pace; uint64_t points; };\n"                                                           \
    "RK_TAG(Ghost);\nRK_TAG(Extra);\nRK_BEHAVIOUR(Boss) { int32_t rage; };\n"
#define HEAL "RK_SYSTEM(order = 1) void heal(Health *health) { health->points += 1; }\n"
#define MARK "RK_SYSTEM(order = 5) void mark(Health *health) { health->marks[1] = (float)health->points; }\n"
#define FUME "RK_ON(tick) void fume(Boss *self) { self->rage++; }\n"

enum { CROWD = 1000, PLAYER = 700 };

typedef struct build {
    test_code loaded;
    rk_sim *sim;
} build;

static build start(test_space *space, const char *script) {
    test_write_game(space, "");
    test_write(space, "game/scripts/game.c", script);
    build made = {test_load_code(space)};
    assert_string_equal(made.loaded.problems, "");
    made.sim = rk_sim_create(
        &(rk_sim_desc){.modules = (const rk_module *const[]){made.loaded.code.scripts, NULL}, .thread_count = 1}, NULL);
    return made;
}

static rk_value defaults_of(const build *game, const char *name) {
    return (rk_value){rk_world_find_type(game->sim->world, name)};
}

static build start_old(test_space *space) {
    build old =
        start(space, INCLUDE OLD_TYPES HEAL MARK FUME
              "RK_SYSTEM(order = 9) void spoil(Health *health, rk_entity self, const rk_tick *tick) {\n"
              "    health->lost++;\n"
              "    if (tick->number == 50 && self.index >= 600) { health->marks[2] = health->marks[0] / 0.0f; }\n"
              "}\n");
    for (uint32_t i = 0; i < CROWD; i++) {
        const rk_value values[] = {defaults_of(&old, "Health"), defaults_of(&old, "rk_transform"),
                                   defaults_of(&old, "Boss")};
        const rk_entity entity = rk_world_spawn(old.sim->world, values, i == PLAYER ? 3 : 1, NULL);
        if (i == PLAYER || i == 3) {
            rk_world_set_name(old.sim->world, entity, i == 3 ? "level.1" : "player");
        }
    }
    for (int i = 0; i < 5; i++) {
        rk_sim_tick(old.sim);
    }
    return old;
}

static build reload(test_space *space, const build *old, const char *script) {
    build next = start(space, script);
    size_t size = 0;
    uint8_t *snapshot = rk_sim_save(old->sim, &size);
    assert_true(rk_sim_load(next.sim, snapshot, size, NULL, &(rk_report){0}));
    free(snapshot);
    return next;
}

static void stop(build *game) {
    rk_sim_destroy(game->sim);
    rk_project_code_unload(&game->loaded.code);
}

static const char *keep(test_space *space, rk_text *text) {
    const char *kept = rk_arena_string(&space->arena, rk_text_string(text));
    rk_array_free(text);
    return kept;
}

static const char *difference(test_space *space, const build *old, const build *next) {
    rk_text text = {0};
    rk_state_diff(old->sim->world->state, "before", next->sim->world->state, "now", &text);
    return keep(space, &text);
}

static const char *parting_under(test_space *space, const char *script) {
    build old = start_old(space);
    build next = reload(space, &old, script);
    assert_string_equal(difference(space, &old, &next), "");
    rk_text text = {0};
    for (int i = 0; i < 10 && text.count == 0; i++) {
        rk_parting parting;
        if (rk_sims_find_parting(old.sim, next.sim, &parting)) {
            rk_parting_describe(&text, &parting, "before", "now");
        }
    }
    stop(&old);
    stop(&next);
    return keep(space, &text);
}

static void changed_structs_and_a_system_on_a_new_field_are_no_difference(void **state) {
    assert_string_equal(parting_under(*state, INCLUDE NEW_TYPES HEAL MARK FUME
                                      "RK_SYSTEM(order = 3) void gain(Health *health) { health->gained++; }\n"),
                        "");
}

static void a_changed_system_is_found_rather_than_the_one_that_follows_it(void **state) {
    assert_string_equal(
        parting_under(*state, INCLUDE NEW_TYPES MARK FUME
                      "RK_SYSTEM(order = 1) void heal(Health *health, rk_entity self, const rk_tick *tick) {\n"
                      "    health->points += tick->number == 8 && self.index >= 700 ? 3 : 1;\n}\n"),
        "tick 8, system heal, entity 700 \"player\": Health.points was 9 before and 11 now");
}

static void a_system_that_only_one_side_has_is_found(void **state) {
    assert_string_equal(parting_under(*state, INCLUDE NEW_TYPES HEAL MARK FUME
                                      "RK_SYSTEM(order = 3) void vex(Health *health) { health->mood = CROSS; }\n"),
                        "tick 5, system vex, entity 0: Health.mood was CALM before and CROSS now");
    assert_string_equal(parting_under(*state, INCLUDE NEW_TYPES MARK FUME),
                        "tick 5, system heal, entity 0: Health.points was 6 before and 5 now");
}

static void hooks_and_commands_are_found(void **state) {
    assert_string_equal(parting_under(*state,
                                      INCLUDE NEW_TYPES HEAL MARK "RK_ON(tick) void fume(Boss *self, Score *score) {\n"
                                                                  "    score->points += ++self->rage == 7;\n}\n"),
                        "tick 6, hook fume of behaviour Boss: Score.points was 0 before and 1 now");
    assert_string_equal(
        parting_under(*state, INCLUDE NEW_TYPES HEAL MARK FUME
                      "RK_SYSTEM(order = 3) void haunt(const Boss *b, rk_entity self, rk_commands *c) {\n"
                      "    rk_add(c, self, RK_VALUE(Ghost));\n}\n"),
        "tick 5, the commands of system haunt, entity 700 \"player\": it had Ghost only now");
}

static void an_entity_that_only_one_side_has_is_a_difference_whatever_was_hashed(void **state) {
    build old = start_old(*state);
    build next = reload(*state, &old, INCLUDE OLD_TYPES);
    assert_int_equal(rk_sim_hash(old.sim), rk_sim_hash(next.sim));
    assert_string_equal(difference(*state, &old, &next), "");

    rk_world_despawn(old.sim->world, (rk_entity){CROWD - 1, 1}, NULL);
    rk_sim_hash(old.sim);

    assert_string_equal(difference(*state, &old, &next), "entity 999: it was alive only now");
    stop(&old);
    stop(&next);
}

/// Its value, or what is wrong with the path.
static const char *read_path(test_space *space, const build *game, const char *path) {
    rk_field_ref field;
    rk_error err;
    rk_text text = {0};
    if (!rk_field_find(game->sim->world, path, &field, &err)) {
        rk_text_printf(&text, "%u: %s", err.code, err.message);
    } else if (!rk_field_text(game->sim->world->state, &field, &text)) {
        rk_text_append(&text, "absent");
    }
    return keep(space, &text);
}

static void fields_are_read_by_path_and_mistakes_are_explained(void **state) {
    build game = start_old(*state);
    static const char *const cases[][2] = {
        {"player.rk_transform.position.x", "0"},
        {"player.rk_transform.scale", "{x: 1, y: 1}"},
        {"#12.health.points", "5"},
        {"level.1.Health.marks[1]", "5"},
        {"player.Health", "{points: 5, marks: [0, 5, 0], mood: CALM, lost: 5}"},
        {"score.title", "\"\""},
        {"player.Ghost", "absent"},
        {"playr.Health.points", "2201: no living entity and no resource is 'playr'; did you mean 'player'?"},
        {"#5000.Health", "2201: no living entity and no resource is '#5000'"},
        {"Scor.points", "did you mean 'Score'?"},
        {"player.Helth.points", "2202: no simulated component is called 'Helth'; did you mean 'Health'?"},
        {"player.Health.ponts", "2203: 'player.Health' has no field 'ponts'; did you mean 'points'?"},
        {"Score.zzz", "use one of points, pace, title"},
        {"player.Health.marks[3]", "use an index from 0 to 2"},
        {"player.Health.points[0]", "is not an array"},
        {"player.Health.marks[1", "2200: '[1' cannot follow"},
        {"player.Health.marks[1]x", "2200: 'x' cannot follow"},
        {"player.Health.marks[]", "2200: "},
        {"player", "2200: 'player' is an entity"},
        {"", "2201: "},
    };
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        assert_contains(read_path(*state, &game, cases[i][0]), cases[i][1]);
    }
    rk_field_ref field;
    double number = 0;
    assert_true(rk_field_find(game.sim->world, "player.Boss.rage", &field, NULL));
    assert_true(rk_field_number(game.sim->world->state, &field, &number) && number == 5);
    rk_world_despawn(game.sim->world, field.entity, NULL);
    assert_false(rk_field_number(game.sim->world->state, &field, &number));
    stop(&game);
}

static void the_first_nan_is_found_in_the_tick_that_makes_it(void **state) {
    build game = start_old(*state);
    rk_field_ref field;
    rk_text path = {0};
    while (rk_sim_now(game.sim) < 60 && !rk_state_find_nan(game.sim->world->state, &field, &path)) {
        rk_sim_tick(game.sim);
    }
    assert_int_equal(rk_sim_now(game.sim), 51);
    assert_string_equal(read_path(*state, &game, path.items), "nan");
    assert_string_equal(keep(*state, &path), "#600.Health.marks[2]");
    stop(&game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(changed_structs_and_a_system_on_a_new_field_are_no_difference),
        TEST_IN_SPACE(a_changed_system_is_found_rather_than_the_one_that_follows_it),
        TEST_IN_SPACE(a_system_that_only_one_side_has_is_found),
        TEST_IN_SPACE(hooks_and_commands_are_found),
        TEST_IN_SPACE(an_entity_that_only_one_side_has_is_a_difference_whatever_was_hashed),
        TEST_IN_SPACE(fields_are_read_by_path_and_mistakes_are_explained),
        TEST_IN_SPACE(the_first_nan_is_found_in_the_tick_that_makes_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
