#include "yard_scenes.h"

rk_sim *yard_create_sim(rk_sim_desc desc) {
    desc.modules = (const rk_module *const[]){&rk_physics_module, &yard_module, NULL};
    return rk_sim_create(&desc, NULL);
}

rk_entity yard_add_ground(rk_world *world) {
    return SPAWN_IN(world, AT(0, 16), RK_VALUE(rk_collider, .box = {40000, 32}));
}

rk_entity yard_add_pyramid(rk_world *world, float x, uint32_t base) {
    rk_entity top = {0};
    for (uint32_t row = 0; row < base; row++) {
        for (uint32_t i = 0; i < base - row; i++) {
            top = SPAWN_IN(world, AT(x + 32 * (float)i - 16 * (float)(base - row - 1), -16 - 32 * (float)row),
                           RK_VALUE(rk_body), RK_VALUE(rk_collider, .box = {32, 32}));
        }
    }
    return top;
}

void yard_add_playground(rk_world *world, float eagerness) {
    const rk_chain pen = {.points = {{{-700, -900}, {-700, 0}, {-200, 0}, {200, 0}, {700, 0}, {700, -900}}, 6}};
    SPAWN_IN(world, AT(0, 0), RK_VALUE(rk_collider), RK_VALUE_OF(rk_chain, pen));
    SPAWN_IN(world, AT(-300, -10), RK_VALUE(rk_collider, .box = {300, 20}, .is_trigger = true), RK_VALUE(Tally));
    SPAWN_IN(world, AT(500, -30), RK_VALUE(rk_body, .kind = RK_BODY_KINEMATIC), RK_VALUE(Glider, .velocity = {0, -5}),
             RK_VALUE(rk_collider, .box = {100, 8}, .is_one_way = true));
    yard_add_pyramid(world, 0, 4);
    for (int i = 0; i < 16; i++) {
        // Each lands, and so falls asleep, a little after the last.
        SPAWN_IN(world, AT(-660 + 36 * (float)i, -10 - (float)(i * i) / 8), RK_VALUE(rk_body), RK_VALUE(Toy),
                 RK_VALUE(Tally), RK_VALUE(rk_collider, .box = {20, 20}));
    }
    for (int i = 0; i < 3; i++) {
        SPAWN_IN(world, AT(200 + 150 * (float)i, -70), RK_VALUE(rk_character), RK_VALUE(Tally),
                 RK_VALUE(rk_collider, .box = {16, 28}, .radius = 4 * (float)i),
                 RK_VALUE(Walker, .speed = 90 - 80 * (float)i, .jump = 60 * (float)i),
                 RK_VALUE(Lookout, .way = {-900, 40}));
    }
    SPAWN_IN(world, RK_VALUE(Meddler, .eagerness = eagerness));
}
