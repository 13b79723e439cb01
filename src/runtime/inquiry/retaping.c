#include "runtime/inquiry/retaping.h"

#include "runtime/inquiry/walker.h"
#include "runtime/timeline/inside.h"

enum { STEPS_BETWEEN_HASHES = 64 };

static void copy_step(rk_walker *walker, rk_segment *copy) {
    const rk_detour *detour = rk_segment_detour_at(rk_walker_segment(walker), walker->at.position);
    const rk_sim *sim = rk_walker_sim(walker);
    rk_walker_step(walker);
    if (detour == NULL) {
        rk_segment_add_ticks(copy, sim, sim->now);
    } else if (detour->kind == RK_DETOUR_REWIND) {
        rk_segment_add_rewind(copy, sim->now, detour->duration);
    } else {
        rk_segment_add_edit(copy, detour->edit);
    }
}

static void copy_segment(rk_walker *walker, rk_tape *to) {
    const rk_segment *segment = rk_walker_segment(walker);
    rk_sim *sim = rk_walker_sim(walker);
    rk_billing billing = segment->terms.billing;
    billing.content_hash = walker->scene->content_hash;
    rk_segment *copy = rk_tape_begin_segment(to, sim, segment->origin, &billing);
    copy->first_age = segment->first_age;
    rk_segment_take_keyframe(copy, copy->first, sim, true);
    while (walker->at.position < segment->end) {
        copy_step(walker, copy);
        if (copy->end % STEPS_BETWEEN_HASHES == 0 || walker->at.position == segment->end) {
            rk_segment_add_hash(copy, rk_sim_hash(sim));
        }
        if (rk_segment_keyframe_at(segment, walker->at.position) != NULL) {
            rk_segment_take_keyframe(copy, copy->end, sim, true);
        }
    }
}

bool rk_game_retape(rk_game *game, const rk_tape *tape, const char *path, rk_error *err) {
    rk_walker walker = {game, tape};
    rk_tape copy = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < tape->segments.count; i++) {
        ok = rk_walker_start_segment(&walker, err);
        if (ok) {
            copy_segment(&walker, &copy);
        }
    }
    ok = ok && copy.segments.count > 0 &&
         rk_tape_save(&copy, RK_TAPE_RECORDING, rk_tape_start(&copy), rk_tape_end(&copy), path, err);
    rk_tape_free(&copy);
    rk_walker_free(&walker);
    return ok;
}
