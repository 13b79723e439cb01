#include "modules/physics/islands.h"

#include "modules/physics/actors.h"
#include "modules/physics/joints.h"
#include "modules/physics/members.h"

/// In m/s.
#define STILL_SPEED 0.025f
#define SECONDS_TO_SLEEP 0.5f

static void set_awake(rk_space *space, uint32_t member, bool is_awake) {
    rk_edit_member(space, member)->is_awake = is_awake;
    if (is_awake) {
        rk_bits_add(space->banks[RK_BANK_AWAKE], member);
    } else {
        rk_bits_remove(space->banks[RK_BANK_AWAKE], member);
    }
}

static void wake_island(rk_space *space, uint32_t island) {
    for (uint32_t rest = rk_links_at(space, island)->first_rest; rest != 0;
         rest = rk_number_at(space, RK_BANK_NEXT_REST, rest)) {
        ((rk_rest *)rk_strip_write(space->banks[RK_BANK_RESTS], rest))->island = 0;
        rk_island_link_rest(space, rest);
    }
    rk_edit_links(space, island)->first_rest = 0;
    for (uint32_t member = island; member != 0;) {
        rk_edit_member(space, member)->island = 0;
        rk_edit_stance(space, member)->still_seconds = 0;
        set_awake(space, member, true);
        rk_space_edit_state(space)->sleeper_count--;
        // Its pairs that were not pressing were dropped.
        RK_EACH_PIECE(piece, space, member) {
            rk_piece_seek(space, piece);
        }
        rk_member_links *links = rk_edit_links(space, member);
        member = links->next_in_island;
        links->next_in_island = 0;
    }
}

void rk_wake(rk_space *space, uint32_t member) {
    const rk_member *body = rk_member_at(space, member);
    if (body->island != 0) {
        wake_island(space, body->island);
    } else if (body->has_body && body->kind != RK_BODY_STATIC && !body->is_awake) {
        set_awake(space, member, true);
    }
    if (rk_stance_at(space, member)->still_seconds != 0) {
        rk_edit_stance(space, member)->still_seconds = 0;
    }
}

static bool wake_piece(void *user, uint32_t piece) {
    rk_space *space = user;
    rk_wake(space, rk_piece_at(space, piece)->body);
    return true;
}

void rk_wake_area(rk_space *space, rk_rect area) {
    rk_tree_visit(rk_space_trees(space), RK_TREE_DYNAMIC, area, wake_piece, space);
}

void rk_wake_area_for_tiles(rk_space *space, rk_rect area) {
    for (rk_tree_kind kind = 0; kind < RK_TREE_COUNT; kind++) {
        rk_tree_visit(rk_space_trees(space), kind, area, wake_piece, space);
    }
}

void rk_island_link_member(rk_space *space, uint32_t member) {
    const uint32_t island = rk_member_at(space, member)->island;
    if (member != island) {
        const uint32_t next = rk_links_at(space, island)->next_in_island;
        rk_edit_links(space, member)->next_in_island = next;
        rk_edit_links(space, island)->next_in_island = member;
    }
}

void rk_island_link_rest(rk_space *space, uint32_t rest) {
    const uint32_t island = RK_ROW(space->banks[RK_BANK_RESTS], rk_rest, rest)->island;
    if (island == 0) {
        rk_bits_add(space->banks[RK_BANK_WOKEN_RESTS], rest);
    } else {
        rk_set_number(space, RK_BANK_NEXT_REST, rest, rk_links_at(space, island)->first_rest);
        rk_edit_links(space, island)->first_rest = rest;
    }
}

static uint32_t leader_of(rk_step *step, uint32_t actor) {
    rk_actor *actors = step->actors.items;
    while (actors[actor].leader != actor) {
        actors[actor].leader = actors[actors[actor].leader].leader;
        actor = actors[actor].leader;
    }
    return actor;
}

// The leader is the actor with the lowest member. What is not dynamic ties nothing together.
void rk_islands_tie(rk_step *step, uint32_t actor_a, uint32_t actor_b) {
    rk_actor *a = &step->actors.items[leader_of(step, actor_a)];
    rk_actor *b = &step->actors.items[leader_of(step, actor_b)];
    const bool is_restless = a->is_restless || b->is_restless;
    if (a->is_dynamic) {
        a->is_restless = is_restless;
    }
    if (b->is_dynamic) {
        b->is_restless = is_restless;
    }
    if (a->is_dynamic && b->is_dynamic) {
        const uint32_t leader = a->member < b->member ? a->leader : b->leader;
        a->leader = leader;
        b->leader = leader;
    }
}

/// Returns whether any dynamic body is ready to sleep.
static bool count_stillness(rk_step *step) {
    rk_space *space = step->space;
    bool is_any_ready = false;
    for (uint32_t number = 1; number < step->actors.count; number++) {
        rk_actor *actor = &step->actors.items[number];
        if (!actor->is_dynamic || actor->is_restless) {
            continue;
        }
        const rk_quad velocity = step->velocities.items[number];
        const float speed = rk_vec2_length(rk_quad_vector(velocity)) +
                            rk_abs(velocity[RK_QUAD_TURN]) * rk_member_at(space, actor->member)->reach;
        // Being pushed out of an overlap moves a body without leaving it any speed.
        const float drift = rk_actor_travel(step, number) / (2 * step->seconds);
        const bool is_still = rk_max(speed, drift) < rk_metres(space, STILL_SPEED) * actor->pace;
        rk_stance *stance = rk_edit_stance(space, actor->member);
        stance->still_seconds = is_still ? stance->still_seconds + step->seconds * actor->pace : 0;
        actor->is_restless = stance->still_seconds < SECONDS_TO_SLEEP;
        is_any_ready |= !actor->is_restless;
    }
    return is_any_ready;
}

static void put_to_sleep(rk_step *step, uint32_t actor, uint32_t island) {
    rk_space *space = step->space;
    const uint32_t member = step->actors.items[actor].member;
    rk_edit_member(space, member)->island = island;
    rk_island_link_member(space, member);
    set_awake(space, member, false);
    rk_space_edit_state(space)->sleeper_count++;
    rk_stance *stance = rk_edit_stance(space, member);
    stance->from = stance->now;
    step->velocities.items[actor] = (rk_quad){0};
}

static void rest_pairs(rk_step *step) {
    rk_space *space = step->space;
    for (size_t i = 1; i < step->touches.count; i++) {
        const rk_touch *touch = &step->touches.items[i];
        rk_pair *pair = &step->pairs.items[touch->pair].pair;
        const uint32_t actor = step->actors.items[touch->actor_a].is_dynamic ? touch->actor_a : touch->actor_b;
        const uint32_t island = rk_member_at(space, step->actors.items[actor].member)->island;
        if (island != 0) {
            const uint32_t rest = rk_bits_take(space->banks[RK_BANK_USED_RESTS]);
            *(rk_rest *)rk_strip_reach(space->banks[RK_BANK_RESTS], rest) = (rk_rest){*pair, island};
            rk_island_link_rest(space, rest);
            pair->a = 0;
        }
    }
}

void rk_islands_settle(rk_step *step) {
    for (uint32_t actor = 1; actor < step->actors.count; actor++) {
        if (!step->actors.items[actor].is_dynamic && !step->actors.items[actor].is_restless) {
            set_awake(step->space, step->actors.items[actor].member, false);
        }
    }
    if (!step->space->settings.sleep || !count_stillness(step)) {
        return;
    }
    for (size_t i = 1; i < step->touches.count; i++) {
        rk_islands_tie(step, step->touches.items[i].actor_a, step->touches.items[i].actor_b);
    }
    rk_joints_tie_islands(step);
    bool has_any_slept = false;
    for (uint32_t actor = 1; actor < step->actors.count; actor++) {
        const rk_actor *leader = &step->actors.items[leader_of(step, actor)];
        if (leader->is_dynamic && !leader->is_restless) {
            put_to_sleep(step, actor, leader->member);
            has_any_slept = true;
        }
    }
    if (has_any_slept) {
        rest_pairs(step);
    }
}
