#include "thinkers.h"

RK_ON(tick)
void count(Counter *self) {
    self->ticks++;
}

RK_ON(tick)
void move(Mover *self, rk_transform *transform) {
    self->ticks++;
    transform->position.x += 1;
}

RK_SYSTEM()
void poke(const Poker *poker, rk_commands *commands) {
    rk_send(commands, poker->target, RK_VALUE(Poke, .amount = 1));
}

RK_ON(event)
void be_poked(Poked *poked, const Poke *event) {
    poked->total += event->amount;
}
