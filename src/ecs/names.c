#include "ecs/names.h"

#include "base/hash.h"

/// A sweep reads every entry, so it waits until one in this many is new.
enum { NEW_SHARE_FOR_A_SWEEP = 8 };

static rk_name *entry_of(const rk_names *names, const rk_store *store, rk_entity entity) {
    const rk_slot *slot = rk_store_find(store, entity);
    uint64_t at = 0;
    if (slot == NULL || !rk_map_get(&names->entry_by_owner, rk_owner_key(entity, slot->stamp), &at)) {
        return NULL;
    }
    return &names->entries.items[at];
}

static void append(rk_names *names, rk_name name) {
    rk_map_put(&names->entry_by_owner, rk_owner_key(name.entity, name.stamp), names->entries.count);
    rk_array_push(&names->entries, name);
}

void rk_names_set(rk_names *names, const rk_store *store, rk_entity entity, const char *text) {
    const rk_slot *slot = rk_store_find(store, entity);
    rk_name *old = entry_of(names, store, entity);
    if (slot == NULL || (old != NULL && strcmp(old->text, text) == 0)) {
        return;
    }
    if (old != NULL) {
        // It may be a link in its namesakes' chain, so it stays until a sweep.
        old->text = NULL;
    }
    append(names, (rk_name){.entity = entity, .stamp = slot->stamp, .text = rk_arena_string(&names->texts, text)});
}

void rk_names_offer(rk_names *names, const rk_store *store, rk_entity entity, const char *text) {
    const rk_slot *slot = rk_store_find(store, entity);
    if (slot != NULL && entry_of(names, store, entity) == NULL) {
        append(names, (rk_name){.entity = entity, .stamp = slot->stamp, .text = text});
    }
}

const char *rk_names_get(const rk_names *names, const rk_store *store, rk_entity entity) {
    const rk_name *name = entry_of(names, store, entity);
    return name != NULL ? name->text : NULL;
}

static void index_new_entries(rk_names *names) {
    for (; names->indexed_count < names->entries.count; names->indexed_count++) {
        const uint32_t at = (uint32_t)names->indexed_count;
        if (names->entries.items[at].text == NULL) {
            continue;
        }
        const uint64_t key = rk_hash_name(names->entries.items[at].text);
        uint64_t ends = at;
        if (rk_map_get(&names->namesakes, key, &ends)) {
            names->entries.items[ends >> 32].next_namesake = at;
        }
        rk_map_put(&names->namesakes, key, (uint64_t)at << 32 | (uint32_t)ends);
    }
}

static bool is_alive(const rk_name *name, const rk_store *store) {
    const rk_slot *slot = rk_store_find(store, name->entity);
    return slot != NULL && slot->stamp == name->stamp;
}

static const rk_name *namesake_after(const rk_names *names, const rk_name *name) {
    return name->next_namesake != 0 ? &names->entries.items[name->next_namesake] : NULL;
}

static const rk_name *first_namesake(rk_names *names, const char *text) {
    index_new_entries(names);
    uint64_t ends = 0;
    return rk_map_get(&names->namesakes, rk_hash_name(text), &ends) ? &names->entries.items[(uint32_t)ends] : NULL;
}

const rk_name *rk_names_next(rk_names *names, const rk_store *store, const char *text, const rk_name *previous) {
    const rk_name *name = previous != NULL ? namesake_after(names, previous) : first_namesake(names, text);
    while (name != NULL && !(name->text != NULL && is_alive(name, store) && strcmp(name->text, text) == 0)) {
        name = namesake_after(names, name);
    }
    return name;
}

void rk_names_note_alive(rk_names *names, const rk_store *store, rk_entity entity) {
    rk_name *name = entry_of(names, store, entity);
    if (name != NULL) {
        name->missed_at = 0;
    }
}

void rk_names_sweep(rk_names *names, const rk_store *store, uint64_t tick, uint64_t oldest_tick) {
    const size_t count = names->entries.count;
    if ((count - names->swept_count) * NEW_SHARE_FOR_A_SWEEP <= count) {
        return;
    }
    size_t kept = 0;
    names->has_missed = false;
    for (size_t i = 0; i < count; i++) {
        rk_name name = names->entries.items[i];
        name.missed_at = is_alive(&name, store) ? 0 : name.missed_at != 0 ? name.missed_at : tick + 1;
        if (name.text != NULL && (name.missed_at == 0 || name.missed_at > oldest_tick)) {
            names->has_missed |= name.missed_at != 0;
            names->entries.items[kept++] = name;
        }
    }
    names->swept_count = kept;
    if (kept == count) {
        return;
    }
    rk_map_clear(&names->entry_by_owner);
    rk_map_clear(&names->namesakes);
    names->indexed_count = 0;
    for (names->entries.count = 0; names->entries.count < kept;) {
        rk_name name = names->entries.items[names->entries.count];
        name.next_namesake = 0;
        append(names, name);
    }
}

void rk_names_free(rk_names *names) {
    rk_array_free(&names->entries);
    rk_map_free(&names->entry_by_owner);
    rk_map_free(&names->namesakes);
    rk_arena_free(&names->texts);
}
