#include "reference.h"

#include "base/array.h"
#include "base/hash.h"
#include "reference_paces.h"
#include <churn_module.h>
#include <retick/sim.h>

enum { MOST_VALUES = 3, LARGEST_VALUE = 64, BLOCK_ROWS = 256 };

typedef enum order_kind { ORDER_SPAWN, ORDER_DESPAWN, ORDER_ADD, ORDER_SET, ORDER_REMOVE, ORDER_PACE } order_kind;

typedef struct order {
    order_kind kind;
    rk_entity entity;
    size_t value_count;
    const rk_type *types[MOST_VALUES];
    uint8_t data[MOST_VALUES][LARGEST_VALUE];
    reference_spell spell;
} order;

/// One system's run.
typedef struct run {
    rk_commands commands; ///< First, so that a command can find the rest.
    model *world;
    rk_tick tick;
    rk_entity entity;
    model_entity *self;
    rk_rng rng;
    RK_ARRAY(order) orders;
    double total, block; ///< Of its float sum.
} run;

// Spawns take their ids before any command is carried out, which here is simply at once.
static rk_entity give_order(rk_commands *commands, order_kind kind, rk_entity entity, const rk_value *values,
                            size_t count) {
    run *r = (run *)commands;
    order given = {
        .kind = kind, .entity = kind == ORDER_SPAWN ? model_reserve(r->world) : entity, .value_count = count};
    for (size_t i = 0; i < count; i++) {
        given.types[i] = values[i].type;
        if (values[i].data != NULL) {
            memcpy(given.data[i], values[i].data, values[i].type->size);
        }
    }
    rk_array_push(&r->orders, given);
    return given.entity;
}

static void cast(rk_commands *commands, reference_spell spell) {
    rk_array_push(&((run *)commands)->orders, (order){.kind = ORDER_PACE, .spell = spell});
}

#define rk_freeze(commands, target, time) cast(commands, (reference_spell){time, .freezes = true, .entity = (target)})
#define rk_freeze_group(commands, type, time) cast(commands, (reference_spell){time, .freezes = true, .group = (type)})
#define rk_freeze_world(commands, time) cast(commands, (reference_spell){time, .freezes = true})
#define rk_slow(commands, target, scale, time) cast(commands, (reference_spell){time, scale, .entity = (target)})
#define rk_slow_group(commands, type, scale, time) cast(commands, (reference_spell){time, scale, .group = (type)})
#define rk_slow_world(commands, scale, time) cast(commands, (reference_spell){time, scale})
#define rk_spawn_values(commands, ...) give_order(commands, ORDER_SPAWN, (rk_entity){0}, __VA_ARGS__)
#define rk_despawn(commands, entity) give_order(commands, ORDER_DESPAWN, entity, NULL, 0)
#define rk_add(commands, entity, ...) give_order(commands, ORDER_ADD, entity, (rk_value[]){__VA_ARGS__}, 1)
#define rk_set(commands, entity, ...) give_order(commands, ORDER_SET, entity, (rk_value[]){__VA_ARGS__}, 1)
#define rk_remove(commands, entity, type) give_order(commands, ORDER_REMOVE, entity, &(rk_value){type, NULL}, 1)
#include "churn.c" // NOLINT(bugprone-suspicious-include): the same systems, with commands that reach the model.

static void carry_out(model *world, const order *given) {
    rk_value values[MOST_VALUES] = {0};
    for (size_t i = 0; i < given->value_count; i++) {
        values[i] = (rk_value){given->types[i], given->data[i]};
    }
    switch (given->kind) {
    case ORDER_SPAWN:
        model_place(world, given->entity, values, given->value_count);
        break;
    case ORDER_DESPAWN:
        model_despawn(world, given->entity);
        break;
    case ORDER_ADD:
        model_add(world, given->entity, values[0]);
        break;
    case ORDER_SET:
        model_set(world, given->entity, values[0]);
        break;
    case ORDER_REMOVE:
        model_remove(world, given->entity, values[0].type);
        break;
    case ORDER_PACE:
        reference_cast(world, given->spell);
        break;
    }
}

static void call_push(run *r) {
    push(&r->self->drift, &r->tick, &r->rng);
}

static void call_slow(run *r) {
    slow(&r->self->drift, &r->self->kind, &r->tick);
}

static void call_glide(run *r) {
    glide(&r->self->drift, &r->tick);
}

static void call_audit(run *r) {
    audit(&r->self->bag, r->entity, &r->world->ledger);
}

// Only a float sum needs care: it is added up in doubles, block by block.
static void call_count(run *r) {
    Census *census = &r->world->census;
    const float before = census->total_x;
    census->total_x = 0;
    count(&r->self->drift, census);
    r->block += census->total_x;
    census->total_x = before;
}

static void call_find_youngest(run *r) {
    find_youngest(&r->self->age, &r->world->census);
}

static void call_stir(run *r) {
    stir(&r->self->age, &r->tick, &r->world->census);
}

static void call_breed(run *r) {
    breed(&r->self->bag, r->entity, &r->commands, &r->rng, &r->tick);
}

static void call_grow_old(run *r) {
    grow_old(&r->self->age, r->entity, &r->commands);
}

static void call_bequeath(run *r) {
    bequeath(&r->self->heritage, r->entity, &r->world->ledger, &r->commands);
}

static void call_bewitch(run *r) {
    bewitch(&r->world->spells, r->entity, &r->commands, &r->rng, &r->tick);
}

static void call_rummage(run *r) {
    rummage(&r->self->bag, &r->self->drift, &r->commands, &r->rng, &r->tick);
}

static void call_poll(run *r) {
    Spells *spells = &r->world->spells;
    const float before = spells->total_dt;
    spells->total_dt = 0;
    poll(&r->self->drift, spells, &r->tick);
    r->block += spells->total_dt;
    spells->total_dt = before;
}

typedef struct reference_system {
    const char *name;
    void (*call)(run *r);
    uint32_t every;
    const rk_type *with[2];
    const rk_type *without;
    bool reduces, is_staggered, in_real_time;
} reference_system;

static const reference_system systems_in_order[] = {
    {"push", call_push, 1, {RK_TYPE(Drift)}},
    {"slow", call_slow, 1, {RK_TYPE(Drift), RK_TYPE(Kind)}, RK_TYPE(Marked)},
    {"glide", call_glide, 1, {RK_TYPE(Drift)}},
    {"audit", call_audit, 1, {RK_TYPE(Bag)}},
    {"count", call_count, 1, {RK_TYPE(Drift)}, .reduces = true},
    {"find_youngest", call_find_youngest, 3, {RK_TYPE(Age)}, .reduces = true},
    {"stir", call_stir, 5, {RK_TYPE(Age)}},
    {"breed", call_breed, 1, {RK_TYPE(Bag)}},
    {"grow_old", call_grow_old, 1, {RK_TYPE(Age)}},
    {"bequeath", call_bequeath, 2, {RK_TYPE(Heritage), RK_TYPE(Marked)}},
    {"bewitch", call_bewitch, 1, {RK_TYPE(Bag)}, .in_real_time = true},
    {"rummage", call_rummage, 3, {RK_TYPE(Bag), RK_TYPE(Drift)}, .is_staggered = true},
    {"poll", call_poll, 2, {RK_TYPE(Drift)}, .reduces = true},
};

static bool matches(const reference_system *system, const model_entity *entity) {
    return model_has(entity, system->with[0]) && (system->with[1] == NULL || model_has(entity, system->with[1])) &&
           (system->without == NULL || !model_has(entity, system->without));
}

static void run_system(model *world, const reference_system *system, rk_tick tick, uint64_t seed) {
    run r = {.world = world, .tick = tick};
    r.tick.span = system->every;
    const uint64_t key =
        rk_hash_combine(rk_hash_combine(rk_hash_combine(0, seed), tick.number), rk_hash_name(system->name));
    rk_entity entities[MODEL_CAPACITY];
    const uint32_t entity_count = model_list(world, entities);
    for (uint32_t i = 0; i < entity_count; i++) {
        r.entity = entities[i];
        r.self = model_find(world, r.entity);
        r.rng = rk_rng_for(key, r.entity);
        if (r.self->row % BLOCK_ROWS == 0) {
            r.total += r.block;
            r.block = 0;
        }
        const float pace = system->in_real_time ? 1 : reference_pace_of(world, r.self);
        const bool has_time = pace > 0 || (system->reduces && world->world_pace.now > 0);
        const bool has_turn = (tick.number + (system->is_staggered ? r.entity.index : 0)) % system->every == 0;
        r.tick.dt = tick.dt * (float)system->every * pace;
        if (matches(system, r.self) && has_time && has_turn) {
            system->call(&r);
        }
    }
    float *sum = system->call == call_poll ? &world->spells.total_dt : &world->census.total_x;
    *sum = (float)(*sum + (r.total + r.block));
    for (size_t i = 0; i < r.orders.count; i++) {
        carry_out(world, &r.orders.items[i]);
    }
    rk_array_free(&r.orders);
}

static void press(rk_action_state *state, int16_t level, float steps, uint64_t now) {
    state->pressed_at = state->level == 0 && level != 0 ? now + 1 : state->pressed_at;
    state->released_at = state->level != 0 && level == 0 ? now + 1 : state->released_at;
    state->level = level;
    state->value = (float)level / steps;
}

void reference_tick(model *world, uint64_t seed, const int16_t levels[MODEL_ACTIONS][MODEL_PLAYERS]) {
    for (uint32_t player = 0; player < MODEL_PLAYERS; player++) {
        press(&world->actions[0][player], levels[0][player], 1, world->now);
        press(&world->actions[1][player], levels[1][player], MODEL_STEER_STEPS, world->now);
    }
    const rk_action_state *const actions[] = {world->actions[0], world->actions[1]};
    const rk_tick tick = {.number = world->now,
                          .dt = 1.0f / RK_DEFAULT_TICK_RATE,
                          .player_count = MODEL_PLAYERS,
                          .engine = {.actions = actions, .action_count = MODEL_ACTIONS}};
    reference_fix_paces(world, tick.dt);
    for (size_t i = 0; i < RK_COUNT(systems_in_order); i++) {
        run_system(world, &systems_in_order[i], tick, seed);
    }
    world->now++;
}
