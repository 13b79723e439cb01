#include "quarry.h"

#include "couch_notes.h"

RK_SYSTEM(with = Clerk)
static void count(Tally *tally, Memory *memory, const Rules *rules, rk_rng *rng, const rk_tick *tick,
                  rk_commands *commands) {
    tally->ticks++;
    memory->ticks++;
    tally->dice += rk_rng_bits(rng) % 6;
    if (rk_button_pressed(tick, 0, ACTION_FIRE)) {
        tally->presses++;
        memory->presses++;
        const float x = (float)(tally->dice % 40);
        rk_spawn(commands, RK_VALUE(Rock), RK_VALUE(rk_transform, .position = {x, -30}), RK_VALUE(rk_body),
                 RK_VALUE(rk_collider, .radius = 6));
        rk_broadcast_after(commands, 0.7f, RK_VALUE(Blast));
        rk_emit(commands, RK_VALUE(Click));
        rk_log(tick, "pressed");
        rk_request_rewind(commands, rules->rewind_ticks);
    }
}

RK_SYSTEM()
static void crumble(Rock *rock, rk_entity self, rk_commands *commands) {
    if (++rock->age == 150) {
        rk_despawn(commands, self);
    }
}

RK_ON(event)
static void blast(const Blast *event, Tally *tally) {
    (void)event;
    tally->blasts++;
}

RK_ON(command)
static void take_gift(const Gift *gift, Tally *tally) {
    tally->gifts += gift->amount;
}

RK_ON(effect)
static void hear(const Click *click, couch *c) {
    (void)click;
    couch_note(c, "click");
}
