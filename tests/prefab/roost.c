#include "roost.h"

RK_SYSTEM() void grow(Age *age) {
    age->ticks++;
}

RK_SYSTEM(with = rk_inactive) void doze(Age *age) {
    age->ticks_asleep++;
}

RK_SYSTEM() void spin(rk_transform *transform, const Spin *spin) {
    transform->rotation += spin->speed;
}

RK_SYSTEM() void hatch(Nest *nest, const rk_transform *transform, rk_entity self, rk_commands *commands, rk_rng *rng) {
    const uint32_t roll = rk_rng_bits(rng) % nest->odds;
    if (roll == 0) {
        rk_despawn(commands, nest->last);
        nest->last = rk_instantiate(commands, nest->prefab, (rk_vec2){transform->position.x, 50},
                                    RK_VALUE(Health, .max = 9, .pal = self), RK_VALUE(Spin, .speed = 0.25f));
        rk_add(commands, nest->last, RK_VALUE(Age, .ticks = 100));
    } else if (roll == 1) {
        rk_add(commands, nest->last, RK_VALUE(rk_inactive));
    } else if (roll == 2) {
        rk_remove(commands, nest->last, RK_TYPE(rk_inactive));
    }
}

RK_FRAME_SYSTEM(with = Age) void twinkle(Sparkle *sparkle) {
    sparkle->phase += 1;
}
