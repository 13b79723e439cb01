#include "modules/sprite/materials.h"

#include "modules/sprite/images.h"
#include <retick/material.h>

enum { MOST_POST_PROCESSES = 8 };

_Static_assert(sizeof((rk_material){0}.parameters) == sizeof((rk_shading){0}.parameters), "they are copied whole");

static const rk_scope scopes[] = {RK_SCOPE_SIMULATED, RK_SCOPE_LOCAL};

static uint64_t load(rk_sprite_images *images, uint64_t id) {
    rk_shaders *shaders = &images->shaders;
    const rk_loaded_asset *loaded = rk_assets_load_id(images->assets, id, "shader", images->report);
    rk_map_put(&shaders->index_by_id, id, shaders->held.count);
    rk_array_push(&shaders->held, loaded);
    return shaders->held.count - 1;
}

static rk_shading shading_of(rk_sprite_images *images, rk_shader_ref reference, const float *parameters) {
    rk_shading shading = {0};
    if (reference.id == 0) {
        return shading;
    }
    uint64_t index = 0;
    if (!rk_map_get(&images->shaders.index_by_id, reference.id, &index)) {
        index = load(images, reference.id);
    }
    const rk_loaded_asset *loaded = images->shaders.held.items[index];
    shading.shader = loaded != NULL ? loaded->value : NULL;
    memcpy(shading.parameters, parameters, sizeof shading.parameters);
    return shading;
}

static void load_column(rk_sprite_images *images, rk_world *world, const rk_type *type, size_t offset) {
    for (size_t scope = 0; scope < RK_COUNT(scopes); scope++) {
        const rk_query_desc query = {.with = RK_TYPES(type), .scope = scopes[scope], .includes_inactive = true};
        for (rk_rows rows = rk_query_begin(world, &query); rk_query_next(&rows);) {
            const rk_shader_ref *references = rk_rows_read(&rows, type, offset);
            for (uint32_t row = 0; row < rows.count; row++) {
                shading_of(images, references[row], (float[RK_SHADER_PARAMETERS]){0});
            }
        }
    }
}

void rk_materials_load(rk_sprite_images *images, rk_world *world) {
    load_column(images, world, RK_TYPE(rk_material), offsetof(rk_material, shader));
    load_column(images, world, RK_TYPE(rk_post_process), offsetof(rk_post_process, shader));
}

void rk_materials_reload(rk_sprite_images *images, uint64_t id) {
    if (rk_map_get(&images->shaders.index_by_id, id, NULL)) {
        load(images, id);
    }
}

void rk_shaders_free(rk_shaders *shaders) {
    for (size_t i = 0; i < shaders->held.count; i++) {
        rk_asset_release(shaders->held.items[i]);
    }
    rk_array_free(&shaders->held);
    rk_map_free(&shaders->index_by_id);
}

bool rk_materials_are_in(const rk_rows *rows) {
    return RK_READ_COLUMN(rows, rk_material, shader) != NULL;
}

uint32_t rk_material_add(rk_sprite_images *images, const rk_rows *rows, uint32_t row, rk_render_frame *frame) {
    rk_material material;
    if (!rk_rows_get(rows, row, RK_TYPE(rk_material), &material)) {
        return 0;
    }
    const rk_shading shading = shading_of(images, material.shader, material.parameters);
    return shading.shader != NULL ? rk_render_frame_add_shading(frame, &shading) : 0;
}

/// Keeps the list sorted, and drops the last when it is full. Returns the new count.
static uint32_t insert(rk_post_process list[MOST_POST_PROCESSES + 1], uint32_t count, const rk_post_process *added) {
    uint32_t at = count;
    for (; at > 0 && list[at - 1].order > added->order; at--) {
        list[at] = list[at - 1];
    }
    list[at] = *added;
    return count < MOST_POST_PROCESSES ? count + 1 : count;
}

void rk_materials_post_process(rk_sprite_images *images, rk_world *world, rk_render_frame *frame) {
    rk_post_process list[MOST_POST_PROCESSES + 1];
    uint32_t count = 0;
    for (size_t scope = 0; scope < RK_COUNT(scopes); scope++) {
        const rk_query_desc query = {.with = RK_TYPES(RK_TYPE(rk_post_process)), .scope = scopes[scope]};
        for (rk_rows rows = rk_query_begin(world, &query); rk_query_next(&rows);) {
            for (uint32_t row = 0; row < rows.count; row++) {
                rk_post_process found;
                if (rk_rows_get(&rows, row, RK_TYPE(rk_post_process), &found) && found.shader.id != 0) {
                    count = insert(list, count, &found);
                }
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        const rk_shading shading = shading_of(images, list[i].shader, list[i].parameters);
        if (shading.shader != NULL) {
            rk_render_frame_filter(frame, &shading);
        }
    }
}
