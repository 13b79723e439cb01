#include "runtime/inquiry/walker.h"

#include "runtime/timeline/inside.h"
#include "sim/codes.h"
#include "sim/diff.h"

static void say_nothing(void *user, const rk_message *message) {
    (void)user;
    (void)message;
}

static bool fail_with_scene(rk_scene *scene, rk_error *err) {
    rk_fail(err, RK_CODE_NOT_ON_TAPE, (rk_place){0}, "the scene %s does not load; run `retick check`",
            scene->request.name);
    rk_scene_first_error(scene, err);
    rk_scene_destroy(scene);
    return false;
}

static rk_scene_request request_of(const rk_terms *terms) {
    return (rk_scene_request){.name = terms->billing.scene, .parameters = terms->billing.parameters};
}

static rk_scene *load(rk_game *game, const rk_terms *terms, const rk_keyframe *stand_in) {
    const rk_scene_request request = request_of(terms);
    const rk_terms *outer = game->timeline.entering;
    game->timeline.entering = terms;
    rk_scene *scene = rk_scene_changes_load_now(game, &request, NULL);
    if (!scene->is_loaded && scene->sim != NULL && stand_in != NULL) {
        rk_scene_destroy(scene);
        scene = rk_scene_changes_load_now(game, &request, stand_in);
    }
    game->timeline.entering = outer;
    return scene;
}

static void settle_in(rk_walker *walker, rk_scene *scene, rk_tape_place place) {
    rk_scene_destroy(walker->scene);
    walker->scene = scene;
    walker->at = place;
    scene->sim->desc.on_message = say_nothing;
    // A tick at least, so that the last one can be run again step by step.
    rk_sim_widen_history(scene->sim, rk_later(rk_walker_segment(walker)->deepest_rewind, 1));
    rk_sim_accept_state(scene->sim);
}

static bool has_scene_for(const rk_walker *walker, const rk_terms *terms) {
    const rk_scene_request request = request_of(terms);
    return walker->scene != NULL && walker->scene->sim->desc.player_count == terms->player_count &&
           rk_scene_request_hash(&walker->scene->request) == rk_scene_request_hash(&request);
}

bool rk_walker_enter(rk_walker *walker, uint64_t serial, const rk_keyframe *keyframe, rk_error *err) {
    if (keyframe == NULL) {
        return rk_fail(err, RK_CODE_NOT_ON_TAPE, (rk_place){.file = walker->tape->path},
                       "the game has kept no state to start from; raise history.memory_mb, or use a recording");
    }
    const rk_terms *terms = &rk_tape_segment(walker->tape, serial)->terms;
    rk_scene *scene = NULL;
    if (has_scene_for(walker, terms)) {
        scene = walker->scene;
        walker->scene = NULL;
    } else {
        scene = load(walker->game, terms, keyframe);
    }
    if (!scene->is_loaded || !rk_timeline_restore(scene->sim, keyframe, walker->tape->path, &scene->report)) {
        return fail_with_scene(scene, err);
    }
    settle_in(walker, scene, (rk_tape_place){serial, keyframe->position});
    return true;
}

bool rk_walker_go_to(rk_walker *walker, rk_tape_place place, rk_error *err) {
    const rk_segment *segment = rk_tape_segment(walker->tape, place.serial);
    if (!rk_walker_enter(walker, place.serial, rk_segment_find_start(segment, place.position, UINT64_MAX), err)) {
        return false;
    }
    while (walker->at.position < place.position) {
        rk_walker_step(walker);
    }
    return true;
}

bool rk_walker_start_segment(rk_walker *walker, rk_error *err) {
    const rk_scene *previous = walker->scene;
    const uint64_t serial = previous != NULL ? walker->at.serial + 1 : walker->tape->first_serial;
    const rk_segment *segment = rk_tape_segment(walker->tape, serial);
    const rk_keyframe *first = rk_segment_keyframe_at(segment, segment->first);
    const bool follows = previous != NULL ? previous->sim->now == segment->first_tick &&
                                                previous->sim->desc.player_count == segment->terms.player_count
                                          : segment->first_tick == 0;
    if (segment->origin != RK_ORIGIN_SCENE || !follows) {
        return rk_walker_enter(walker, serial, first, err);
    }
    rk_scene *scene = load(walker->game, &segment->terms, first);
    if (!scene->is_loaded) {
        return fail_with_scene(scene, err);
    }
    if (previous != NULL) {
        rk_carried carried = {0};
        rk_sim_take_over(scene->sim, previous->sim, scene->stand_in == NULL ? &carried : NULL);
        rk_carried_free(&carried);
    }
    settle_in(walker, scene, (rk_tape_place){serial, segment->first});
    return true;
}

bool rk_walker_show(rk_walker *walker, const rk_keyframe *snapshot, const char *file, rk_error *err) {
    rk_scene *scene = rk_scene_changes_load_now(walker->game, &walker->game->parts->project.start_scene, NULL);
    if (!scene->is_loaded || !rk_timeline_restore(scene->sim, snapshot, file, &scene->report)) {
        return fail_with_scene(scene, err);
    }
    rk_scene_destroy(walker->scene);
    walker->scene = scene;
    return true;
}

void rk_walker_step(rk_walker *walker) {
    rk_timeline_step_aside(walker->scene, rk_walker_segment(walker), walker->at.position);
    walker->at.position++;
}

void rk_walker_free(rk_walker *walker) {
    rk_scene_destroy(walker->scene);
    walker->scene = NULL;
}

bool rk_tape_find_tick(const rk_tape *tape, uint64_t tick, rk_tape_place *place) {
    for (size_t i = tape->segments.count; i-- > 0;) {
        const rk_segment *segment = tape->segments.items[i];
        uint64_t end = segment->end;
        for (size_t detours = segment->detours.count + 1; detours-- > 0;) {
            const uint64_t first = detours > 0 ? segment->detours.items[detours - 1].position + 1 : segment->first;
            const uint64_t first_tick = rk_segment_tick_at(segment, first);
            if (tick >= first_tick && tick - first_tick <= end - first) {
                *place = (rk_tape_place){tape->first_serial + i, first + (tick - first_tick)};
                return true;
            }
            end = first - 1;
        }
    }
    return false;
}

static const char *keep(rk_arena *arena, rk_text *text) {
    const char *kept = rk_arena_string(arena, rk_text_string(text));
    rk_array_free(text);
    return kept;
}

rk_place rk_step_place(rk_arena *arena, const rk_game *game, const rk_trace_step *step) {
    if (step->system == NULL || step->system->file == NULL) {
        return (rk_place){0};
    }
    rk_text file = {0};
    rk_builder_locate(game->parts, step->system->file, &file);
    return (rk_place){keep(arena, &file), step->system->line};
}

const char *rk_step_words(rk_arena *arena, const rk_world *world, const rk_trace_step *step) {
    rk_text words = {0};
    rk_trace_step_describe(&words, step);
    if (!rk_entity_is_none(step->entity)) {
        rk_text_append(&words, " on ");
        rk_describe_entity(&words, step->entity, rk_world_name(world, step->entity));
    }
    return keep(arena, &words);
}
