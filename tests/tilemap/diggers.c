#include "diggers.h"

RK_SYSTEM()
void dig(Digger *digger, const rk_tiles *tiles, rk_commands *commands, rk_rng *rng) {
    const rk_vec2 min = rk_tiles_min(tiles);
    const rk_vec2 size = rk_vec2_sub(rk_tiles_max(tiles), min);
    const uint32_t bits = rk_rng_bits(rng);
    const rk_vec2 position = {min.x + size.x * (float)(bits & 255) / 256,
                              min.y + size.y * (float)(bits >> 8 & 255) / 256};
    const rk_map_cell cell = rk_tiles_cell_at(tiles, "ground", position);
    const bool is_solid = rk_tiles_solid_at(tiles, position);
    digger->found = digger->found * 31 + rk_tiles_get(tiles, cell).id * 2 + is_solid;
    rk_set_tile(commands, cell, is_solid ? RK_NO_TILE : rk_tile_of("sheet", bits >> 16 & 3));
}

RK_SYSTEM()
void obey(const Order *order, rk_entity self, rk_commands *commands) {
    rk_set_tile(commands, order->cell, order->tile);
    rk_despawn(commands, self);
}
