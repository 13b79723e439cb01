#include "horde.h"

RK_SYSTEM()
void jostle(Jostler *jostler, const rk_transform *transform, const rk_neighbour *body, const rk_neighbours *neighbours,
            rk_entity entity) {
    jostler->touching = 0;
    RK_EACH_NEAR(neighbours, other, transform->position, body->radius, .except = entity) {
        jostler->touching++;
    }
}

RK_SYSTEM()
void seek(Seeker *seeker, const rk_transform *transform, const rk_flow_fields *fields) {
    seeker->way = rk_flow_field_at(fields, 0, transform->position).direction;
}

RK_SYSTEM()
void probe(Prober *prober, const rk_transform *transform, const rk_tiles *tiles) {
    prober->is_in_wall = rk_tiles_solid_at(tiles, transform->position);
}
