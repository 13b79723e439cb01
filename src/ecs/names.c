#include "ecs/state.h"

void rk_names_set(rk_names *names, const rk_store *store, rk_entity entity, const char *text) {
    const rk_slot *slot = rk_store_find(store, entity);
    if (slot == NULL) {
        return;
    }
    const rk_name name = {.entity = entity, .stamp = slot->stamp, .text = rk_arena_string(&names->texts, text)};
    uint64_t entry = 0;
    if (rk_map_get(&names->entry_by_index, entity.index, &entry)) {
        names->entries.items[entry] = name;
    } else {
        rk_map_put(&names->entry_by_index, entity.index, names->entries.count);
        rk_array_push(&names->entries, name);
    }
}

const char *rk_names_get(const rk_names *names, const rk_store *store, rk_entity entity) {
    const rk_slot *slot = rk_store_find(store, entity);
    uint64_t entry = 0;
    if (slot == NULL || !rk_map_get(&names->entry_by_index, entity.index, &entry)) {
        return NULL;
    }
    const rk_name *name = &names->entries.items[entry];
    return name->entity.generation == entity.generation && name->stamp == slot->stamp ? name->text : NULL;
}

void rk_names_free(rk_names *names) {
    rk_array_free(&names->entries);
    rk_map_free(&names->entry_by_index);
    rk_arena_free(&names->texts);
}
