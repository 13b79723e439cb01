#include "miners.h"

RK_SYSTEM()
void mine(const Miner *miner, rk_entity self, const rk_tiles *tiles, rk_commands *commands, rk_rng *rng) {
    if (!miner->is_random) {
        rk_set_tile(commands, rk_tiles_cell(tiles, "ground", miner->x, miner->y), miner->tile);
        rk_despawn(commands, self);
        return;
    }
    const uint32_t bits = rk_rng_bits(rng);
    rk_tile tile = bits >> 31 ? RK_NO_TILE : rk_tile_of("t", bits >> 16 & 7);
    tile.flips = bits >> 20 & 14;
    rk_set_tile(commands, rk_tiles_cell(tiles, "ground", (int32_t)(bits & 31), (int32_t)(bits >> 8 & 31)), tile);
}
