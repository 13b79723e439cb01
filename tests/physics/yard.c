#include "yard.h"

#include "modules/physics/space.h"
#include "sim/sync_test.h"

static void write_down(void *user, const rk_message *message) {
    yard *place = user;
    rk_text_printf(&place->said, "%u: %s\n", message->entity.index, message->text);
}

int yard_create(void **state) {
    yard *place = RK_NEW(yard, 1);
    place->sim = yard_create_sim((rk_sim_desc){.on_message = write_down, .user = place, .chunk_rows = 256});
    assert_non_null(place->sim);
    place->world = rk_sim_world(place->sim);
    *state = place;
    return 0;
}

int yard_destroy(void **state) {
    yard *place = *state;
    rk_sim_destroy(place->sim);
    rk_array_free(&place->said);
    free(place);
    return 0;
}

void *yard_get(const yard *place, rk_entity entity, const rk_type *type, void *out) {
    assert_true(rk_entity_is_none(entity) ? rk_world_get_resource(place->world, type, out)
                                          : rk_world_get(place->world, entity, type, out));
    return out;
}

void yard_set(yard *place, rk_entity entity, rk_value value) {
    assert_true(rk_entity_is_none(entity) ? rk_world_set_resource(place->world, value, NULL)
                                          : rk_world_set(place->world, entity, value, NULL));
}

void yard_tick(yard *place, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        rk_sim_tick(place->sim);
    }
}

void yard_run(yard *place, double seconds) {
    yard_tick(place, (uint32_t)lround(seconds * RK_DEFAULT_TICK_RATE));
}

rk_vec2 yard_position(const yard *place, rk_entity entity) {
    return GET(place, entity, rk_transform).position;
}

rk_vec2 yard_velocity(const yard *place, rk_entity entity) {
    return GET(place, entity, rk_body).velocity;
}

bool yard_is_asleep(const yard *place, rk_entity entity) {
    const rk_space *space = rk_space_of(place->sim);
    return rk_member_at(space, rk_member_of(space, entity))->island != 0;
}

const char *yard_take_said(yard *place) {
    const char *said = place->said.count > 0 ? place->said.items : "";
    place->said.count = 0;
    return said;
}

void yard_check_rollback(yard *place, uint32_t ticks, uint32_t depth) {
    rk_error err = {0};
    for (uint32_t i = 0; i < ticks; i++) {
        rk_sim_tick(place->sim);
        if (!rk_sync_test_run((rk_sync_test){.depth = depth, .chaos = true}, place->sim, &err)) {
            fail_msg("at depth %u: %s", depth, err.message);
        }
    }
}

void yard_check_near(double actual, double expected, double tolerance, const char *what, const char *file, int line) {
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%s is %.7g, and not within %g of %.7g\n", what, actual, tolerance, expected);
        _fail(file, line);
    }
}
