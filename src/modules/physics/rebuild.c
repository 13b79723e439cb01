#include "modules/physics/rebuild.h"

#include "modules/physics/follow.h"
#include "modules/physics/follow_row.h"
#include "modules/physics/islands.h"

// Only what could crash or hang a step is checked. A wrong mass or place is as harmless as a wrong component.

static uint32_t count_of(const rk_space *space, rk_space_bank bank) {
    return space->banks[bank]->count;
}

static bool is_member(const rk_space *space, uint32_t member) {
    return member < count_of(space, RK_BANK_MEMBERS) && !rk_entity_is_none(rk_member_at(space, member)->entity);
}

static bool is_island(const rk_space *space, uint32_t island) {
    return is_member(space, island) && rk_member_at(space, island)->island == island;
}

static bool is_blank(const rk_strip *bank, uint32_t row) {
    const rk_column *column = bank->column;
    for (const rk_leaf *leaf = column->leaves; leaf < column->leaves + column->leaf_count; leaf++) {
        for (uint32_t i = 0; i < leaf->count * leaf->type->size; i++) {
            if (rk_strip_read(bank, row)[leaf->offset + i] != 0) {
                return false;
            }
        }
    }
    return true;
}

static bool adopt_member(rk_space *space, uint32_t number) {
    const rk_member *member = rk_member_at(space, number);
    if (number == 0 || rk_entity_is_none(member->entity)) {
        return is_blank(space->banks[RK_BANK_MEMBERS], number);
    }
    const bool moves = member->kind == RK_BODY_DYNAMIC || member->kind == RK_BODY_KINEMATIC;
    const bool sleeps_soundly =
        member->kind == RK_BODY_DYNAMIC && !member->is_awake && is_island(space, member->island);
    if (member->entity.index >= space->world->state->store.slots.count ||
        rk_number_at(space, RK_BANK_MEMBER_OF, member->entity.index) != 0 ||
        member->body >= count_of(space, RK_BANK_MEMBERS) || (member->is_awake && !moves) ||
        (member->island != 0 && !sleeps_soundly)) {
        return false;
    }
    rk_set_number(space, RK_BANK_MEMBER_OF, member->entity.index, number);
    rk_bits_add(space->banks[RK_BANK_USED_MEMBERS], number);
    if (member->is_awake) {
        rk_bits_add(space->banks[RK_BANK_AWAKE], number);
    }
    if (member->island != 0) {
        rk_island_link_member(space, number);
    }
    if (!rk_space_admits(space, member->entity)) {
        *(rk_entity *)rk_strip_push(space->banks[RK_BANK_DEPARTURES]) = member->entity;
    }
    return true;
}

static bool adopt_piece(rk_space *space, uint32_t number) {
    const rk_piece *piece = rk_piece_at(space, number);
    if (number == 0 || piece->member == 0) {
        return is_blank(space->banks[RK_BANK_PIECES], number);
    }
    const uint32_t point_count = piece->convex.count;
    if (point_count == 0 || point_count > RK_CONVEX_POINTS || (piece->convex.is_edge && point_count != 2) ||
        piece->body >= count_of(space, RK_BANK_MEMBERS)) {
        return false;
    }
    rk_bits_add(space->banks[RK_BANK_USED_PIECES], number);
    if (piece->is_retired) {
        rk_bits_add(space->banks[RK_BANK_RETIRED], number);
        return true;
    }
    if (!is_member(space, piece->body) || !is_member(space, piece->member) ||
        rk_member_at(space, piece->member)->body != piece->body ||
        rk_member_at(space, piece->body)->kind != piece->kind) {
        return false;
    }
    rk_set_number(space, RK_BANK_NEXT_PIECE, number, rk_links_at(space, piece->body)->first_piece);
    rk_edit_links(space, piece->body)->first_piece = number;
    rk_tree_insert(rk_space_trees(space), rk_tree_of(piece), number, rk_envelope_at(space, number)->bounds);
    if (rk_envelope_at(space, number)->seeks) {
        rk_bits_add(space->banks[RK_BANK_SEEKING], number);
    }
    return true;
}

static bool is_sound_pair(const rk_space *space, const rk_pair *pair) {
    const uint32_t count = count_of(space, RK_BANK_PIECES);
    return pair->a != 0 && pair->a < count && pair->a < pair->b && (pair->b < count || rk_pair_is_with_terrain(pair));
}

static bool check_pair(rk_space *space, uint32_t row) {
    return is_sound_pair(space, RK_ROW(space->banks[RK_BANK_PAIRS], rk_pair, row));
}

static bool adopt_rest(rk_space *space, uint32_t number) {
    const rk_rest *rest = RK_ROW(space->banks[RK_BANK_RESTS], rk_rest, number);
    if (number == 0 || rest->pair.a == 0) {
        return true;
    }
    if (!is_sound_pair(space, &rest->pair) || (rest->island != 0 && !is_island(space, rest->island))) {
        return false;
    }
    rk_bits_add(space->banks[RK_BANK_USED_RESTS], number);
    rk_island_link_rest(space, number);
    return true;
}

/// From the last row to the first, so that lists which are built at their heads come out ascending.
static bool adopt_rows(rk_space *space, rk_space_bank bank, bool (*adopt)(rk_space *space, uint32_t row)) {
    for (uint32_t row = count_of(space, bank); row-- > 0;) {
        if (!adopt(space, row)) {
            return false;
        }
    }
    return true;
}

static bool adopt_all(rk_space *space) {
    const uint32_t member_count = count_of(space, RK_BANK_MEMBERS);
    if (!rk_space_is_used(space)) {
        return member_count + (uint64_t)count_of(space, RK_BANK_PIECES) + count_of(space, RK_BANK_PAIRS) +
                   count_of(space, RK_BANK_RESTS) ==
               0;
    }
    if (member_count == 0 || member_count != count_of(space, RK_BANK_STANCES) || count_of(space, RK_BANK_PIECES) == 0 ||
        count_of(space, RK_BANK_PIECES) != count_of(space, RK_BANK_ENVELOPES) ||
        rk_space_state(space)->steps > INT64_MAX) {
        return false;
    }
    rk_edit_links(space, member_count - 1);
    return adopt_rows(space, RK_BANK_MEMBERS, adopt_member) && adopt_rows(space, RK_BANK_PIECES, adopt_piece) &&
           adopt_rows(space, RK_BANK_PAIRS, check_pair) && adopt_rows(space, RK_BANK_RESTS, adopt_rest);
}

static void empty_banks(rk_space *space, rk_space_bank first) {
    for (rk_space_bank bank = first; bank < RK_SPACE_BANK_COUNT; bank++) {
        rk_strip_restore(space->banks[bank], NULL);
    }
}

void rk_space_rebuild(rk_space *space) {
    empty_banks(space, RK_FIRST_DERIVED_BANK);
    // This is what has their tables report departures.
    rk_space_tables(space);
    if (!adopt_all(space)) {
        empty_banks(space, RK_BANK_SPACE);
        rk_space_warn(space, space->layouts.settings, (rk_entity){0},
                      "the stored contacts do not hold together, so physics starts again from the components");
    }
}
