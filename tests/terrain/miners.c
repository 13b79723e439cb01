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

RK_ON(event)
void enter_trigger(Visitor *self, const rk_trigger_enter *event) {
    self->entries++;
    self->trigger = event->other;
}

RK_ON(event)
void leave_trigger(Visitor *self, const rk_trigger_exit *event) {
    self->exits += rk_entity_equal(event->other, self->trigger);
}

RK_ON(event)
void touch_tile(Visitor *self, const rk_contact_enter *event) {
    self->cell = event->cell;
}
