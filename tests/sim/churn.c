// Compiled twice: by the generator, and by the reference runner, which calls these functions one by one.
#include "churn_types.h"

RK_SYSTEM(order = -5)
static void push(Drift *drift, const rk_tick *tick, rk_rng *rng) {
    drift->speed.x += rk_axis_value(tick, 0, ACTION_STEER) * 40.0f * tick->dt;
    drift->speed.y += rk_rng_range(rng, -1.0f, 1.0f);
}

RK_SYSTEM(without = Marked)
static void slow(Drift *drift, const Kind *kind, const rk_tick *tick) {
    drift->speed.y -= drift->speed.y * kind->drag * tick->dt;
}

// Its name would put it first of the two.
RK_SYSTEM(after = slow)
static void glide(Drift *drift, const rk_tick *tick) {
    drift->position.x += drift->speed.x * tick->dt;
    drift->position.y += drift->speed.y * tick->dt;
}

// Serial, and independent of the three above. Its result gives away any other order of rows.
RK_SYSTEM(order = 1)
static void audit(Bag *bag, rk_entity entity, Ledger *ledger) {
    ledger->running_hash = ledger->running_hash * 31 + entity.index;
    bag->pockets[bag->is_open].amount += ledger->running_hash & 7;
}

RK_SYSTEM(order = 2, sum = Census.count, sum = Census.total_x, min = Census.least_y)
static void count(const Drift *drift, Census *census) {
    census->count += 1;
    census->total_x += drift->position.x;
    census->least_y = rk_min(census->least_y, drift->position.y);
}

RK_SYSTEM(order = 3, max = Census.most_left, every = 3)
static void find_youngest(const Age *age, Census *census) {
    census->most_left = (int16_t)rk_max_int(census->most_left, age->left);
}

RK_SYSTEM(order = 4, every = 5)
static void stir(Age *age, const rk_tick *tick, const Census *census) {
    if (rk_button_pressed(tick, 1, ACTION_FIRE)) {
        age->mood = (Mood)((census->count + age->mood) % 3);
    }
    if (rk_button_released(tick, 1, ACTION_FIRE)) {
        age->left += (int32_t)tick->span;
    }
}

RK_SYSTEM(order = 5)
static void breed(Bag *bag, rk_entity entity, rk_commands *commands, rk_rng *rng, const rk_tick *tick) {
    if (!rk_rng_chance(rng, rk_button_held(tick, 0, ACTION_FIRE) ? 0.02f : 0.004f)) {
        return;
    }
    const int32_t life = rk_rng_int(rng, 1, 60);
    bag->child = rk_spawn(commands, RK_VALUE(Age, .left = life), RK_VALUE(Drift), RK_VALUE(Heritage, .parent = entity));
    bag->is_open = !bag->is_open;
    if (life % 3 == 0) {
        rk_add(commands, bag->child, RK_VALUE(Kind, .drag = (float)life));
    }
    if (life % 5 == 0) {
        const rk_entity twin = rk_spawn(commands, RK_VALUE(Age), RK_VALUE(Bag, .child = bag->child));
        rk_set(commands, twin, RK_VALUE(Age, .left = life, .mood = MOOD_WILD));
    }
    if (life % 7 == 0) {
        rk_despawn(commands, bag->child);
    }
}

RK_SYSTEM(order = 6)
static void grow_old(Age *age, rk_entity entity, rk_commands *commands) {
    age->left -= 1;
    if (age->left <= 0) {
        rk_despawn(commands, entity);
        rk_despawn(commands, entity);
    } else if (age->left % 11 == 0) {
        rk_add(commands, entity, RK_VALUE(Marked));
    } else if (age->left % 13 == 0) {
        rk_remove(commands, entity, age->mood == MOOD_CALM ? RK_TYPE(Marked) : RK_TYPE(Drift));
    }
}

// Aims commands at other entities, which may be gone, and hands a pending id on through a resource.
RK_SYSTEM(order = 7, with = Marked, every = 2)
static void bequeath(const Heritage *heritage, rk_entity entity, Ledger *ledger, rk_commands *commands) {
    rk_set(commands, heritage->parent, RK_VALUE(Drift, .speed = {heritage->weights[1], 2}));
    if (entity.index % 16 == 0) {
        ledger->latest_spawn =
            rk_spawn(commands, RK_VALUE(Age, .left = 9), RK_VALUE(Bag, .child = ledger->latest_spawn));
    }
    ledger->previous = entity;
}

RK_SYSTEM(order = 8, with = Bag, time = real)
static void bewitch(const Spells *spells, rk_entity entity, rk_commands *commands, rk_rng *rng, const rk_tick *tick) {
    if (!rk_rng_chance(rng, spells->chance)) {
        return;
    }
    const int32_t spell = rk_rng_int(rng, 0, 199);
    const float seconds = (float)rk_rng_int(rng, 0, 12) * tick->dt;
    const float scale = (float)rk_rng_int(rng, 1, 6) / 4;
    if (spell == 0) {
        rk_freeze_world(commands, seconds / 4);
    } else if (spell == 1) {
        rk_slow_world(commands, scale, seconds);
    } else if (spell < 4) {
        rk_freeze_group(commands, spell == 2 ? RK_TYPE(Marked) : RK_TYPE(Kind), seconds);
    } else if (spell < 6) {
        rk_slow_group(commands, spell == 4 ? RK_TYPE(Bag) : RK_TYPE(Kind), scale, seconds);
    } else if (spell < 100) {
        rk_freeze(commands, entity, seconds * 8);
    } else {
        rk_slow(commands, entity, scale, seconds * 8);
    }
}

// Staggered, with an array, a draw and a pending id among what it gathers.
RK_SYSTEM(order = 9, every = 3, stagger = true)
static void rummage(Bag *bag, const Drift *drift, rk_commands *commands, rk_rng *rng, const rk_tick *tick) {
    bag->pockets[1].amount += rk_to_int32(drift->speed.x * tick->dt * 4096) + (int32_t)tick->span;
    if (rk_rng_chance(rng, 0.002f)) {
        bag->child = rk_spawn(commands, RK_VALUE(Age, .left = 5));
    }
}

RK_SYSTEM(order = 10, every = 2, sum = Spells.total_dt, sum = Spells.met)
static void poll(const Drift *drift, Spells *spells, const rk_tick *tick) {
    spells->total_dt += drift->position.x * tick->dt;
    spells->met += 1;
}
