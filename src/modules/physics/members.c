#include "modules/physics/members.h"

#include "modules/physics/islands.h"

// In kilograms.
#define STAND_IN_MASS 1.0f
#define LEAST_MASS 1e-9f
#define MOST_MASS 1e15f

static rk_stance stance_of(rk_body_pose pose) {
    return (rk_stance){.now = pose, .turn = rk_vec2_from_angle(pose.rotation), .from = pose, .left = pose};
}

uint32_t rk_member_add(rk_space *space, rk_entity entity, rk_body_pose pose) {
    const uint32_t member = rk_bits_take(space->banks[RK_BANK_USED_MEMBERS]);
    *(rk_member *)rk_strip_reach(space->banks[RK_BANK_MEMBERS], member) =
        (rk_member){.entity = entity, .body = member, .kind = RK_BODY_STATIC};
    *(rk_stance *)rk_strip_reach(space->banks[RK_BANK_STANCES], member) = stance_of(pose);
    *rk_edit_links(space, member) = (rk_member_links){0};
    rk_set_number(space, RK_BANK_MEMBER_OF, entity.index, member);
    return member;
}

void rk_member_remove(rk_space *space, uint32_t member) {
    rk_member_withdraw_pieces(space, member);
    rk_member_shed_pieces(space, member);
    rk_set_number(space, RK_BANK_MEMBER_OF, rk_member_at(space, member)->entity.index, 0);
    rk_bits_remove(space->banks[RK_BANK_AWAKE], member);
    rk_bits_remove(space->banks[RK_BANK_USED_MEMBERS], member);
    *rk_edit_member(space, member) = (rk_member){0};
    *rk_edit_stance(space, member) = (rk_stance){0};
}

static rk_envelope *edit_envelope(rk_space *space, uint32_t piece) {
    return (rk_envelope *)rk_strip_reach(space->banks[RK_BANK_ENVELOPES], piece);
}

static void free_piece(rk_space *space, uint32_t piece) {
    memset(rk_edit_piece(space, piece), 0, sizeof(rk_piece));
    rk_bits_remove(space->banks[RK_BANK_USED_PIECES], piece);
}

void rk_pieces_free_retired(rk_space *space) {
    RK_EACH_BIT(piece, space->banks[RK_BANK_RETIRED]) {
        rk_bits_remove(space->banks[RK_BANK_RETIRED], piece);
        free_piece(space, piece);
    }
}

/// What sleeps on a dynamic body is in its island, and so wakes with it.
static void wake_what_rests_on(rk_space *space, uint32_t piece) {
    const rk_piece *support = rk_piece_at(space, piece);
    if (support->kind != RK_BODY_DYNAMIC && !support->is_trigger) {
        rk_wake_area(space, rk_envelope_at(space, piece)->bounds);
    }
}

static void retire_piece(rk_space *space, uint32_t piece) {
    wake_what_rests_on(space, piece);
    rk_tree_remove(rk_space_trees(space), piece);
    *edit_envelope(space, piece) = (rk_envelope){0};
    rk_bits_remove(space->banks[RK_BANK_SEEKING], piece);
    if (rk_piece_at(space, piece)->is_new) {
        free_piece(space, piece);
    } else {
        rk_edit_piece(space, piece)->is_retired = true;
        rk_bits_add(space->banks[RK_BANK_RETIRED], piece);
    }
}

/// Makes `piece` the one after `previous`, or the body's first if that is 0.
static void link_after(rk_space *space, uint32_t body, uint32_t previous, uint32_t piece) {
    if (previous == 0) {
        rk_edit_links(space, body)->first_piece = piece;
    } else {
        rk_set_number(space, RK_BANK_NEXT_PIECE, previous, piece);
    }
}

void rk_member_shed_pieces(rk_space *space, uint32_t body) {
    rk_wake(space, body);
    RK_EACH_PIECE(piece, space, body) {
        const uint32_t member = rk_piece_at(space, piece)->member;
        if (member != body && rk_member_at(space, member)->pieces_seen != 0) {
            rk_array_push(&space->strays, member);
        }
        rk_edit_member(space, member)->pieces_seen = 0;
        retire_piece(space, piece);
    }
    link_after(space, body, 0, 0);
}

void rk_member_withdraw_pieces(rk_space *space, uint32_t member) {
    const uint32_t body = rk_member_at(space, member)->body;
    uint32_t previous = 0;
    bool had_any = false;
    RK_EACH_PIECE(piece, space, body) {
        if (rk_piece_at(space, piece)->member == member) {
            link_after(space, body, previous, rk_number_at(space, RK_BANK_NEXT_PIECE, piece));
            retire_piece(space, piece);
            had_any = true;
        } else {
            previous = piece;
        }
    }
    if (had_any) {
        rk_wake(space, body);
        rk_array_push(&space->unweighed, body);
    }
}

rk_rect rk_piece_bounds(const rk_piece *piece, rk_vec2 position, rk_vec2 turn) {
    const rk_convex *convex = &piece->convex;
    const rk_vec2 first = rk_vec2_turn(rk_convex_point(convex, 0), turn);
    rk_rect bounds = {first, first};
    for (uint32_t i = 1; i < convex->count; i++) {
        const rk_vec2 point = rk_vec2_turn(rk_convex_point(convex, i), turn);
        bounds = rk_bounds_join(bounds, (rk_rect){point, point});
    }
    return rk_bounds_shift(rk_bounds_grow(bounds, convex->radius), position);
}

static rk_rect bounds_now(const rk_space *space, const rk_piece *piece) {
    const rk_stance *stance = rk_stance_at(space, piece->body);
    return rk_piece_bounds(piece, stance->now.position, stance->turn);
}

void rk_piece_seek(rk_space *space, uint32_t piece) {
    edit_envelope(space, piece)->seeks = true;
    rk_bits_add(space->banks[RK_BANK_SEEKING], piece);
}

void rk_member_add_piece(rk_space *space, const rk_piece *piece) {
    const uint32_t number = rk_bits_take(space->banks[RK_BANK_USED_PIECES]);
    *(rk_piece *)rk_strip_reach(space->banks[RK_BANK_PIECES], number) = *piece;
    uint32_t previous = 0;
    uint32_t next = rk_links_at(space, piece->body)->first_piece;
    while (next != 0 && next < number) {
        previous = next;
        next = rk_number_at(space, RK_BANK_NEXT_PIECE, next);
    }
    link_after(space, piece->body, previous, number);
    link_after(space, piece->body, number, next);

    const rk_rect bounds = rk_bounds_grow(bounds_now(space, piece), rk_metres(space, RK_ENVELOPE_MARGIN));
    edit_envelope(space, number)->bounds = bounds;
    rk_tree_insert(rk_space_trees(space), rk_tree_of(piece), number, bounds);
    rk_piece_seek(space, number);
    rk_wake(space, piece->body);
    rk_array_push(&space->unweighed, piece->body);
}

void rk_piece_cover(rk_space *space, uint32_t piece, rk_rect bounds, rk_vec2 lead) {
    const float margin = rk_metres(space, RK_ENVELOPE_MARGIN);
    const rk_rect envelope = rk_envelope_at(space, piece)->bounds;
    const rk_rect wanted = rk_bounds_sweep(rk_bounds_grow(bounds, margin), lead);
    // One that was made for a fast move would go on making pairs with all that it passed.
    const bool is_too_large = rk_bounds_girth(envelope) > 2 * rk_bounds_girth(wanted);
    if (is_too_large || !rk_bounds_hold(envelope, rk_bounds_grow(bounds, rk_metres(space, RK_CONTACT_MARGIN / 2)))) {
        edit_envelope(space, piece)->bounds = wanted;
        rk_tree_move(rk_space_trees(space), rk_tree_of(rk_piece_at(space, piece)), piece, wanted);
        rk_piece_seek(space, piece);
    }
}

void rk_member_place(rk_space *space, uint32_t member, rk_body_pose pose) {
    const bool was_awake = rk_member_at(space, member)->is_awake;
    rk_stance *stance = rk_edit_stance(space, member);
    const rk_stance old = *stance;
    *stance = stance_of(pose);
    // A body that the game turns in every tick, as to aim it, is still drawn on its way.
    if (pose.position.x == old.now.position.x && pose.position.y == old.now.position.y) {
        stance->from.position = old.from.position;
    } else if (pose.rotation == old.now.rotation) {
        stance->from.rotation = old.from.rotation;
    }
    if (rk_member_at(space, member)->kind == RK_BODY_KINEMATIC) {
        stance->left = old.left;
    } else if (rk_member_at(space, member)->kind == RK_BODY_STATIC && rk_member_at(space, member)->body == member) {
        rk_edit_member(space, member)->moved_for = rk_space_state(space)->steps + 1;
    }
    rk_wake(space, member);
    RK_EACH_PIECE(piece, space, member) {
        if (!was_awake) {
            wake_what_rests_on(space, piece);
        }
        rk_piece_cover(space, piece, bounds_now(space, rk_piece_at(space, piece)), (rk_vec2){0});
        rk_piece_seek(space, piece);
    }
}

typedef struct weight {
    float mass, inertia;
    rk_vec2 center;
    bool has_solids;
} weight;

/// `by_area` shares the mass out as if every density were the same.
static weight weigh_pieces(const rk_space *space, uint32_t body, bool by_area) {
    weight total = {0};
    RK_EACH_PIECE(number, space, body) {
        const rk_piece *piece = rk_piece_at(space, number);
        const rk_convex_bulk bulk = rk_convex_measure(&piece->convex);
        const float mass = piece->is_trigger ? 0 : by_area ? bulk.area : piece->mass;
        total.has_solids |= !piece->is_trigger;
        if (mass > 0) {
            const rk_vec2 way = rk_vec2_sub(bulk.center, total.center);
            const float share = mass / (total.mass + mass);
            total.inertia += mass * bulk.spread + total.mass * share * rk_vec2_length_squared(way);
            total.center = rk_vec2_add(total.center, rk_vec2_scale(way, share));
            total.mass += mass;
        }
    }
    return total;
}

static void give_mass(rk_space *space, uint32_t body) {
    rk_member *member = rk_edit_member(space, body);
    weight total = weigh_pieces(space, body, false);
    float mass = member->given_mass > 0 ? member->given_mass : total.mass;
    if (!(mass > 0) && total.has_solids) {
        rk_space_warn(space, space->layouts.body, member->entity,
                      "its mass is zero, so it gets 1 kg; give it a mass, or a collider with an area and a density");
    }
    mass = mass > 0 ? rk_clamp(mass, LEAST_MASS, MOST_MASS) : STAND_IN_MASS;
    total = total.mass > 0 ? total : weigh_pieces(space, body, true);
    // A body with no area turns as a disc of 1 kg and 1 m across would.
    const float spread = total.mass > 0 ? total.inertia / total.mass : rk_metres(space, rk_metres(space, 1.0f / 8));
    const float least_spread = rk_metres(space, RK_SLOP) * rk_metres(space, RK_SLOP);
    member->center = total.center;
    member->inverse_mass = 1 / mass;
    member->inverse_inertia = member->fixed_rotation ? 0 : 1 / (mass * rk_max(least_spread, spread));
}

void rk_member_weigh(rk_space *space, uint32_t body) {
    rk_member *member = rk_edit_member(space, body);
    member->center = (rk_vec2){0};
    member->inverse_mass = 0;
    member->inverse_inertia = 0;
    if (member->kind == RK_BODY_DYNAMIC) {
        give_mass(space, body);
    }
    member->thickness = (float)RK_MAX_PHYSICS_LENGTH;
    member->reach = 0;
    RK_EACH_PIECE(number, space, body) {
        const rk_piece *piece = rk_piece_at(space, number);
        member->thickness = rk_min(member->thickness, piece->thickness);
        member->reach = rk_max(member->reach, rk_convex_reach(&piece->convex, member->center));
    }
}
