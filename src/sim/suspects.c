#include "sim/suspects.h"

#include "sim/diff.h"

enum { MOST_DIFFERENCES = 256, MOST_NAMED = 4 };

typedef RK_ARRAY(rk_difference) differences;
typedef RK_ARRAY(size_t) step_numbers;

static bool collect(void *user, const rk_difference *difference) {
    differences *found = user;
    rk_array_push(found, *difference);
    return found->count < MOST_DIFFERENCES;
}

static bool may_write(const rk_trace_step *step, const rk_field_ref *field) {
    const uint64_t id = field->layout->type->id;
    bool writes = false;
    for (uint32_t i = 0; step->hook != NULL && i < step->hook->parameter_count; i++) {
        const rk_parameter *parameter = &step->hook->parameters[i];
        const bool is_on_it = rk_entity_is_none(step->entity) || rk_entity_is_none(field->entity) ||
                              rk_entity_equal(step->entity, field->entity);
        writes |= parameter->writes && parameter->type->id == id && is_on_it;
    }
    if (step->kind != RK_TRACE_SYSTEM) {
        return writes;
    }
    const rk_system *system = step->system;
    for (uint32_t i = 0; i < system->column_count; i++) {
        if (system->columns[i].writes && system->columns[i].component->id == id) {
            const rk_column *column = &field->layout->columns[system->columns[i].column];
            writes |= field->offset >= column->offset && field->offset < column->offset + column->size;
        }
    }
    for (uint32_t i = 0; i < system->shared_count; i++) {
        writes |= system->shared[i].writes && system->shared[i].type->id == id;
    }
    for (uint32_t i = 0; i < system->reduction_count; i++) {
        writes |= system->reductions[i].resource->id == id && system->reductions[i].offset == field->offset;
    }
    return writes;
}

static bool may_give_commands(const rk_trace_step *step) {
    bool gives = step->system != NULL && step->system->has_commands;
    for (uint32_t i = 0; step->hook != NULL && i < step->hook->parameter_count; i++) {
        gives |= step->hook->parameters[i].kind == RK_PARAMETER_COMMANDS;
    }
    return gives;
}

/// Changes when the thing that differs does.
static uint64_t look_at(const rk_state *state, const rk_difference *difference) {
    uint64_t bits = 0;
    if (difference->in_first.layout == NULL) {
        return rk_store_stamp(&state->store, difference->entity);
    }
    const bool is_there =
        rk_field_read(state, &difference->in_first, difference->kind == RK_DIFFERENCE_VALUE ? &bits : NULL);
    return rk_hash_combine(bits, is_there);
}

static void list_suspects(const rk_stepped_tick *tick, const rk_difference *difference, step_numbers *suspects) {
    const bool is_in_field = difference->kind == RK_DIFFERENCE_VALUE && difference->in_first.layout != NULL;
    suspects->count = 0;
    rk_stepped_tick_show(tick, 0);
    uint64_t before = look_at(tick->state, difference);
    for (size_t i = 1; i < tick->steps.count; i++) {
        if (tick->steps.items[i].has_changed) {
            rk_stepped_tick_show(tick, i);
        }
        const uint64_t after = look_at(tick->state, difference);
        if (after != before || (is_in_field && may_write(&tick->steps.items[i].step, &difference->in_first))) {
            rk_array_push(suspects, i);
        }
        before = after;
    }
    // What nothing touched in this run, a command did in the first.
    const bool is_untouched = suspects->count == 0 && !rk_entity_is_none(difference->entity);
    for (size_t i = 1; is_untouched && i < tick->steps.count; i++) {
        if (tick->steps.items[i].step.kind != RK_TRACE_COMMANDS && may_give_commands(&tick->steps.items[i].step)) {
            rk_array_push(suspects, i);
        }
    }
}

/// A difference can only come from one that was settled before it.
static const rk_difference *find_earliest(const rk_stepped_tick *tick, const differences *found,
                                          step_numbers *scratch) {
    const rk_difference *earliest = found->items;
    size_t settled_at = SIZE_MAX;
    for (size_t i = 0; i < found->count && found->items[i].kind < RK_DIFFERENCE_SPAWN; i++) {
        list_suspects(tick, &found->items[i], scratch);
        if (scratch->count > 0 && scratch->items[scratch->count - 1] < settled_at) {
            settled_at = scratch->items[scratch->count - 1];
            earliest = &found->items[i];
        }
    }
    return earliest;
}

const rk_system *rk_describe_suspects(rk_text *text, const rk_state *expected, const rk_stepped_tick *tick) {
    differences found = {0};
    rk_each_difference(expected, tick->state, collect, &found);
    rk_text_printf(text, "tick %llu", (unsigned long long)tick->steps.items[0].step.tick);
    if (found.count == 0) {
        rk_text_append(text, ": the hashes differ although no value does");
        return NULL;
    }
    step_numbers suspects = {0};
    const rk_difference *earliest = find_earliest(tick, &found, &suspects);
    list_suspects(tick, earliest, &suspects);
    for (size_t i = 0; i < suspects.count && i < MOST_NAMED; i++) {
        rk_text_append(text, i == 0 ? ", " : " or ");
        rk_trace_step_describe(text, &tick->steps.items[suspects.items[i]].step);
    }
    if (suspects.count > MOST_NAMED) {
        rk_text_printf(text, " or one of %zu later steps", suspects.count - MOST_NAMED);
    }
    rk_stepped_tick_show(tick, tick->steps.count - 1);
    rk_text_append(text, rk_entity_is_none(earliest->entity) ? ": " : ", ");
    rk_difference_describe(text, earliest, "the first time", "when run again");
    const rk_system *system = suspects.count > 0 ? tick->steps.items[suspects.items[0]].step.system : NULL;
    rk_array_free(&suspects);
    rk_array_free(&found);
    return system;
}
