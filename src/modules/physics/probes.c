#include "modules/physics/probes.h"

#include "modules/physics/touches.h"

#define DEFAULT_PIXELS_PER_METRE 32.0f

static rk_convex convex_of_probe(rk_probe probe, float slop) {
    const float radius = rk_max(probe.radius, 0);
    if (!(probe.box.x > 0 || probe.box.y > 0)) {
        return rk_convex_of(&(rk_vec2){0}, 1, radius);
    }
    const rk_vec2 size = {rk_max(probe.box.x, slop), rk_max(probe.box.y, slop)};
    const rk_convex upright = rk_convex_box((rk_vec2){0}, size, radius);
    rk_convex turned;
    rk_convex_turn(&upright, rk_vec2_from_angle(probe.rotation), &turned);
    return turned;
}

bool rk_question_make(rk_question *question, const rk_colliders *colliders, rk_probe probe, rk_collider_filter filter) {
    const float numbers[] = {probe.position.x, probe.position.y, probe.box.x,
                             probe.box.y,      probe.radius,     probe.rotation};
    const rk_space *space = colliders->space;
    bool is_sound = space != NULL;
    for (size_t i = 0; i < RK_COUNT(numbers); i++) {
        is_sound &= rk_abs(numbers[i]) <= (float)RK_MAX_PHYSICS_LENGTH;
    }
    if (!is_sound) {
        return false;
    }
    const float slop = rk_space_is_used(space) ? rk_metres(space, RK_SLOP) : DEFAULT_PIXELS_PER_METRE * RK_SLOP;
    filter.layers = filter.layers != 0 ? filter.layers : UINT32_MAX;
    *question =
        (rk_question){space, rk_space_terrain(space), filter, convex_of_probe(probe, slop), probe.position, slop};
    return true;
}

rk_rect rk_question_bounds(const rk_question *question) {
    return rk_bounds_shift(rk_convex_bounds(&question->convex), question->origin);
}

rk_hit rk_question_inside_tiles(const rk_question *question) {
    const rk_terrain *terrain = question->terrain;
    if (terrain->source == NULL) {
        return (rk_hit){0};
    }
    const rk_map_cell cell = terrain->cell_holding(terrain->source, question->origin, question->filter.layers);
    return cell.layer != 0 ? (rk_hit){.is_hit = true, .cell = cell, .point = question->origin} : (rk_hit){0};
}

void rk_target_of_piece(rk_target *target, const rk_space *space, uint32_t piece, rk_vec2 position, rk_vec2 turn) {
    const rk_piece *row = rk_piece_at(space, piece);
    rk_convex_turn(&row->convex, turn, &target->convex);
    target->origin = position;
    target->top = rk_vec2_turn(row->up, turn);
    target->is_one_way = row->is_one_way;
    target->piece = piece;
    target->edge = NULL;
}

void rk_target_of_piece_now(rk_target *target, const rk_space *space, uint32_t piece) {
    const rk_stance *stance = rk_stance_at(space, rk_piece_at(space, piece)->body);
    rk_target_of_piece(target, space, piece, stance->now.position, stance->turn);
}

void rk_target_of_edge(rk_target *target, const rk_terrain_edge *edge) {
    *target = (rk_target){rk_convex_of_edge(edge), edge->origin, .is_one_way = edge->is_one_way, .edge = edge};
    target->top = rk_convex_normal(&target->convex, 0);
}

rk_hit rk_hit_on(const rk_space *space, uint32_t piece, const rk_terrain_edge *edge, rk_vec2 point) {
    rk_hit hit = {.is_hit = true, .point = point};
    if (edge != NULL) {
        const rk_terrain *terrain = rk_space_terrain(space);
        hit.cell = terrain->cell_behind(terrain->source, edge, point);
    } else {
        hit.entity = rk_piece_at(space, piece)->owner;
        hit.collider = rk_piece_at(space, piece)->collider;
    }
    return hit;
}

uint64_t rk_piece_rank(const rk_space *space, uint32_t piece) {
    return piece != 0 ? (uint64_t)rk_piece_at(space, piece)->collider.index << 32 | piece : 0;
}

rk_body_facts rk_colliders_body_facts(const rk_colliders *colliders, rk_entity entity) {
    const rk_space *space = colliders->space;
    const uint32_t number = space != NULL ? rk_member_of(space, entity) : 0;
    if (number == 0 || !rk_member_at(space, number)->has_body) {
        return (rk_body_facts){0};
    }
    const rk_member *member = rk_member_at(space, number);
    const rk_stance *stance = rk_stance_at(space, number);
    return (rk_body_facts){member->inverse_mass > 0 ? 1 / member->inverse_mass : 0,
                           member->inverse_inertia > 0 ? 1 / member->inverse_inertia : 0,
                           rk_vec2_add(stance->now.position, rk_vec2_turn(member->center, stance->turn)),
                           member->island != 0};
}
