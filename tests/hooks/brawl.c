// A busy game for the rollback tests, made of the other files' types.
#include "actors.h"

enum { CROWD = 40 };

static rk_entity pick_victim(const rk_tick *tick, rk_rng *rng) {
    int32_t place = rk_rng_int(rng, 0, (int32_t)RK_COUNT_OF(tick, Health) - 1);
    RK_EACH(tick, victim, Health) {
        if (place-- == 0) {
            return victim;
        }
    }
    return (rk_entity){0};
}

static void recruit(rk_entity victim, rk_commands *commands) {
    const rk_entity made = rk_spawn(commands, RK_VALUE(Health), RK_VALUE(Age), RK_VALUE(Ledger), RK_VALUE(Walker),
                                    RK_VALUE(rk_transform), RK_VALUE(Watcher, .target = victim));
    const rk_entity pet = rk_spawn(commands, RK_VALUE(Diarist), RK_VALUE(Plodder));
    rk_own(commands, made, pet);
}

RK_ON(tick)
void brawl(Brawler *self, const rk_tick *tick, rk_commands *commands, rk_rng *rng) {
    const rk_entity victim = pick_victim(tick, rng);
    const int32_t choice = rk_rng_int(rng, 0, 9) + rk_button_held(tick, 0, ACTION_FIRE);
    self->mischief = self->mischief * 31 + (uint32_t)choice + victim.index;
    if (choice < 3 && RK_COUNT_OF(tick, Health) < CROWD) {
        recruit(victim, commands);
    } else if (choice == 3) {
        rk_spawn(commands, RK_VALUE(Bullet, .target = victim, .damage = 4));
    } else if (choice == 4) {
        rk_send_after(commands, 0.02f, victim, RK_VALUE(Hit, .damage = 7));
    } else if (choice == 5) {
        rk_disable(commands, RK_FIRST(tick, Diarist), RK_TYPE(Diarist));
    } else if (choice == 6 && RK_HAS(tick, victim, Walker)) {
        RK_MUST_EDIT(tick, victim, Walker)->fails = true;
    } else if (choice == 7) {
        rk_flow_push(commands, RK_VALUE(Diarist));
    } else if (choice == 8) {
        rk_broadcast(commands, RK_VALUE(Alarm));
        rk_flow_pop(commands);
    } else {
        rk_flow_pop(commands);
        rk_enable(commands, victim, RK_TYPE(Walker));
    }
}

RK_ON(tick)
void pull(Trigger *self, const rk_tick *tick, rk_commands *commands, rk_rng *rng) {
    if (rk_button_held(tick, 0, ACTION_FIRE)) {
        rk_despawn(commands, self->target);
        rk_despawn(commands, self->last_made);
        rk_spawn(commands, RK_VALUE(Shield, .strength = rk_rng_int(rng, 1, 9)));
    }
    self->last_made = rk_spawn(commands, RK_VALUE(Age));
    self->last_draw = rk_rng_bits(rng);
}
