// What is wrong with one entity is said once, with its id, and reaches no other.
#include "yard.h"

#include "modules/physics/space.h"
#include <retick/rng.h>

#define CRATE RK_VALUE(rk_collider, .box = {32, 32})

static void assert_said_once(yard *place, rk_entity entity, const char *part) {
    const char *said = yard_take_said(place);
    assert_contains(said, part);
    assert_int_equal(strtoul(said, NULL, 10), entity.index);
    assert_string_equal(strchr(said, '\n'), "\n");
}

static void a_degenerate_shape_is_named_and_left_out(void **state) {
    yard *place = *state;
    const rk_entity crate = yard_add_pyramid(place->world, 0, 1);
    yard_add_ground(place->world);
    const rk_value none = RK_VALUE(Toy);
    const struct {
        rk_value collider, extra;
        const char *said;
    } cases[] = {
        {RK_VALUE(rk_collider), none, "no area"},
        {RK_VALUE(rk_collider, .box = {32, 0}), none, "no area"},
        {CRATE, RK_VALUE(rk_transform, .scale = {0, 1}), "no area"},
        {RK_VALUE(rk_collider, .box = {-32, 32}), none, "negative size"},
        {RK_VALUE(rk_collider, .radius = NAN), none, "not a number"},
        {RK_VALUE(rk_collider, .radius = 1e30f), none, "beyond"},
        {RK_VALUE(rk_collider, .radius = 9, .friction = -1), none, "friction"},
        {RK_VALUE(rk_collider, .radius = 9, .layer = 32), none, "layer"},
        {CRATE, RK_VALUE(rk_polygon, .points = {{{0, 0}, {9, 9}, {18, 18}}, 3}), "not in a line"},
        {CRATE, RK_VALUE(rk_polygon, .points = {{{0, 0}, {30, 9}, {30, 0}, {0, 19}}, 4}), "crosses itself"},
        {CRATE, RK_VALUE(rk_polygon, .points = {{{0, 0}, {INFINITY, 9}, {0, 9}}, 3}), "not a number"},
        {CRATE, RK_VALUE(rk_polygon, .points.count = UINT32_MAX), "no area"},
        {CRATE, RK_VALUE(rk_chain, .points = {{{1, 1}, {1, 1}}, 2}), "too few"},
    };
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        const rk_entity bad = SPAWN(place, AT(0, -20), RK_VALUE(rk_body), cases[i].collider, cases[i].extra);
        yard_run(place, 0.25);
        assert_said_once(place, bad, cases[i].said);
        assert_near(yard_position(place, crate).y, -16, 0.1);
    }
}

static void a_shape_without_a_collider_is_named(void **state) {
    yard *place = *state;
    const rk_entity floor = SPAWN(place, AT(0, 0), RK_VALUE(rk_chain, .points = {{{-50, 0}, {50, 0}}, 2}));
    yard_run(place, 0.25);
    assert_said_once(place, floor, "no rk_collider");
    assert_true(rk_world_add(place->world, floor, RK_VALUE(rk_collider), NULL));
    const rk_entity crate = yard_add_pyramid(place->world, 0, 1);
    yard_run(place, 0.5);
    assert_near(yard_position(place, crate).y, -16, 0.1);
}

static void a_collider_that_is_mended_comes_into_play(void **state) {
    yard *place = *state;
    const rk_entity floor = SPAWN(place, AT(0, 16), RK_VALUE(rk_collider));
    yard_tick(place, 3);
    SET(place, floor, rk_collider, box, (rk_vec2){100, 32});
    const rk_entity crate = yard_add_pyramid(place->world, 0, 1);
    yard_run(place, 1);
    assert_near(yard_position(place, crate).y, -16, 0.1);
}

static void a_body_of_no_mass_is_named_and_still_holds_up_a_crate(void **state) {
    yard *place = *state;
    yard_add_ground(place->world);
    const rk_entity empty =
        SPAWN(place, AT(0, -16), RK_VALUE(rk_body), RK_VALUE(rk_collider, .box = {32, 32}, .density = 0));
    const rk_entity crate = SPAWN(place, AT(0, -48), RK_VALUE(rk_body), CRATE);
    yard_run(place, 1);
    assert_said_once(place, empty, "mass is zero");
    assert_near(yard_position(place, crate).y, -48, 0.1);
}

static void a_nan_in_a_stack_is_named_and_does_not_spread(void **state) {
    yard *place = *state;
    yard_add_ground(place->world);
    const rk_entity top = yard_add_pyramid(place->world, 0, 3);
    const rk_entity bottom = {2, 1};
    yard_run(place, 1);
    SET(place, bottom, rk_body, velocity.x, NAN);
    yard_run(place, 1);
    assert_said_once(place, bottom, "velocity or spin");
    SET(place, bottom, rk_body, pushes_.steady.y, INFINITY);
    yard_run(place, 1);
    assert_said_once(place, bottom, "force or impulse");
    SET(place, bottom, rk_transform, position.y, NAN);
    yard_run(place, 1);
    assert_said_once(place, bottom, "position or rotation");
    SET(place, bottom, rk_body, gravity_scale, NAN);
    yard_run(place, 1);
    assert_said_once(place, bottom, "gravity_scale");
    SET_PHYSICS(place, gravity.x, NAN);
    yard_run(place, 1);
    assert_contains(yard_take_said(place), "gravity is not a number");
    assert_near(yard_position(place, bottom).y, -16, 0.1);
    assert_near(rk_vec2_distance(yard_position(place, top), (rk_vec2){0, -80}), 0, 0.1);
}

static void a_joint_that_cannot_work_is_named_and_left_out(void **state) {
    yard *place = *state;
    const rk_entity bare = SPAWN(place, AT(0, 0));
    const struct {
        rk_value joint;
        const char *said;
    } cases[] = {
        {RK_VALUE(rk_joint, .anchor = {NAN, 0}), "not a number"},
        {RK_VALUE(rk_joint, .has_limits = true, .lower = 1), "lower limit"},
        {RK_VALUE(rk_joint, .kind = RK_JOINT_WHEEL, .axis = {0, 0}), "axis is zero"},
        {RK_VALUE(rk_joint, .other = bare), "no rk_body"},
        {RK_VALUE(rk_joint, .body = bare, .other = bare), "to itself"},
    };
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        const rk_entity bad = SPAWN(place, AT(0, 0), RK_VALUE(rk_body), cases[i].joint);
        yard_run(place, 0.25);
        assert_said_once(place, bad, cases[i].said);
        assert_near(yard_velocity(place, bad).y, GRAVITY / 4, 0.01);
    }
}

static void spoil_a_bank(yard *place, rk_rng *rng) {
    static const uint32_t values[] = {0, 1, 2, 3, 9, 0x100, 0x10000, 0x7fc00000, 0x7f7fffff, 0x80000001, UINT32_MAX};
    rk_strip *bank = rk_space_of(place->sim)->banks[rk_rng_bits(rng) % RK_FIRST_DERIVED_BANK];
    if (bank->count == 0 || rk_rng_chance(rng, 0.05f)) {
        rk_strip_reach(bank, bank->count);
    } else if (rk_rng_chance(rng, 0.05f)) {
        rk_strip_pop(bank);
    } else {
        uint32_t *row = (uint32_t *)rk_strip_write(bank, rk_rng_bits(rng) % bank->count);
        const uint32_t word = rk_rng_bits(rng) % (bank->row_size / 4);
        row[word] = values[rk_rng_bits(rng) % RK_COUNT(values)];
    }
}

static void a_snapshot_with_damaged_physics_loads_and_runs(void **state) {
    yard *place = *state;
    yard_add_playground(place->world, 0.1f);
    yard_run(place, 1.2);
    size_t size = 0;
    uint8_t *sound = rk_sim_save(place->sim, &size);
    uint32_t restarts = 0;
    for (uint32_t seed = 0; seed < 600; seed++) {
        rk_rng rng = rk_rng_for(seed, (rk_entity){0});
        assert_true(rk_sim_load(place->sim, sound, size, NULL, &(rk_report){0}));
        for (int i = 0; i < 3; i++) {
            spoil_a_bank(place, &rng);
        }
        size_t spoilt_size = 0;
        uint8_t *spoilt = rk_sim_save(place->sim, &spoilt_size);
        assert_true(rk_sim_load(place->sim, spoilt, spoilt_size, NULL, &(rk_report){0}));
        free(spoilt);
        restarts += strstr(yard_take_said(place), "starts again") != NULL;
        yard_tick(place, 20);
        SET_PHYSICS(place, gravity.x, 1);
        yard_tick(place, 20);
    }
    assert_in_range(restarts, 1, 599);
    free(sound);
}

static void spoil_a_component(yard *place, rk_rng *rng) {
    static const float values[] = {NAN,   INFINITY, -INFINITY, 3e38f, -1e19f, 1e14f, 9e7f,
                                   -9e7f, 1e4f,     -1,        0,     1e-20f, 1e-44f};
    const rk_type *const types[] = {RK_TYPE(rk_transform), RK_TYPE(rk_body),  RK_TYPE(rk_collider),
                                    RK_TYPE(rk_character), RK_TYPE(rk_joint), RK_TYPE(rk_parent),
                                    RK_TYPE(rk_polygon)};
    const rk_type *type = types[rk_rng_bits(rng) % RK_COUNT(types)];
    const rk_layout *layout = rk_registry_find_id(&place->world->registry, type->id);
    for (rk_entity entity = {0}; !rk_entity_is_none(entity = rk_world_next(place->world, entity));) {
        union {
            rk_polygon largest;
            uint8_t bytes[sizeof(rk_polygon)];
        } value;
        const rk_column *column = &layout->columns[rk_rng_bits(rng) % layout->column_count];
        const rk_leaf *leaf = &column->leaves[rk_rng_bits(rng) % column->leaf_count];
        if (leaf->type->size == sizeof(float) && rk_rng_chance(rng, 0.3f) &&
            rk_world_get(place->world, entity, type, &value)) {
            memcpy(value.bytes + leaf->offset, &values[rk_rng_bits(rng) % RK_COUNT(values)], sizeof(float));
            rk_world_set(place->world, entity, (rk_value){type, &value}, NULL);
        }
    }
}

static void wild_components_roll_back_and_leave_every_body_a_place(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 20; seed++) {
        void *made = NULL;
        yard_create(&made);
        yard *place = made;
        yard_add_playground(place->world, 0.5f);
        yard_tick(place, 100);
        rk_rng rng = {.key = seed};
        for (int round = 0; round < 24; round++) {
            spoil_a_component(place, &rng);
            yard_tick(place, 4);
            yard_check_rollback(place, 1, 4);
        }
        yard_tick(place, 8);
        const rk_space *space = rk_space_of(place->sim);
        RK_EACH_BIT(member, space->banks[RK_BANK_USED_MEMBERS]) {
            const rk_body_pose pose = rk_stance_at(space, member)->now;
            assert_true(rk_is_finite(pose.position.x + pose.position.y + pose.rotation));
        }
        yard_destroy(&made);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_YARD(a_degenerate_shape_is_named_and_left_out),
        TEST_IN_YARD(a_shape_without_a_collider_is_named),
        TEST_IN_YARD(a_collider_that_is_mended_comes_into_play),
        TEST_IN_YARD(a_body_of_no_mass_is_named_and_still_holds_up_a_crate),
        TEST_IN_YARD(a_nan_in_a_stack_is_named_and_does_not_spread),
        TEST_IN_YARD(a_joint_that_cannot_work_is_named_and_left_out),
        TEST_IN_YARD(a_snapshot_with_damaged_physics_loads_and_runs),
        TEST_IN_YARD(wild_components_roll_back_and_leave_every_body_a_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
