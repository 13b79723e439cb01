#include "ecs/registry.h"

#include "base/array.h"
#include "base/hash.h"
#include "ecs/codes.h"

typedef RK_ARRAY(const rk_type *) type_list;

static int compare_names(const void *a, const void *b) {
    return strcmp((*(const rk_type *const *)a)->name, (*(const rk_type *const *)b)->name);
}

static bool gather_types(const rk_module *const *modules, type_list *types, rk_error *err) {
    for (; modules != NULL && *modules != NULL; modules++) {
        if ((*modules)->format != RK_MODULE_FORMAT) {
            return rk_fail(err, RK_CODE_MODULE_FORMAT, (rk_place){0},
                           "a module was generated in format %u, and this engine runs format %d; build it again",
                           (*modules)->format, RK_MODULE_FORMAT);
        }
        for (const rk_type *const *type = (*modules)->types; type != NULL && *type != NULL; type++) {
            rk_array_push(types, *type);
            for (uint32_t i = 0; i < (*type)->badge_count; i++) {
                rk_array_push(types, &(*type)->badges[i]);
            }
        }
    }
    if (types->count > 1) {
        qsort(types->items, types->count, sizeof(const rk_type *), compare_names);
    }
    return true;
}

static bool add_type(rk_registry *registry, const rk_type *type, rk_error *err) {
    const rk_layout *twin = rk_registry_find_id(registry, type->id);
    // Where two types share a name so do their badges, which may sort first.
    if (twin != NULL && type->subject != NULL) {
        return true;
    }
    if (twin != NULL) {
        return rk_fail(err, RK_CODE_TYPE_TWICE, (rk_place){.file = type->file, .line = type->line},
                       "%s has the same name as the type at %s:%u; rename one of them", type->name, twin->type->file,
                       twin->type->line);
    }
    rk_layout *layout = &registry->layouts[registry->count];
    *layout = rk_layout_of(&registry->arena, type);
    layout->index = registry->count;
    registry->types[registry->count++] = type;

    uint32_t at = (uint32_t)type->id & registry->id_mask;
    while (registry->by_id[at] != NULL) {
        at = (at + 1) & registry->id_mask;
    }
    registry->by_id[at] = layout;
    return true;
}

static const rk_layout *find_badge(const rk_registry *registry, const rk_type *type, rk_badge badge) {
    return badge < type->badge_count ? rk_registry_find_id(registry, type->badges[badge].id) : NULL;
}

static void link_badges(const rk_registry *registry, rk_layout *layout) {
    const rk_type *type = layout->type;
    layout->disabled = find_badge(registry, type, RK_BADGE_DISABLED);
    layout->running = find_badge(registry, type, RK_BADGE_RUNNING);
    layout->dormant = find_badge(registry, type, RK_BADGE_DORMANT);
    layout->subject = type->subject != NULL ? rk_registry_find_id(registry, type->subject->id) : NULL;
}

bool rk_registry_build(rk_registry *registry, const rk_module *const *modules, rk_error *err) {
    *registry = (rk_registry){0};
    type_list types = {0};
    bool ok = gather_types(modules, &types, err);

    uint32_t slot_count = 16;
    while (slot_count < types.count * 4) {
        slot_count *= 2;
    }
    registry->id_mask = slot_count - 1;
    registry->by_id = RK_ARENA_NEW(&registry->arena, const rk_layout *, slot_count);
    registry->layouts = RK_ARENA_NEW(&registry->arena, rk_layout, types.count);
    registry->types = RK_ARENA_NEW(&registry->arena, const rk_type *, types.count);
    for (size_t i = 0; ok && i < types.count; i++) {
        ok = add_type(registry, types.items[i], err);
    }
    for (uint32_t i = 0; ok && i < registry->count; i++) {
        link_badges(registry, &registry->layouts[i]);
    }
    rk_array_free(&types);
    if (!ok) {
        rk_registry_free(registry);
    }
    return ok;
}

void rk_registry_free(rk_registry *registry) {
    rk_arena_free(&registry->arena);
    *registry = (rk_registry){0};
}

const rk_layout *rk_registry_find_name(const rk_registry *registry, const char *name) {
    return rk_registry_find_id(registry, rk_hash_name(name));
}
