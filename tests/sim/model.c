#include "model.h"

#include "base/check.h"
#include <stdlib.h>
#include <string.h>

const model_type model_types[MODEL_TYPES] = {
    {RK_TYPE(Age), offsetof(model_entity, age)},      {RK_TYPE(Bag), offsetof(model_entity, bag)},
    {RK_TYPE(Drift), offsetof(model_entity, drift)},  {RK_TYPE(Heritage), offsetof(model_entity, heritage)},
    {RK_TYPE(Kind), offsetof(model_entity, kind)},    {RK_TYPE(Marked), offsetof(model_entity, marked)},
    {RK_TYPE(rk_pace), offsetof(model_entity, pace)},
};

static uint32_t position_of(const rk_type *type) {
    uint32_t position = 0;
    while (model_types[position].type != type) {
        position++;
    }
    return position;
}

model_entity *model_find(model *world, rk_entity entity) {
    if (entity.index >= world->index_count) {
        return NULL;
    }
    model_entity *found = &world->entities[entity.index];
    return found->is_alive && found->generation == entity.generation ? found : NULL;
}

bool model_has(const model_entity *entity, const rk_type *type) {
    return (entity->types >> position_of(type) & 1) != 0;
}

rk_entity model_reserve(model *world) {
    const uint32_t index = world->free_count > 0 ? world->free_indices[--world->free_count] : world->index_count++;
    RK_ASSERT(index < MODEL_CAPACITY);
    return (rk_entity){index, ++world->entities[index].generation};
}

static void join_archetype(model *world, model_entity *entity, uint32_t types) {
    entity->types = types;
    entity->row = world->archetype_sizes[types]++;
}

// The last of an archetype takes the place of one that leaves.
static void leave_archetype(model *world, const model_entity *leaving) {
    const uint32_t last_row = --world->archetype_sizes[leaving->types];
    for (model_entity *other = world->entities; other < world->entities + world->index_count; other++) {
        if (other->is_alive && other->types == leaving->types && other->row == last_row) {
            other->row = leaving->row;
            return;
        }
    }
}

static void store(model_entity *entity, rk_value value) {
    if (value.type->role != RK_ROLE_TAG) {
        uint8_t *component = (uint8_t *)entity + model_types[position_of(value.type)].offset;
        memcpy(component, value.data != NULL ? value.data : value.type->defaults, value.type->size);
    }
}

void model_place(model *world, rk_entity entity, const rk_value *values, size_t count) {
    model_entity *placed = &world->entities[entity.index];
    uint32_t types = 0;
    for (size_t i = 0; i < count; i++) {
        types |= 1u << position_of(values[i].type);
        store(placed, values[i]);
    }
    placed->is_alive = true;
    join_archetype(world, placed, types);
}

void model_despawn(model *world, rk_entity entity) {
    model_entity *found = model_find(world, entity);
    if (found != NULL) {
        leave_archetype(world, found);
        found->is_alive = false;
        world->free_indices[world->free_count++] = entity.index;
    }
}

static void change_types(model *world, model_entity *entity, uint32_t types) {
    if (types != entity->types) {
        leave_archetype(world, entity);
        join_archetype(world, entity, types);
    }
}

void model_add(model *world, rk_entity entity, rk_value value) {
    model_entity *found = model_find(world, entity);
    if (found != NULL) {
        change_types(world, found, found->types | 1u << position_of(value.type));
        store(found, value);
    }
}

void model_set(model *world, rk_entity entity, rk_value value) {
    model_entity *found = model_find(world, entity);
    if (found != NULL && model_has(found, value.type)) {
        store(found, value);
    }
}

void model_remove(model *world, rk_entity entity, const rk_type *type) {
    model_entity *found = model_find(world, entity);
    if (found != NULL) {
        change_types(world, found, found->types & ~(1u << position_of(type)));
    }
}

// The types' initials differ and are in order, so a word of initials sorts as the list of names does.
static void spell(uint32_t types, char word[MODEL_TYPES + 1]) {
    for (uint32_t i = 0; i < MODEL_TYPES; i++) {
        if (types >> i & 1) {
            *word++ = model_types[i].type->name[0];
        }
    }
    *word = '\0';
}

static int compare_archetypes(const void *a, const void *b) {
    char first[MODEL_TYPES + 1];
    char second[MODEL_TYPES + 1];
    spell(*(const uint32_t *)a, first);
    spell(*(const uint32_t *)b, second);
    return strcmp(first, second);
}

uint32_t model_list(const model *world, rk_entity entities[MODEL_CAPACITY]) {
    uint32_t archetypes[1 << MODEL_TYPES];
    for (uint32_t i = 0; i < RK_COUNT(archetypes); i++) {
        archetypes[i] = i;
    }
    qsort(archetypes, RK_COUNT(archetypes), sizeof archetypes[0], compare_archetypes);
    uint32_t starts[1 << MODEL_TYPES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < RK_COUNT(archetypes); i++) {
        starts[archetypes[i]] = count;
        count += world->archetype_sizes[archetypes[i]];
    }
    for (uint32_t index = 0; index < world->index_count; index++) {
        const model_entity *entity = &world->entities[index];
        if (entity->is_alive) {
            entities[starts[entity->types] + entity->row] = (rk_entity){index, entity->generation};
        }
    }
    return count;
}
