#include "yard.h"

enum { BASE = 100, BOX_COUNT = BASE * (BASE + 1) / 2 };

static void a_pyramid_of_5050_boxes_stands_for_ten_seconds(void **state) {
    yard *place = *state;
    SET_PHYSICS(place, sleep, false);
    const rk_entity ground = yard_add_ground(place->world);
    const rk_entity top = yard_add_pyramid(place->world, 0, BASE);
    static float starts[BOX_COUNT];
    rk_entity box = ground;
    for (size_t i = 0; i < BOX_COUNT; i++) {
        box = rk_world_next(place->world, box);
        starts[i] = yard_position(place, box).x;
    }
    const float height = yard_position(place, top).y;
    yard_run(place, 10);
    box = ground;
    for (size_t i = 0; i < BOX_COUNT; i++) {
        box = rk_world_next(place->world, box);
        assert_near(yard_position(place, box).x, starts[i], 16);
    }
    assert_near(yard_position(place, top).y, height, 32);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_YARD(a_pyramid_of_5050_boxes_stands_for_ten_seconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
