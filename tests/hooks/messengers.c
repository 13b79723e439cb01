#include "actors.h"

RK_SYSTEM()
void strike(const Bullet *bullet, rk_entity entity, rk_commands *commands) {
    rk_send(commands, bullet->target, RK_VALUE(Hit, .damage = bullet->damage, .by = entity));
    rk_despawn(commands, entity);
}

RK_ON(event)
void take_hit(Health *health, const Hit *hit, rk_entity entity, Tally *tally, rk_commands *commands) {
    health->left -= hit->damage;
    health->hits = health->hits * 10 + hit->damage;
    if (health->left <= 0) {
        tally->deaths++;
        rk_despawn(commands, entity);
    }
}

RK_ON(event, every = 4)
void book_hit(Ledger *ledger, const Hit *hit, rk_rng *rng) {
    ledger->total = ledger->total * 10 + hit->damage;
    ledger->draws[0] = ledger->draws[1];
    ledger->draws[1] = rk_rng_bits(rng);
}

RK_ON(event, without = Shield)
void wake(const Diarist *self, const Alarm *alarm, const rk_tick *tick) {
    rk_log(tick, "alarm %d", self->number);
}

RK_ON(event)
void count_alarm(const Alarm *alarm, Tally *tally) {
    tally->alarms++;
}

RK_ON(event)
void answer(const Echo *echo, Tally *tally, rk_commands *commands) {
    tally->echoes++;
    if (echo->left > 1) {
        rk_broadcast(commands, RK_VALUE(Echo, .left = echo->left - 1));
    }
}

RK_SYSTEM(after = grow_older, lookup = Age, lookup = rk_transform)
void watch(Watcher *watcher, const rk_tick *tick) {
    const Age *age = RK_GET(tick, watcher->target, Age);
    const rk_transform *transform = RK_GET(tick, watcher->target, rk_transform);
    watcher->sees = rk_is_alive(tick, watcher->target) && RK_HAS(tick, watcher->target, Age);
    watcher->age = age != NULL ? age->ticks : 0;
    watcher->x = transform != NULL ? transform->position.x : -1;
}
