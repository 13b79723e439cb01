#pragma once
#include <retick/assets.h>
#include <retick/commands.h>
#include <retick/math.h>
#include <retick/world.h>

/// Which prefab to make, and where.
typedef struct rk_instance_desc {
    rk_prefab_ref prefab;
    /// Of the root, in pixels, whatever `values` say. If they give it an `rk_parent`, this is the offset from that.
    rk_vec2 position;
    const rk_value *values; ///< Each replaces the root's whole component of that type, or adds it. They are copied.
    size_t value_count;
} rk_instance_desc;

RK_API RK_TICK_SAFE rk_entity rk_outbox_instantiate_(rk_outbox *outbox, rk_entity sender, uint32_t ordinal,
                                                     const rk_instance_desc *desc);

/// `rk_instantiate` for a list made at run time.
RK_ORDERED RK_INLINE rk_entity rk_instantiate_values(rk_commands *commands, rk_prefab_ref prefab, rk_vec2 position,
                                                     const rk_value *values, size_t count) {
    if (!rk_commands_are_live_(commands)) {
        return (rk_entity){0};
    }
    const rk_instance_desc desc = {prefab, position, values, count};
    return rk_outbox_instantiate_(commands->outbox, commands->sender, ++commands->spawn_count, &desc);
}

// A macro cannot tell where a position such as `(rk_vec2){1, 2}` ends, but an initialiser can.
typedef struct rk_instance_arguments_ {
    rk_vec2 position;
    rk_value a, b, c, d, e, f, g, h, i, j, k, l;
    int at_most_12_values;
} rk_instance_arguments_;

RK_ORDERED RK_INLINE rk_entity rk_instantiate_(rk_commands *commands, rk_prefab_ref prefab,
                                               const rk_instance_arguments_ *given) {
    if (!rk_commands_are_live_(commands)) {
        return (rk_entity){0};
    }
    const rk_value values[] = {given->a, given->b, given->c, given->d, given->e, given->f, given->g,
                               given->h, given->i, given->j, given->k, given->l, {0}};
    size_t count = 0;
    while (values[count].type != NULL) {
        count++;
    }
    return rk_instantiate_values(commands, prefab, given->position, values, count);
}

/// Makes a prefab's entities: `rk_instantiate(commands, ASSET_BAT_PREFAB, position, RK_VALUE(Health, .left = 3))`, with
/// up to 12 values, as in `rk_instance_desc`. It returns the root's id, which works as that of `rk_spawn` does. A
/// reference that names no prefab is a failed command, and the id then becomes the zero id.
#define rk_instantiate(commands, prefab, ...)                                                                          \
    rk_instantiate_((commands), (prefab), &(const rk_instance_arguments_){.position = __VA_ARGS__})

/// The same at once, for hosts and a scene's `load`, on the terms of `rk_world_spawn`. Returns the zero id on failure.
RK_API rk_entity rk_world_instantiate(rk_world *world, const rk_instance_desc *desc, rk_error *err);
/// Makes all of them local entities, so a frame may call it.
RK_API rk_entity rk_world_instantiate_local(rk_world *world, const rk_instance_desc *desc, rk_error *err);
