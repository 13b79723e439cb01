// RK_EACH_OVERLAP. It has no memory but the caller's, so it fetches the colliders in batches, from the lowest index up.
#include "modules/physics/probes.h"

typedef struct fetch {
    rk_question question;
    rk_overlap_search_ *search;
    uint64_t least_index; ///< Of the colliders that no earlier batch has had.
    rk_hit tiles;
} fetch;

/// If they do, `point` is one that both hold.
static bool overlaps(const rk_question *question, const rk_target *target, rk_vec2 *point) {
    const rk_gap gap = rk_convex_gap(&target->convex, &question->convex, rk_vec2_sub(question->origin, target->origin));
    *point = rk_vec2_add(target->origin, rk_vec2_lerp(gap.on_a, gap.on_b, 0.5f));
    return rk_gap_is_overlap(&gap);
}

static bool overlaps_piece(const rk_question *question, uint32_t piece, rk_vec2 *point) {
    rk_target target;
    rk_target_of_piece_now(&target, question->space, piece);
    return overlaps(question, &target, point);
}

static uint32_t index_of(const rk_space *space, uint32_t piece) {
    return rk_piece_at(space, piece)->collider.index;
}

static bool add_piece(void *user, uint32_t piece) {
    const fetch *batch = user;
    const rk_space *space = batch->question.space;
    rk_overlap_search_ *search = batch->search;
    const uint32_t index = index_of(space, piece);
    if (index < batch->least_index || !rk_question_is_about(&batch->question, rk_piece_at(space, piece))) {
        return true;
    }
    uint32_t at = search->count;
    while (at > 0 && index_of(space, search->pieces[at - 1]) > index) {
        at--;
    }
    const bool is_listed = at > 0 && index_of(space, search->pieces[at - 1]) == index;
    if ((!is_listed && at == RK_COUNT(search->pieces)) || !overlaps_piece(&batch->question, piece, &(rk_vec2){0})) {
        return true;
    }
    if (is_listed) {
        search->pieces[at - 1] = piece < search->pieces[at - 1] ? piece : search->pieces[at - 1];
        return true;
    }
    search->count += search->count < RK_COUNT(search->pieces);
    memmove(&search->pieces[at + 1], &search->pieces[at], (search->count - 1 - at) * sizeof search->pieces[0]);
    search->pieces[at] = piece;
    return true;
}

static void fetch_batch(fetch *batch) {
    const rk_space *space = batch->question.space;
    batch->search->count = 0;
    batch->search->next = 0;
    for (rk_tree_kind kind = 0; kind < RK_TREE_COUNT; kind++) {
        rk_tree_visit(rk_space_trees(space), kind, rk_question_bounds(&batch->question), add_piece, batch);
    }
}

static bool try_edge(void *user, const rk_terrain_edge *edge) {
    fetch *batch = user;
    rk_target target;
    rk_target_of_edge(&target, edge);
    rk_vec2 point;
    if (rk_question_has_layer(&batch->question, edge->layer) && overlaps(&batch->question, &target, &point)) {
        batch->tiles = rk_hit_on(batch->question.space, 0, edge, point);
    }
    return !batch->tiles.is_hit;
}

static void find_tiles(fetch *batch) {
    const rk_terrain *terrain = batch->question.terrain;
    batch->tiles = rk_question_inside_tiles(&batch->question);
    if (!batch->tiles.is_hit && terrain->source != NULL) {
        terrain->visit(terrain->source, rk_question_bounds(&batch->question), try_edge, batch);
    }
}

bool rk_colliders_next_(rk_overlap_search_ *search, rk_hit *hit) {
    fetch batch = {.search = search};
    if (!rk_question_make(&batch.question, search->colliders, search->probe, search->filter)) {
        return false;
    }
    const rk_space *space = batch.question.space;
    if (!search->has_begun) {
        search->has_begun = true;
        fetch_batch(&batch);
        find_tiles(&batch);
        if (batch.tiles.is_hit) {
            *hit = batch.tiles;
            return true;
        }
    } else if (search->next == RK_COUNT(search->pieces)) {
        batch.least_index = (uint64_t)index_of(space, search->pieces[search->next - 1]) + 1;
        fetch_batch(&batch);
    }
    if (search->next == search->count) {
        return false;
    }
    const uint32_t piece = search->pieces[search->next++];
    rk_vec2 point;
    overlaps_piece(&batch.question, piece, &point);
    *hit = rk_hit_on(space, piece, NULL, point);
    return true;
}
