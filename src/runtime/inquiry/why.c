#include "runtime/inquiry/why.h"

#include "runtime/inquiry/walker.h"
#include "runtime/timeline/inside.h"
#include "sim/codes.h"
#include "sim/field_path.h"

enum { USUAL_COUNT = 5 };

/// A field at one moment.
typedef struct sighting {
    bool is_alive, is_there;
    rk_text bytes, words;
} sighting;

typedef struct search {
    rk_walker walker;
    const char *path;
    rk_why *why;
    rk_field_ref field;
    uint32_t stamp; ///< After a rewind, the id may be another entity's.
    sighting last, next;
    size_t wanted; ///< How many more ticks.
    uint64_t steps_left;
} search;

static void look(const search *s, sighting *seen) {
    const rk_state *state = rk_walker_state(&s->walker);
    const rk_entity entity = s->field.entity;
    rk_array_reserve(&seen->bytes, (size_t)s->field.type->size + 1);
    seen->is_alive = rk_entity_is_none(entity) || rk_store_stamp(&state->store, entity) == s->stamp;
    seen->is_there = seen->is_alive && rk_field_read(state, &s->field, seen->bytes.items);
}

static void put_in_words(const search *s, sighting *seen) {
    seen->words.count = 0;
    if (seen->is_there) {
        rk_field_text(rk_walker_state(&s->walker), &s->field, &seen->words);
    }
}

static void start_looking(search *s) {
    look(s, &s->last);
    put_in_words(s, &s->last);
}

/// If it has, `next` is what it was before.
static bool has_changed(search *s) {
    look(s, &s->next);
    const bool is_as_there = s->next.is_there == s->last.is_there && s->next.is_alive == s->last.is_alive;
    if (is_as_there &&
        (!s->next.is_there || memcmp(s->next.bytes.items, s->last.bytes.items, s->field.type->size) == 0)) {
        return false;
    }
    put_in_words(s, &s->next);
    const sighting before = s->last;
    s->last = s->next;
    s->next = before;
    // Padding and the payloads of NaNs are no part of a value.
    return !is_as_there || strcmp(s->last.words.items, before.words.items) != 0;
}

static const char *words_of(const search *s, const sighting *seen) {
    return seen->is_there ? rk_arena_string(&s->why->arena, seen->words.items) : NULL;
}

static void note(const search *s, rk_field_change change) {
    change.before = words_of(s, &s->next);
    change.after = words_of(s, &s->last);
    change.is_spawn = s->last.is_alive && !s->next.is_alive && change.cause != RK_CAUSE_REWIND;
    change.is_despawn = !s->last.is_alive && s->next.is_alive && change.cause != RK_CAUSE_REWIND;
    change.place = (rk_tape_place){s->walker.at.serial, s->walker.at.position + (change.cause == RK_CAUSE_STEP)};
    rk_array_push(&s->why->changes, change);
}

static void after_step(void *user, rk_sim *sim, const rk_trace_step *step) {
    search *s = user;
    if (has_changed(s)) {
        rk_arena *arena = &s->why->arena;
        note(s, (rk_field_change){RK_CAUSE_STEP, step->tick, .who = rk_step_words(arena, sim->world, step),
                                  .source = rk_step_place(arena, s->walker.game, step)});
    }
}

static void explain_next_step(search *s) {
    rk_sim *sim = rk_walker_sim(&s->walker);
    const rk_detour *detour = rk_segment_detour_at(rk_walker_segment(&s->walker), s->walker.at.position);
    const uint64_t tick = sim->now;
    start_looking(s);
    rk_sim_trace(sim, detour == NULL ? &(rk_tracer){.after = after_step, .user = s} : NULL);
    rk_walker_step(&s->walker);
    rk_sim_trace(sim, NULL);
    if (detour == NULL || !has_changed(s)) {
        return;
    }
    if (detour->kind == RK_DETOUR_EDIT) {
        note(s, (rk_field_change){RK_CAUSE_EDIT, tick, .who = "a live edit"});
    } else {
        const char *who = rk_arena_format(&s->why->arena, "a rewind to tick %llu", (unsigned long long)sim->now);
        note(s, (rk_field_change){RK_CAUSE_REWIND, tick, .who = who});
    }
}

static void reverse_from(rk_why *why, size_t first) {
    for (size_t last = why->changes.count; first + 1 < last; first++) {
        const rk_field_change change = why->changes.items[--last];
        why->changes.items[last] = why->changes.items[first];
        why->changes.items[first] = change;
    }
}

typedef RK_ARRAY(uint64_t) positions;

/// Returns whether the first of them is the entity's spawn, before which there is nothing to find.
static bool list_changing_steps(search *s, uint64_t end, positions *found) {
    bool starts_with_spawn = false;
    start_looking(s);
    while (s->walker.at.position < end) {
        const uint64_t position = s->walker.at.position;
        const rk_detour *detour = rk_segment_detour_at(rk_walker_segment(&s->walker), position);
        rk_walker_step(&s->walker);
        if (!has_changed(s)) {
            continue;
        }
        if (s->last.is_alive && !s->next.is_alive && (detour == NULL || detour->kind != RK_DETOUR_REWIND)) {
            found->count = 0;
            starts_with_spawn = true;
        }
        rk_array_push(found, position);
    }
    return starts_with_spawn;
}

/// Runs it twice: plainly, to see where the value changes, and then tracing only the last of those ticks.
static bool search_stretch(search *s, const rk_keyframe *start, uint64_t end, rk_error *err) {
    const uint64_t serial = s->walker.at.serial;
    if (!rk_walker_enter(&s->walker, serial, start, err)) {
        return false;
    }
    s->why->searched_from = rk_walker_sim(&s->walker)->now;
    s->steps_left -= rk_earlier(s->steps_left, end - start->position);
    positions found = {0};
    const bool has_spawn = list_changing_steps(s, end, &found);
    const size_t taken = rk_earlier(found.count, s->wanted);
    const size_t first_change = s->why->changes.count;
    const bool ok = taken == 0 || rk_walker_enter(&s->walker, serial, start, err);
    for (size_t i = found.count - taken; ok && i < found.count; i++) {
        while (s->walker.at.position < found.items[i]) {
            rk_walker_step(&s->walker);
        }
        explain_next_step(s);
    }
    reverse_from(s->why, first_change);
    s->wanted = has_spawn ? 0 : s->wanted - taken;
    rk_array_free(&found);
    return ok;
}

static bool find_field(search *s, rk_error *err) {
    if (!rk_field_find(rk_walker_sim(&s->walker)->world, s->path, &s->field, err)) {
        return false;
    }
    s->stamp = rk_store_stamp(&rk_walker_state(&s->walker)->store, s->field.entity);
    return true;
}

/// Leaves `place` in the last segment that has the entity.
static bool find_field_earlier(search *s, rk_tape_place *place, rk_error *err) {
    const rk_tape *tape = s->walker.tape;
    for (uint64_t serial = place->serial + 1; serial-- > tape->first_serial;) {
        const rk_segment *segment = rk_tape_segment(tape, serial);
        const uint64_t end = rk_earlier(place->position, segment->end);
        for (size_t i = RK_INDEX_AT(&segment->keyframes, end + 1); i-- > 0;) {
            if (!rk_walker_enter(&s->walker, serial, &segment->keyframes.items[i], err)) {
                return false;
            }
            rk_error problem;
            if (find_field(s, &problem)) {
                *place = (rk_tape_place){serial, end};
                return true;
            }
            if (problem.code != RK_CODE_PATH_NO_ENTITY) {
                *err = problem;
                return false;
            }
        }
    }
    return false;
}

static rk_field_change start_of(const search *s, const rk_segment *segment, bool is_first) {
    rk_field_change change = {RK_CAUSE_TAPE_START,
                              segment->first_tick,
                              {s->walker.at.serial, segment->first},
                              .after = words_of(s, &s->last),
                              .who = "the start of the tape"};
    if (segment->origin == RK_ORIGIN_SCENE && segment->first_tick == segment->start_tick) {
        change.cause = RK_CAUSE_SCENE;
        change.who = "the start of the scene";
    } else if (!is_first) {
        change.cause = segment->origin == RK_ORIGIN_RELOAD ? RK_CAUSE_RELOAD : RK_CAUSE_LOAD;
        change.who = segment->origin == RK_ORIGIN_RELOAD ? "a reload" : "a load";
    }
    return change;
}

/// Goes from a segment's start to the end of the one before, where the path may name another entity.
static bool search_seam(search *s, rk_tape_place *place, rk_error *err) {
    const rk_segment *segment = rk_walker_segment(&s->walker);
    const bool is_first = place->serial == s->walker.tape->first_serial;
    if (!rk_walker_go_to(&s->walker, *place, err)) {
        return false;
    }
    start_looking(s);
    rk_field_change change = start_of(s, segment, is_first);
    s->why->searched_from = segment->first_tick;
    // Another scene hands ids out anew.
    bool goes_on = !is_first && (change.cause != RK_CAUSE_SCENE || s->path[0] != '#');
    place->serial -= goes_on;
    if (goes_on && !rk_walker_go_to(&s->walker, *place, err)) {
        return false;
    }
    goes_on = goes_on && find_field(s, NULL);
    if (goes_on) {
        start_looking(s);
        change.before = words_of(s, &s->last);
    }
    const bool is_same = change.before != NULL && change.after != NULL ? strcmp(change.before, change.after) == 0
                                                                       : change.before == change.after;
    if (!is_same) {
        rk_array_push(&s->why->changes, change);
    }
    s->wanted = goes_on ? s->wanted - !is_same : 0;
    return true;
}

static bool search_back(search *s, rk_tape_place place, rk_error *err) {
    bool ok = true;
    while (ok && s->wanted > 0 && s->steps_left > 0) {
        const rk_segment *segment = rk_walker_segment(&s->walker);
        s->why->has_other_content |= segment->terms.billing.content_hash != s->walker.scene->content_hash;
        if (place.position == segment->first) {
            ok = search_seam(s, &place, err);
            continue;
        }
        const rk_keyframe *start =
            rk_segment_find_start(segment, place.position - 1, rk_segment_tick_at(segment, place.position));
        // A tape that has forgotten its start may have a rewind that goes before all that is left.
        if (start == NULL) {
            break;
        }
        ok = search_stretch(s, start, place.position, err);
        place.position = start->position;
    }
    return ok;
}

static bool answer(search *s, rk_tape_place place, rk_error *err) {
    if (!rk_walker_go_to(&s->walker, place, err)) {
        return false;
    }
    s->why->tick = rk_walker_sim(&s->walker)->now;
    s->why->searched_from = s->why->tick;
    if (find_field(s, err)) {
        start_looking(s);
        s->why->value = words_of(s, &s->last);
    } else if (err->code != RK_CODE_PATH_NO_ENTITY || !find_field_earlier(s, &place, err)) {
        return false;
    }
    return search_back(s, place, err);
}

bool rk_game_why(rk_game *game, const rk_why_query *query, rk_why *why, rk_error *err) {
    *why = (rk_why){0};
    const bool is_own = query->tape == NULL && game->scene != NULL;
    if (is_own) {
        rk_timeline_catch_up(game);
    }
    const rk_tape *tape = query->tape != NULL ? query->tape : game->timeline.tape;
    if (tape->segments.count == 0) {
        return rk_fail(err, RK_CODE_NOT_ON_TAPE, (rk_place){0}, "the game has no tape yet; start it first");
    }
    search s = {.walker = {game, tape},
                .path = query->path,
                .why = why,
                .wanted = query->count != 0 ? query->count : USUAL_COUNT,
                .steps_left = query->most_steps != 0 ? query->most_steps : UINT64_MAX};
    const rk_tape_place present = is_own ? game->timeline.at : rk_tape_end(tape);
    rk_error problem;
    const bool ok = answer(&s, query->at != NULL ? *query->at : present, &problem);
    if (!ok && err != NULL) {
        *err = problem;
    }
    rk_walker_free(&s.walker);
    rk_array_free(&s.last.bytes);
    rk_array_free(&s.last.words);
    rk_array_free(&s.next.bytes);
    rk_array_free(&s.next.words);
    return ok;
}

void rk_why_free(rk_why *why) {
    rk_array_free(&why->changes);
    rk_arena_free(&why->arena);
}

void rk_field_change_describe(rk_text *text, const rk_field_change *change) {
    rk_text_printf(text, "tick %llu: ", (unsigned long long)change->tick);
    if (change->before != NULL && change->after != NULL) {
        rk_text_printf(text, "%s -> %s", change->before, change->after);
    } else if (change->after != NULL) {
        const char *verb = change->is_spawn ? "spawned with" : change->cause == RK_CAUSE_STEP ? "added with" : "given";
        rk_text_printf(text, "%s %s", verb, change->after);
    } else if (change->before != NULL) {
        rk_text_printf(text, "%s with %s", change->is_despawn ? "despawned" : "removed", change->before);
    } else {
        rk_text_append(text, change->is_spawn ? "spawned without it" : "gone");
    }
    rk_text_printf(text, " by %s", change->who);
    if (change->source.file != NULL) {
        rk_text_printf(text, " (%s:%u)", change->source.file, change->source.line);
    }
}
