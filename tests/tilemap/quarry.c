#include "tilemap/quarry.h"

#include "base/hash.h"
#include <retick/camera.h>

const rk_tiles *quarry_open(theatre *self, const char *file, const char *level) {
    theatre_close(self);
    self->frame = (rk_render_frame){0};
    const rk_module *const modules[] = {&diggers_module, &rk_tilemap_module, &rk_sprite_module, &rk_camera_module,
                                        NULL};
    self->sim =
        rk_sim_create(&(rk_sim_desc){.modules = modules, .thread_count = 1, .history = {.rollback_ticks = 512}}, NULL);
    self->world = rk_sim_world(self->sim);
    rk_tilemap tilemap = {.map = {rk_hash_name(file)}};
    RK_STRING_SET(&tilemap.level, level);
    SPAWN(self, {RK_TYPE(rk_tilemap), &tilemap});
    return theatre_open(self, false) ? rk_stage_tiles(self->stage) : NULL;
}

void quarry_set(theatre *self, rk_map_cell cell, rk_tile tile) {
    SPAWN(self, RK_VALUE(Order, cell, tile));
    rk_sim_tick(self->sim);
}

void quarry_look_at(theatre *self, rk_vec2 corner) {
    rk_world_despawn(self->world, rk_world_find(self->world, "camera"), NULL);
    rk_world_set_name(self->world, SPAWN_LOCAL(self, AT(corner.x + 32, corner.y + 32), RK_VALUE(rk_camera)), "camera");
}
