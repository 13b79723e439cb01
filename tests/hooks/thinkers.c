#include "actors.h"

RK_ON(added)
void note_added(Diarist *self, const rk_tick *tick) {
    rk_log(tick, "added %d", self->number);
}

RK_ON(enabled)
void note_enabled(const Diarist *self, const rk_tick *tick) {
    rk_log(tick, "enabled %d", self->number);
}

RK_ON(disabled)
void note_disabled(const Diarist *self, const rk_tick *tick) {
    rk_log(tick, "disabled %d", self->number);
}

RK_ON(removed)
void note_removed(const Diarist *self, RK_OPTIONAL const Health *health, const rk_tick *tick, rk_commands *commands) {
    rk_log(tick, "removed %d", self->number);
    if (self->leaves_a_shield) {
        rk_spawn(commands, RK_VALUE(Shield, .strength = health != NULL ? health->left : -1));
    }
}

RK_ON(tick)
void note_tick(const Diarist *self, const rk_tick *tick) {
    if (self->logs_ticks) {
        rk_log(tick, "tick %d", self->number);
    }
}

RK_ON(late_tick)
void note_late_tick(const Diarist *self, const rk_tick *tick) {
    if (self->logs_ticks) {
        rk_log(tick, "late %d", self->number);
    }
}

RK_ON(tick, before = note_tick)
void say_hello(Stateless *self, const rk_tick *tick) {
    rk_log(tick, "hello");
}

RK_SYSTEM()
void grow_older(Age *age) {
    age->ticks++;
}

RK_ON(tick)
void walk(Walker *self, rk_transform *transform, RK_OPTIONAL const Shield *shield, rk_entity entity,
          const rk_tick *tick) {
    transform->position.x += 1;
    RK_MUST_EDIT(tick, entity, rk_transform)->position.x += 1;
    self->shielding = shield != NULL ? shield->strength : -1;
    if (self->fails) {
        rk_system_fail(tick, "stumbled");
    }
}

RK_ON(late_tick)
void rest(Walker *self) {
}

RK_ON(tick, every = 4)
void plod(Plodder *self, const rk_tick *tick, rk_rng *rng) {
    self->slow_runs++;
    self->slow_dt = tick->dt;
    self->draw = rk_rng_bits(rng);
}

RK_ON(tick, every = 4, stagger = true)
void plod_in_turn(Plodder *self) {
    self->staggered_runs++;
}

RK_SYSTEM(every = 4, stagger = true)
void wind_cog(Cog *cog, const rk_tick *tick) {
    cog->system_runs++;
    if (cog->bent) {
        rk_system_fail(tick, "bent");
    }
}

RK_ON(event)
void turn_cog(Cog *cog, const Alarm *alarm, const rk_tick *tick) {
    cog->hook_runs++;
    if (cog->cracked) {
        rk_system_fail(tick, "cracked");
    }
}

RK_ON(added)
void polish(Squire *self, Shield *shield) {
    shield->strength++;
}

RK_ON(physics_step)
void push(Plodder *self, const rk_tick *tick) {
    self->physics_steps++;
    self->physics_dt = tick->dt;
}

static void heal(Health *health, int32_t amount) {
    if (health != NULL) {
        health->left += amount;
    }
}

static void heal_everyone(Doer *self, const rk_tick *tick) {
    for (int twice = 0; twice < 2; twice++) {
        RK_EACH(tick, patient, Health, Age) {
            heal(RK_EDIT(tick, patient, Health), self->amount);
        }
    }
    self->made = RK_FIRST(tick, Health, Age);
    rk_log(tick, "healed %u", RK_COUNT_OF(tick, Health, Age));
}

RK_ON(tick)
void act(Doer *self, rk_entity entity, const rk_tick *tick, rk_commands *commands) {
    const Deed deed = self->deed;
    self->deed = DEED_NONE;
    switch (deed) {
    case DEED_NONE:
        break;
    case DEED_DESPAWN:
        rk_despawn(commands, self->target);
        break;
    case DEED_SPAWN_DIARIST:
        self->made = rk_spawn(commands, RK_VALUE(Diarist, .number = self->amount, .logs_ticks = true));
        break;
    case DEED_REMOVE_DIARIST:
        rk_remove(commands, self->target, RK_TYPE(Diarist));
        break;
    case DEED_DISABLE_DIARIST:
        rk_disable(commands, self->target, RK_TYPE(Diarist));
        break;
    case DEED_ENABLE_DIARIST:
        rk_enable(commands, self->target, RK_TYPE(Diarist));
        break;
    case DEED_HEAL:
        heal(RK_EDIT(tick, self->target, Health), self->amount);
        break;
    case DEED_MUST_HEAL:
        heal(RK_MUST_EDIT(tick, self->target, Health), self->amount);
        break;
    case DEED_HEAL_EVERYONE:
        heal_everyone(self, tick);
        break;
    case DEED_OWN_A_DIARIST:
        self->made = rk_spawn(commands, RK_VALUE(Diarist, .number = self->amount));
        rk_own(commands, self->target, self->made);
        break;
    case DEED_HIT:
        rk_send(commands, self->target, RK_VALUE(Hit, .damage = self->amount, .by = entity));
        break;
    case DEED_ALARM:
        rk_broadcast(commands, RK_VALUE(Alarm));
        break;
    case DEED_HIT_LATER:
        self->made = rk_send_after(commands, 0.5f, self->target, RK_VALUE(Hit, .damage = self->amount));
        break;
    case DEED_ECHO:
        rk_broadcast(commands, RK_VALUE(Echo, .left = self->amount));
        break;
    case DEED_PUSH:
        self->made = rk_flow_push(commands, RK_VALUE(Diarist, .number = self->amount));
        break;
    case DEED_POP:
        rk_flow_pop(commands);
        break;
    case DEED_REPLACE:
        self->made = rk_flow_replace(commands, RK_VALUE(Diarist, .number = self->amount));
        break;
    }
}
