#include "modules/physics/pairs.h"

#include "base/sort.h"
#include "modules/physics/members.h"

RK_INLINE bool is_before(const rk_live_pair *a, const rk_live_pair *b) {
    return rk_pair_key(&a->pair) < rk_pair_key(&b->pair);
}

RK_DEFINE_SORT(sort_pairs, rk_live_pair, is_before)

/// Two may have one key. The outcome does not depend on which comes first.
RK_INLINE void append_or_fold(rk_live_pairs *pairs, const rk_live_pair *added) {
    rk_live_pair *last = pairs->count > 0 ? &pairs->items[pairs->count - 1] : NULL;
    if (last == NULL || is_before(last, added)) {
        pairs->items[pairs->count++] = *added;
        return;
    }
    const uint32_t flags = last->pair.flags | added->pair.flags;
    last->pair = (added->pair.flags & RK_PAIR_PRESSES) != 0 ? added->pair : last->pair;
    last->pair.flags = flags;
    last->edge = added->edge != NULL ? added->edge : last->edge;
}

static void merge_fresh(rk_step *step) {
    rk_live_pairs *fresh = &step->fresh_pairs;
    if (fresh->count == 0) {
        return;
    }
    sort_pairs(fresh->items, fresh->count);
    const rk_live_pairs old = step->pairs;
    rk_live_pairs merged = step->spare_pairs;
    merged.count = 0;
    rk_array_reserve(&merged, old.count + fresh->count);
    size_t next_old = 0;
    for (size_t i = 0; i < fresh->count; i++) {
        while (next_old < old.count && !is_before(&fresh->items[i], &old.items[next_old])) {
            merged.items[merged.count++] = old.items[next_old++];
        }
        append_or_fold(&merged, &fresh->items[i]);
    }
    while (next_old < old.count) {
        merged.items[merged.count++] = old.items[next_old++];
    }
    step->pairs = merged;
    step->spare_pairs = old;
    fresh->count = 0;
}

void rk_pairs_load(rk_step *step) {
    const rk_strip *bank = step->space->banks[RK_BANK_PAIRS];
    rk_live_pairs *pairs = &step->pairs;
    pairs->count = 0;
    step->fresh_pairs.count = 0;
    rk_array_reserve(pairs, bank->count);
    uint64_t last_key = 0;
    for (uint32_t leaf = 0; leaf < rk_strip_leaf_count(bank); leaf++) {
        const rk_pair *rows = RK_ROW(bank, rk_pair, leaf << bank->shift);
        const rk_pair *end = rows + rk_strip_rows_in_leaf(bank, leaf);
        for (const rk_pair *pair = rows; pair < end; pair++) {
            if (rk_pair_key(pair) > last_key) {
                last_key = rk_pair_key(pair);
                pairs->items[pairs->count++] = (rk_live_pair){*pair};
            } else {
                rk_array_push(&step->fresh_pairs, (rk_live_pair){*pair});
            }
        }
    }
    while (step->laid.count < step->space->banks[RK_BANK_PIECES]->count) {
        rk_array_push(&step->laid, (rk_laid_piece){0});
    }
}

bool rk_pieces_may_pair(const rk_space *space, const rk_piece *a, const rk_piece *b) {
    const bool is_any_trigger = a->is_trigger || b->is_trigger;
    const bool can_any_move = a->kind != RK_BODY_STATIC || b->kind != RK_BODY_STATIC;
    return a->body != b->body && rk_layers_meet(space, a->layer, b->layer) &&
           (is_any_trigger ? can_any_move : rk_pieces_press(a, b) || a->is_of_character || b->is_of_character);
}

bool rk_piece_may_meet_terrain(const rk_piece *piece) {
    return piece->kind == RK_BODY_DYNAMIC || piece->is_of_character ||
           (piece->kind == RK_BODY_KINEMATIC && piece->is_trigger);
}

static bool is_known(const rk_live_pairs *pairs, uint64_t key) {
    const rk_live_pair *first = pairs->items;
    size_t count = pairs->count;
    for (; count > 1; count -= count / 2) {
        first += rk_pair_key(&first[count / 2].pair) <= key ? count / 2 : 0;
    }
    return count == 1 && rk_pair_key(&first->pair) == key;
}

typedef struct seeker {
    rk_step *step;
    uint32_t number;
    const rk_piece *piece;
} seeker;

static bool meet_piece(void *user, uint32_t other) {
    const seeker *seeking = user;
    rk_step *step = seeking->step;
    // Of two that seek, the later finds the pair.
    if (rk_envelope_at(step->space, other)->seeks) {
        return true;
    }
    const rk_pair pair = rk_pair_of(seeking->number, other);
    if (!is_known(&step->pairs, rk_pair_key(&pair)) &&
        rk_pieces_may_pair(step->space, seeking->piece, rk_piece_at(step->space, other))) {
        rk_array_push(&step->fresh_pairs, (rk_live_pair){pair});
    }
    return true;
}

static void take_woken_rests(rk_step *step) {
    rk_space *space = step->space;
    RK_EACH_BIT(number, space->banks[RK_BANK_WOKEN_RESTS]) {
        rk_rest *rest = (rk_rest *)rk_strip_write(space->banks[RK_BANK_RESTS], number);
        rk_array_push(&step->fresh_pairs, (rk_live_pair){rest->pair});
        *rest = (rk_rest){0};
        rk_bits_remove(space->banks[RK_BANK_USED_RESTS], number);
    }
    rk_strip_restore(space->banks[RK_BANK_WOKEN_RESTS], NULL);
}

void rk_pairs_find(rk_step *step) {
    rk_space *space = step->space;
    take_woken_rests(step);
    merge_fresh(step);
    RK_EACH_BIT(number, space->banks[RK_BANK_SEEKING]) {
        seeker seeking = {step, number, rk_piece_at(space, number)};
        rk_envelope *envelope = (rk_envelope *)rk_strip_write(space->banks[RK_BANK_ENVELOPES], number);
        for (rk_tree_kind kind = 0; kind < RK_TREE_COUNT; kind++) {
            rk_tree_visit(rk_space_trees(space), kind, envelope->bounds, meet_piece, &seeking);
        }
        envelope->seeks = false;
        step->laid.items[number].stirred_in = step->serial;
        if (seeking.piece->is_new) {
            rk_edit_piece(space, number)->is_new = false;
        }
    }
    rk_strip_restore(space->banks[RK_BANK_SEEKING], NULL);
    merge_fresh(step);
}

static bool meet_edge(void *user, const rk_terrain_edge *edge) {
    const seeker *seeking = user;
    if (rk_layers_meet(seeking->step->space, seeking->piece->layer, edge->layer)) {
        rk_array_push(&seeking->step->fresh_pairs, (rk_live_pair){{seeking->number, edge->id | RK_PAIR_TERRAIN}, edge});
    }
    return true;
}

void rk_pairs_find_terrain(rk_step *step) {
    const rk_space *space = step->space;
    const rk_terrain *terrain = rk_space_terrain(space);
    for (size_t actor = 1; terrain->source != NULL && actor < step->actors.count; actor++) {
        const uint32_t member = step->actors.items[actor].member;
        const rk_stance *stance = rk_stance_at(space, member);
        RK_EACH_PIECE(number, space, member) {
            seeker seeking = {step, number, rk_piece_at(space, number)};
            if (rk_piece_may_meet_terrain(seeking.piece)) {
                const rk_rect bounds = rk_piece_bounds(seeking.piece, stance->now.position, stance->turn);
                terrain->visit(terrain->source, rk_bounds_grow(bounds, step->tolerances.margin), meet_edge, &seeking);
            }
        }
    }
    merge_fresh(step);
}

void rk_pairs_store(rk_step *step) {
    rk_live_pairs *pairs = &step->pairs;
    // Crossings are found in the trees' order.
    sort_pairs(step->fresh_pairs.items, step->fresh_pairs.count);
    for (size_t i = 0; i < step->fresh_pairs.count; i++) {
        rk_array_push(pairs, step->fresh_pairs.items[i]);
    }
    uint32_t count = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        count += pairs->items[i].pair.a != 0;
    }
    rk_strip *bank = step->space->banks[RK_BANK_PAIRS];
    rk_strip_renew(bank, count);
    const rk_live_pair *next = pairs->items;
    for (uint32_t leaf = 0; leaf < rk_strip_leaf_count(bank); leaf++) {
        rk_pair *row = (rk_pair *)rk_strip_write(bank, leaf << bank->shift);
        for (const rk_pair *end = row + rk_strip_rows_in_leaf(bank, leaf); row < end; next++) {
            *row = next->pair;
            row += next->pair.a != 0;
        }
    }
}
