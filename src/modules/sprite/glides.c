#include "modules/sprite/glides.h"

#include "modules/sprite/motion.h"
#include "sim/sim.h"

/// In pixels a second. A beat that is faster, and sudden, is taken for a jump.
#define BRISK_SPEED 512.0f
/// A step is sudden if it is more than this many times as long as the one before.
#define SUDDEN_GROWTH 4.0f

static bool places_entities(const rk_type *type) {
    return type != NULL && (type->id == RK_TYPE(rk_transform)->id || type->id == RK_TYPE(rk_parent)->id);
}

static void add_mover(rk_glides *glides, const rk_world *world, const rk_system *system, rk_slow_mover mover) {
    if (mover.every == 1 ||
        !rk_table_matches(mover.table, world, &(rk_query_desc){.with = system->with, .without = system->without})) {
        return;
    }
    size_t at = glides->movers.count;
    while (at > 0 && glides->movers.items[at - 1].table == mover.table &&
           glides->movers.items[at - 1].every > mover.every) {
        at--;
    }
    rk_array_insert(&glides->movers, at, mover);
}

static void add_systems(rk_glides *glides, const rk_world *world, const rk_table *table, const rk_module *module) {
    for (const rk_system *const *system = module->systems; system != NULL && *system != NULL; system++) {
        bool moves = false;
        for (uint32_t i = 0; i < (*system)->column_count; i++) {
            moves |= (*system)->columns[i].writes && places_entities((*system)->columns[i].component);
        }
        if (moves) {
            add_mover(glides, world, *system,
                      (rk_slow_mover){table, (uint32_t)(*system)->every, (*system)->is_staggered});
        }
    }
}

static void add_hooks(rk_glides *glides, const rk_world *world, const rk_table *table, const rk_bound_hooks *hooks) {
    for (size_t i = 0; i < hooks->count; i++) {
        const rk_tick_hook *hook = hooks->items[i]->hook;
        bool moves = false;
        for (uint32_t at = 0; at < hook->parameter_count; at++) {
            moves |= hook->parameters[at].writes && places_entities(hook->parameters[at].type);
        }
        if (moves) {
            add_mover(glides, world, &hook->system,
                      (rk_slow_mover){table, hooks->items[i]->every, hook->system.is_staggered});
        }
    }
}

static void match_movers(rk_glides *glides, const rk_world *world) {
    const rk_tables *tables = &world->state->store.tables;
    glides->movers.count = 0;
    for (size_t i = 0; i < tables->count; i++) {
        if (!rk_table_has(tables->items[i], world->hierarchy.transform)) {
            continue;
        }
        for (const rk_module *const *module = world->sim->desc.modules; *module != NULL; module++) {
            add_systems(glides, world, tables->items[i], *module);
        }
        for (rk_hook_kind kind = RK_HOOK_TICK; kind <= RK_HOOK_PHYSICS_STEP; kind++) {
            add_hooks(glides, world, tables->items[i], &world->sim->hooks.by_kind[kind]);
        }
    }
}

static rk_transform transform_at(const rk_world *world, const rk_table *table, uint32_t row) {
    rk_transform transform;
    rk_table_get(table, row, world->hierarchy.transform, (uint8_t *)&transform);
    return transform;
}

static void list_beats(rk_glides *glides, const rk_world *world, const rk_slow_mover *mover) {
    const uint32_t phase = (uint32_t)(world->sim->now % mover->every);
    const uint32_t count = mover->is_staggered || phase == 0 ? rk_table_count(mover->table) : 0;
    for (uint32_t row = 0; row < count; row++) {
        const uint32_t index = rk_strip_get_uint32(&mover->table->strips[RK_STRIP_INDEX], row);
        if (!mover->is_staggered || (index + phase) % mover->every == 0) {
            const rk_entity entity = rk_table_entity(mover->table, row);
            const rk_transform before = transform_at(world, mover->table, row);
            rk_array_push(&glides->beats, (rk_beat){before, entity, rk_world_stamp(world, entity), mover->every});
        }
    }
}

void rk_glides_before_tick(rk_glides *glides, const rk_world *world) {
    if (rk_world_has_new_tables(world, &glides->tables_seen, &glides->cache_epoch)) {
        match_movers(glides, world);
    }
    glides->beats.count = 0;
    for (size_t i = 0; i < glides->movers.count; i++) {
        list_beats(glides, world, &glides->movers.items[i]);
    }
}

static bool same_vector(rk_vec2 a, rk_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

/// Each part of `ours` that is still as `expected` has it is taken from `from`.
static void take_unmoved(rk_transform *into, const rk_transform *from, const rk_transform *ours,
                         const rk_transform *expected) {
    const bool position = same_vector(ours->position, expected->position);
    const bool rotation = ours->rotation == expected->rotation;
    const bool scale = same_vector(ours->scale, expected->scale);
    *into = (rk_transform){position ? from->position : into->position, rotation ? from->rotation : into->rotation,
                           scale ? from->scale : into->scale};
}

static bool is_a_jump(const rk_glide *glide, float last_length, uint32_t rate) {
    const float tick_seconds = 1.0f / (float)rate;
    const float seconds = tick_seconds * (float)glide->every;
    const float expected = rk_max(BRISK_SPEED * seconds, SUDDEN_GROWTH * last_length);
    return !(glide->length <= rk_clamp(expected, RK_TELEPORT_SPEED * tick_seconds, RK_TELEPORT_SPEED * seconds));
}

static void finish_beat(rk_glide *glide, const rk_beat *beat, rk_transform after, const rk_sim *sim) {
    const rk_glide last = *glide;
    const uint64_t tick = sim->now - 1;
    const bool is_known = last.generation == beat->entity.generation && last.stamp == beat->stamp;
    if (is_known && last.tick == tick && last.every < beat->every) {
        return;
    }
    const bool follows_on = is_known && last.tick < tick && tick - last.tick <= last.every;
    *glide = (rk_glide){follows_on ? after : beat->before,
                        after,
                        tick,
                        beat->every,
                        beat->entity.generation,
                        beat->stamp,
                        rk_vec2_distance(beat->before.position, after.position)};
    if (follows_on) {
        // A part that something else has moved since the last beat is not the slow mover's alone, and does not glide.
        const rk_transform drawn =
            rk_transform_between(last.from, last.to, (float)(tick - last.tick) / (float)last.every);
        take_unmoved(&glide->from, &drawn, &beat->before, &last.to);
    }
    if (is_a_jump(glide, follows_on ? last.length : 0, sim->desc.tick_rate)) {
        glide->from = after;
    }
}

void rk_glides_after_tick(rk_glides *glides, const rk_world *world) {
    for (size_t i = 0; i < glides->beats.count; i++) {
        const rk_beat *beat = &glides->beats.items[i];
        uint32_t row = 0;
        const rk_table *table = rk_world_table_of(world, beat->entity, &row);
        if (table == NULL || !rk_table_has(table, world->hierarchy.transform)) {
            continue;
        }
        while (glides->by_index.count <= beat->entity.index) {
            rk_array_push(&glides->by_index, (rk_glide){0});
        }
        finish_beat(&glides->by_index.items[beat->entity.index], beat, transform_at(world, table, row), world->sim);
    }
    glides->beats.count = 0;
}

void rk_glides_free(rk_glides *glides) {
    rk_array_free(&glides->by_index);
    rk_array_free(&glides->movers);
    rk_array_free(&glides->beats);
}

bool rk_glides_apply(const rk_glides *glides, const rk_world *world, rk_entity entity, rk_transform now, float blend,
                     rk_transform *drawn) {
    if (entity.index >= glides->by_index.count) {
        return false;
    }
    const rk_glide *glide = &glides->by_index.items[entity.index];
    // After a rewind this wraps round.
    const uint64_t ticks_done = world->sim->now - 1 - glide->tick;
    if (ticks_done >= glide->every || glide->generation != entity.generation ||
        glide->stamp != rk_world_stamp(world, entity)) {
        return false;
    }
    // What a teleport or a rollback has moved since the beat is drawn where it is, as is what stood still in it.
    const float share = ((float)ticks_done + rk_clamp(blend, 0, 1)) / (float)glide->every;
    rk_transform on_the_way = rk_transform_between(glide->from, glide->to, share);
    take_unmoved(&on_the_way, drawn, &glide->from, &glide->to);
    const rk_transform plain = *drawn;
    take_unmoved(drawn, &on_the_way, &now, &glide->to);
    return !same_vector(drawn->position, plain.position) || drawn->rotation != plain.rotation ||
           !same_vector(drawn->scale, plain.scale);
}
