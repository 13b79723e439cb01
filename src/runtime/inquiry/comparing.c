#include "runtime/inquiry/comparing.h"

#include "runtime/inquiry/walker.h"
#include "runtime/timeline/inside.h"
#include "sim/codes.h"
#include "sim/parting.h"

typedef struct pairing {
    const rk_run_side *sides[2];
    rk_walker walkers[2];
    rk_run_diff *result;
} pairing;

static bool take_unless_input(void *user, const rk_difference *difference) {
    if (rk_starts_with(difference->owner, "action ")) {
        return true;
    }
    rk_run_diff *found = user;
    found->difference = *difference;
    found->has_difference = true;
    return false;
}

/// What the players hold is told apart, so that the search can go on to what comes of it.
static bool find_difference_beyond_inputs(const rk_state *first, const rk_state *second, rk_difference *difference) {
    rk_run_diff found = {0};
    rk_each_difference(first, second, take_unless_input, &found);
    *difference = found.difference;
    return found.has_difference;
}

static rk_sim *sim_of(const pairing *pair, size_t side) {
    return rk_walker_sim(&pair->walkers[side]);
}

static bool note_difference(const pairing *pair, rk_difference_finder *find) {
    rk_run_diff *result = pair->result;
    result->difference_tick = sim_of(pair, 1)->now;
    result->has_difference =
        rk_sim_hash(sim_of(pair, 0)) != rk_sim_hash(sim_of(pair, 1)) &&
        find(rk_walker_state(&pair->walkers[0]), rk_walker_state(&pair->walkers[1]), &result->difference);
    return result->has_difference;
}

static void describe_entries(const rk_segment *segment, uint64_t position, rk_text *text) {
    for (size_t i = RK_INDEX_AT(&segment->entries, position);
         i < segment->entries.count && segment->entries.items[i].position == position; i++) {
        const rk_taped_entry *entry = &segment->entries.items[i];
        rk_text_printf(text, "%splayer %u ", text->count > 0 ? ", " : "", entry->player);
        if (!rk_entry_has_value(entry->kind)) {
            rk_text_append(text, entry->kind == RK_ENTRY_JOIN ? "joins" : "leaves");
            continue;
        }
        const rk_schema *schema = &segment->terms.schemas[entry->schema];
        rk_text_printf(text, "sends %s ", schema->name);
        for (size_t byte = 0; byte < rk_schema_packed_size(schema); byte++) {
            rk_text_printf(text, "%02x", segment->values.items[entry->offset + byte]);
        }
    }
}

/// All that comes from outside in the walker's next step.
static void describe_inputs(const rk_walker *walker, rk_text *text) {
    const rk_segment *segment = rk_walker_segment(walker);
    const uint64_t position = walker->at.position;
    const rk_detour *detour = rk_segment_detour_at(segment, position);
    if (detour != NULL && detour->kind == RK_DETOUR_REWIND) {
        rk_text_printf(text, "a rewind to tick %llu", (unsigned long long)detour->tick);
    } else if (detour != NULL) {
        rk_text_printf(text, "the live edit %s", detour->edit);
    }
    describe_entries(segment, position, text);
    const rk_input_log *log = &segment->inputs;
    for (size_t i = rk_input_log_find(log, position); i < log->count && log->items[i].tick == position; i++) {
        rk_text_printf(text, "%splayer %u sets %s to %d", text->count > 0 ? ", " : "", log->items[i].player,
                       segment->terms.actions[log->items[i].action].name, log->items[i].level);
    }
}

static void compare_inputs(const pairing *pair) {
    rk_text texts[2] = {0};
    describe_inputs(&pair->walkers[0], &texts[0]);
    describe_inputs(&pair->walkers[1], &texts[1]);
    rk_run_diff *result = pair->result;
    if (strcmp(rk_text_string(&texts[0]), rk_text_string(&texts[1])) != 0) {
        result->inputs = rk_arena_format(&result->arena, "their inputs differ from tick %llu\n  in %s: %s\n  in %s: %s",
                                         (unsigned long long)sim_of(pair, 1)->now, result->first_name,
                                         texts[0].count > 0 ? texts[0].items : "nothing new", result->second_name,
                                         texts[1].count > 0 ? texts[1].items : "nothing new");
    }
    rk_array_free(&texts[0]);
    rk_array_free(&texts[1]);
}

static void compare_seeds(const pairing *pair) {
    rk_run_diff *result = pair->result;
    const unsigned long long first = sim_of(pair, 0)->desc.seed;
    const unsigned long long second = sim_of(pair, 1)->desc.seed;
    if (first != second) {
        result->inputs = rk_arena_format(&result->arena, "their seeds differ: %llu in %s and %llu in %s", first,
                                         result->first_name, second, result->second_name);
    }
}

/// Both have just run a tick. Code that does not do the same again leaves the difference without a step.
static void find_step(pairing *pair) {
    for (size_t side = 0; side < 2; side++) {
        const rk_walker *walker = &pair->walkers[side];
        if (!rk_sim_rewind(sim_of(pair, side), sim_of(pair, side)->now - 1, NULL)) {
            return;
        }
        rk_segment_feed(rk_walker_segment(walker), walker->at.position - 1, sim_of(pair, side));
    }
    rk_parting parting;
    rk_run_diff *result = pair->result;
    if (rk_sims_find_parting_by(sim_of(pair, 0), sim_of(pair, 1), find_difference_beyond_inputs, &parting)) {
        result->difference = parting.difference;
        result->who = rk_step_words(&result->arena, sim_of(pair, 1)->world, &parting.step);
        result->source = rk_step_place(&result->arena, pair->walkers[1].game, &parting.step);
    }
}

static bool were_recorded_apart(const pairing *pair) {
    const rk_hash_mark *marks[2];
    for (size_t side = 0; side < 2; side++) {
        marks[side] = rk_segment_hash_at(rk_walker_segment(&pair->walkers[side]), pair->walkers[side].at.position);
    }
    // One that this code reproduces on each side only says that the two codes hash otherwise.
    return pair->result->inputs == NULL && marks[0] != NULL && marks[1] != NULL && marks[0]->hash != marks[1]->hash &&
           (marks[0]->hash != rk_sim_hash(sim_of(pair, 0)) || marks[1]->hash != rk_sim_hash(sim_of(pair, 1)));
}

/// Only keyframes still know what the two really were.
static bool compare_next_keyframes(pairing *pair, rk_error *err) {
    rk_walker *first = &pair->walkers[0];
    rk_walker *second = &pair->walkers[1];
    const rk_segment *segment = rk_walker_segment(first);
    for (size_t i = RK_INDEX_AT(&segment->keyframes, first->at.position); i < segment->keyframes.count; i++) {
        const rk_keyframe *keyframe = &segment->keyframes.items[i];
        const uint64_t position = second->at.position + (keyframe->position - first->at.position);
        const rk_keyframe *twin = rk_segment_keyframe_at(rk_walker_segment(second), position);
        if (twin != NULL) {
            const bool ok = rk_walker_enter(first, first->at.serial, keyframe, err) &&
                            rk_walker_enter(second, second->at.serial, twin, err);
            pair->result->has_difference = ok && note_difference(pair, rk_first_difference);
            return ok;
        }
    }
    return true;
}

static bool is_at_end(const rk_walker *walker) {
    return !rk_tape_place_is_before(walker->at, rk_tape_end(walker->tape));
}

static bool start_due_segments(pairing *pair, bool *has_started, rk_error *err) {
    for (rk_walker *walker = pair->walkers; walker < pair->walkers + 2; walker++) {
        while (walker->at.position == rk_walker_segment(walker)->end && !is_at_end(walker)) {
            *has_started = true;
            if (!rk_walker_start_segment(walker, err)) {
                return false;
            }
        }
    }
    return true;
}

/// Returns whether they have parted.
static bool take_step(pairing *pair) {
    rk_run_diff *result = pair->result;
    if (result->inputs == NULL) {
        compare_inputs(pair);
    }
    bool are_ticks = true;
    for (rk_walker *walker = pair->walkers; walker < pair->walkers + 2; walker++) {
        are_ticks &= rk_segment_detour_at(rk_walker_segment(walker), walker->at.position) == NULL;
        rk_walker_step(walker);
    }
    if (!note_difference(pair, find_difference_beyond_inputs)) {
        return false;
    }
    result->difference_tick = result->tick;
    if (are_ticks) {
        find_step(pair);
    }
    return true;
}

static bool compare_steps(pairing *pair, rk_error *err) {
    rk_run_diff *result = pair->result;
    compare_seeds(pair);
    result->verdict = RK_RUNS_PART;
    for (bool is_new = true;; is_new = false) {
        if (!start_due_segments(pair, &is_new, err)) {
            return false;
        }
        result->tick = sim_of(pair, 1)->now;
        if (is_new && note_difference(pair, find_difference_beyond_inputs)) {
            return true;
        }
        if (were_recorded_apart(pair)) {
            result->verdict = RK_RUNS_WERE_RECORDED_APART;
            return compare_next_keyframes(pair, err);
        }
        if (is_at_end(&pair->walkers[0]) || is_at_end(&pair->walkers[1])) {
            break;
        }
        if (take_step(pair)) {
            return true;
        }
    }
    result->verdict = result->inputs != NULL ? RK_RUNS_DIFFER_UNSEEN : RK_RUNS_AGREE;
    result->longer = !is_at_end(&pair->walkers[0])   ? result->first_name
                     : !is_at_end(&pair->walkers[1]) ? result->second_name
                                                     : NULL;
    return true;
}

static void compare_states(const pairing *pair) {
    rk_run_diff *result = pair->result;
    result->tick = sim_of(pair, 1)->now;
    compare_seeds(pair);
    if (sim_of(pair, 0)->now != result->tick) {
        result->inputs = rk_arena_format(&result->arena, "their ticks differ: %llu in %s and %llu in %s",
                                         (unsigned long long)sim_of(pair, 0)->now, result->first_name,
                                         (unsigned long long)result->tick, result->second_name);
    }
    result->verdict = note_difference(pair, rk_first_difference) ? RK_RUNS_PART
                      : result->inputs != NULL                   ? RK_RUNS_DIFFER_UNSEEN
                                                                 : RK_RUNS_AGREE;
}

static bool is_state(const rk_run_side *side) {
    return side->tape == NULL || side->is_state;
}

static bool open_side(rk_walker *walker, const rk_run_side *side, rk_error *err) {
    if (side->tape == NULL) {
        return rk_walker_show(walker, &side->snapshot, side->name, err);
    }
    return side->is_state ? rk_walker_go_to(walker, rk_tape_end(side->tape), err)
                          : rk_walker_start_segment(walker, err);
}

/// Takes a run to the tick where the other side is.
static bool line_up(pairing *pair, size_t side, rk_error *err) {
    const uint64_t tick = sim_of(pair, 1 - side)->now;
    const rk_run_side *run = pair->sides[side];
    if (is_state(run) || (!is_state(pair->sides[1 - side]) && sim_of(pair, side)->now >= tick)) {
        return true;
    }
    rk_tape_place place;
    if (!rk_tape_find_tick(run->tape, tick, &place)) {
        return rk_fail(err, RK_CODE_NOT_ON_TAPE, (rk_place){.file = run->name},
                       "it never is at tick %llu, as %s is; compare two that overlap", (unsigned long long)tick,
                       pair->sides[1 - side]->name);
    }
    return rk_walker_go_to(&pair->walkers[side], place, err);
}

bool rk_compare_runs(const rk_run_side *first, const rk_run_side *second, rk_run_diff *comparison, rk_error *err) {
    *comparison = (rk_run_diff){0};
    comparison->first_name = rk_arena_string(&comparison->arena, first->name);
    comparison->second_name = rk_arena_string(&comparison->arena, second->name);
    pairing pair = {{first, second}, {{first->game, first->tape}, {second->game, second->tape}}, comparison};
    bool ok = open_side(&pair.walkers[0], first, err) && open_side(&pair.walkers[1], second, err) &&
              line_up(&pair, 0, err) && line_up(&pair, 1, err);
    if (ok && (is_state(first) || is_state(second))) {
        compare_states(&pair);
    } else if (ok) {
        ok = compare_steps(&pair, err);
    }
    comparison->difference.in_first = (rk_field_ref){0};
    rk_walker_free(&pair.walkers[0]);
    rk_walker_free(&pair.walkers[1]);
    return ok;
}

static void describe_difference(rk_text *text, const rk_run_diff *comparison) {
    rk_arena arena = {0};
    rk_text_printf(text, "tick %llu", (unsigned long long)comparison->difference_tick);
    if (comparison->who != NULL) {
        rk_text_printf(text, ", %s", comparison->who);
    }
    if (comparison->source.file != NULL) {
        rk_text_printf(text, " (%s:%u)", comparison->source.file, comparison->source.line);
    }
    rk_text_append(text, rk_entity_is_none(comparison->difference.entity) ? ": " : ", ");
    rk_difference_describe(text, &comparison->difference, rk_arena_format(&arena, "in %s", comparison->first_name),
                           rk_arena_format(&arena, "in %s", comparison->second_name));
    rk_text_append(text, "\n");
    rk_arena_free(&arena);
}

void rk_run_diff_describe(rk_text *text, const rk_run_diff *comparison) {
    const unsigned long long tick = comparison->tick;
    if (comparison->inputs != NULL) {
        rk_text_printf(text, "%s\n", comparison->inputs);
    }
    if (comparison->verdict == RK_RUNS_WERE_RECORDED_APART) {
        rk_text_printf(text,
                       "they play alike here, but were recorded with different hashes by tick %llu: other code or "
                       "another machine made one of them\n",
                       tick);
    } else if (comparison->verdict != RK_RUNS_PART) {
        rk_text_printf(text, "%s up to tick %llu",
                       comparison->verdict == RK_RUNS_AGREE ? "they are the same" : "nothing else differs", tick);
        rk_text_printf(text, "%s%s\n", comparison->longer != NULL ? ", and then there is only " : "",
                       comparison->longer != NULL ? comparison->longer : "");
    }
    if (comparison->has_difference) {
        describe_difference(text, comparison);
    }
}
