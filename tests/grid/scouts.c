#include "scouts.h"

#include <retick/rng.h>

RK_SYSTEM()
void follow(rk_transform *transform, Follower *follower, const rk_flow_fields *fields) {
    const rk_heading heading = rk_flow_field_at(fields, follower->field, transform->position);
    transform->position = rk_vec2_add(transform->position, heading.direction);
    follower->distance = heading.distance;
}

RK_SYSTEM(every = 3)
void roam(rk_transform *transform, Scout *scout, const rk_tiles *tiles, const rk_neighbours *neighbours,
          rk_entity entity, rk_rng *rng) {
    const rk_ground ground = {rk_tiles_grid(tiles, "ground"), .tiles = tiles};
    if (scout->path.passed == scout->path.cells.count) {
        const rk_map_cell here = rk_grid_cell_at(&ground.grid, transform->position);
        scout->path = rk_find_path(&ground, here, rk_grid_ring(&ground.grid, here, 5, rk_rng_bits(rng)));
    }
    transform->position = rk_path_follow(&scout->path, &ground.grid, transform->position, 9);
    RK_EACH_NEAR(neighbours, other, transform->position, 30, .except = entity) {
        scout->met = scout->met * 31 + other.entity.index + (uint32_t)other.distance;
    }
}

static uint32_t count_around(const rk_neighbours *neighbours, rk_vec2 position) {
    uint32_t count = 0;
    RK_EACH_IN_BOX(neighbours, other, position, ((rk_vec2){1, 1})) {
        count++;
    }
    return count;
}

RK_ON(added)
void count_at_first(Census *self, const rk_transform *transform, const rk_neighbours *neighbours) {
    self->at_first = count_around(neighbours, transform->position);
}

RK_ON(added)
void join_in(Latecomer *self, rk_entity entity, rk_commands *commands) {
    rk_add(commands, entity, RK_VALUE(rk_neighbour));
}

RK_ON(late_tick)
void count_of_late(Census *self, const rk_transform *transform, const rk_neighbours *neighbours) {
    self->of_late = count_around(neighbours, transform->position);
}

RK_SYSTEM()
void obey(const Order *order, rk_entity entity, rk_commands *commands) {
    rk_set_tile(commands, order->cell, order->tile);
    rk_despawn(commands, entity);
}

RK_SYSTEM(with = Painter)
void paint(const Scout *scout, const rk_tiles *tiles, const rk_flow_fields *fields, const rk_tick *tick) {
    const rk_grid grid = rk_tiles_grid(tiles, "ground");
    rk_debug_flow_field(tick, fields, 0, (rk_color){255, 0, 0, 255});
    rk_debug_path(tick, &grid, &scout->path, (rk_color){0, 255, 0, 255});
}
