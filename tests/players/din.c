#include "din.h"

#include "couch_notes.h"

RK_SYSTEM()
static void shoot(Gun *gun, const rk_tick *tick, rk_commands *commands) {
    if (rk_button_pressed(tick, gun->player, ACTION_FIRE)) {
        rk_emit(commands, RK_VALUE(Bang, .player = gun->player));
        rk_spawn(commands, RK_VALUE(Bullet, .player = gun->player));
        if (++gun->shots % 3 == 0) {
            rk_emit(commands, RK_VALUE(Medal, .player = gun->player));
        }
    }
}

RK_SYSTEM()
static void fly(Bullet *bullet, rk_entity entity, rk_commands *commands) {
    if (++bullet->age == BULLET_TICKS) {
        rk_despawn(commands, entity);
        rk_emit(commands, RK_VALUE(Thud, .player = bullet->player));
    }
}

RK_ON(tick)
static void click(const Clock *self, rk_commands *commands) {
    // Chosen at run time, where the generator cannot see it.
    const rk_value sounds[] = {RK_VALUE(Click), RK_VALUE(Gun)};
    rk_emit(commands, sounds[self->is_broken]);
}

RK_ON(effect)
static void hear(const Bang *bang, const rk_effect *effect, couch *c) {
    couch_note(c, "bang%u#%u@%u", bang->player, (uint32_t)effect->id, (uint32_t)effect->tick);
}

RK_ON(effect_confirmed)
static void keep(const Bang *bang, const rk_effect *effect, couch *c) {
    (void)bang;
    couch_note(c, "kept#%u@%u", (uint32_t)effect->id, (uint32_t)effect->tick);
}

RK_ON(effect_cancelled)
static void take_back(const Bang *bang, const rk_effect *effect, couch *c) {
    couch_note(c, "cancelled%u#%u", bang->player, (uint32_t)effect->id);
}

RK_ON(effect)
static void award(const Medal *medal, couch *c) {
    couch_note(c, "medal%u", medal->worth);
}
