#include "sim/tweens.h"

#include "ecs/clock_steps.h"
#include "sim/banks.h"
#include "sim/codes.h"

typedef struct stepping {
    rk_tweens *tweens;
    rk_world *world;
    uint32_t rate;
    rk_error *err;
    bool has_failed;
} stepping;

static bool give_serial(rk_world *world, const rk_errand *errand, rk_error *err) {
    rk_tween tween;
    if (!rk_world_get(world, errand->entity, RK_TYPE(rk_tween), &tween)) {
        return true;
    }
    rk_tweens_row *row = (rk_tweens_row *)rk_strip_write(&rk_state_find_bank(world->state, RK_TWEENS_BANK)->strip, 0);
    tween.serial = ++row->started;
    return rk_world_add(world, errand->entity, (rk_value){RK_TYPE(rk_tween), &tween}, err);
}

static const char *fault_of(rk_tween *tween, const rk_tween_order_ *order) {
    if (order->component->role != RK_ROLE_COMPONENT || order->component->tier != RK_TIER_TEMPORAL) {
        return "it is no temporal component; tween one that ticks can write";
    }
    if (!rk_tween_name_field(tween, order)) {
        return "the field's index is out of range, or its name too long; mend the index, or shorten the names";
    }
    const bool has_times = order->seconds >= 0 && order->delay >= 0 && rk_is_finite(order->seconds + order->delay);
    return has_times ? NULL : "its `seconds` or `delay` is no length of time; give finite ones from 0 up";
}

rk_entity rk_outbox_tween_(rk_outbox *outbox, rk_entity sender, uint32_t ordinal, const rk_tween_order_ *order,
                           const void *to) {
    rk_tween tween = {.target = order->target,
                      .seconds = order->seconds,
                      .delay = order->delay,
                      .easing = order->easing,
                      .loops = order->loops,
                      .ping_pong = order->ping_pong,
                      .in_real_time = order->in_real_time};
    const char *fault = fault_of(&tween, order);
    if (fault != NULL) {
        rk_outbox_say_(outbox, sender, RK_MESSAGE_FAILED_COMMAND, NULL, 0, NULL, "%s cannot be tweened, as %s",
                       order->component->name, fault);
        return (rk_entity){0};
    }
    for (uint32_t i = 0; i < order->width; i++) {
        tween.to[i] = order->width == RK_TWEEN_COLOR ? (float)((const uint8_t *)to)[i] : ((const float *)to)[i];
    }
    const rk_entity entity = rk_outbox_spawn_(outbox, sender, ordinal, &(rk_value){RK_TYPE(rk_tween), &tween}, 1);
    rk_outbox_errand(outbox, give_serial, &(rk_errand){.entity = entity, .sender = sender}, 0);
    return entity;
}

void rk_tweens_free(rk_tweens *tweens) {
    rk_array_free(&tweens->tables.tables);
    rk_array_free(&tweens->fields);
    rk_map_free(&tweens->field_by_name);
    rk_map_free(&tweens->newest);
    rk_array_free(&tweens->claimed);
    rk_array_free(&tweens->ended);
}

/// Valid until the next call.
static const rk_tween_field *field_of(const stepping *step, const rk_tween *tween) {
    rk_tweens *tweens = step->tweens;
    const char *name = tween->field.text;
    const char *end = memchr(name, '\0', RK_MAX_TWEEN_NAME + 1);
    name = end != NULL ? name : "";
    const uint64_t key = rk_hash_bytes(name, end != NULL ? (size_t)(end - name) : 0);
    uint64_t at = tweens->fields.count;
    if (!rk_map_get(&tweens->field_by_name, key, &at)) {
        rk_map_put(&tweens->field_by_name, key, at);
        rk_array_push(&tweens->fields, rk_tween_find_field(step->world, name));
    }
    return &tweens->fields.items[at];
}

// By number rather than by field, so that a tween of `position` and one of `position.x` do not fight.
static uint64_t key_of_part(const rk_tween *tween, const rk_tween_field *field, uint32_t part) {
    const uint64_t spot = (uint64_t)field->parts[part].column << 32 | field->parts[part].offset;
    return rk_hash_combine(rk_hash_combine(rk_entity_bits(tween->target), field->layout->type->id), spot);
}

static void stake_claims(const stepping *step, const rk_strip *strip) {
    rk_tweens *tweens = step->tweens;
    for (uint32_t row = 0; row < strip->count; row++) {
        const rk_tween *tween = (const rk_tween *)rk_strip_read(strip, row);
        const rk_tween_field *field = tween->serial != 0 ? field_of(step, tween) : NULL;
        for (uint32_t part = 0; field != NULL && part < field->width; part++) {
            const uint64_t key = key_of_part(tween, field, part);
            uint64_t newest = 0;
            rk_map_get(&tweens->newest, key, &newest);
            rk_map_put(&tweens->newest, key, tween->serial > newest ? tween->serial : newest);
            rk_array_push(&tweens->claimed, key);
        }
    }
}

static bool is_replaced(const rk_tweens *tweens, const rk_tween *tween, const rk_tween_field *field) {
    uint64_t newest = 0;
    for (uint32_t part = 0; tweens->claimed.count > 0 && part < field->width; part++) {
        if (rk_map_get(&tweens->newest, key_of_part(tween, field, part), &newest) && newest > tween->serial) {
            return true;
        }
    }
    return false;
}

/// Returns how far the field is from `from` to `to`, after `active` seconds of passes. One ends in the nearest tick.
static float share_of(const rk_tween *tween, double active, double step, bool *is_over) {
    const uint32_t usual_loops = tween->ping_pong ? 2 : 1;
    const uint32_t loops = tween->loops != 0 ? tween->loops : usual_loops;
    const double passes = tween->seconds > 0 ? active / tween->seconds : RK_LOOP_FOREVER;
    *is_over = !(passes < 0x1p62) || !(tween->seconds > 0) ||
               (loops != RK_LOOP_FOREVER && active + step / 2 > (double)tween->seconds * loops);
    const uint64_t pass = *is_over ? loops - 1 : (uint64_t)passes;
    const double progress = *is_over ? 1 : passes - (double)pass;
    return rk_ease(tween->easing, (float)(tween->ping_pong && pass % 2 == 1 ? 1 - progress : progress));
}

/// Returns true if that was its last step.
static bool advance(rk_tween *tween, const rk_tween_field *field, const rk_table *table, uint32_t row, double step) {
    rk_count_up(&tween->elapsed.seconds, &tween->elapsed.carry, step);
    const double active = (double)tween->elapsed.seconds + (double)tween->elapsed.carry - (double)tween->delay;
    if (!(active > 0)) {
        return false;
    }
    if (!tween->has_begun) {
        tween->has_begun = true;
        rk_tween_field_read(field, table, row, tween->from);
    }
    bool is_over = false;
    const float share = share_of(tween, active, step, &is_over);
    float numbers[RK_TWEEN_COLOR];
    for (uint32_t i = 0; i < field->width; i++) {
        numbers[i] = rk_lerp(tween->from[i], tween->to[i], share);
    }
    rk_tween_field_write(field, table, row, numbers);
    return is_over;
}

static float pace_of(const rk_world *world, const rk_tween *tween, const rk_layout *moved, const rk_table *table,
                     uint32_t row) {
    if (!rk_table_is_active(world, table) || !rk_table_has_enabled(table, moved)) {
        return 0;
    }
    const bool in_real_time = tween->in_real_time || rk_type_is_in_real_time(moved->type);
    return in_real_time ? 1 : rk_pace_of_row(world, table, row);
}

/// Returns true if the tween has ended.
static bool step_tween(stepping *step, rk_strip *strip, uint32_t row, bool is_switched_on) {
    const rk_tween *tween = (const rk_tween *)rk_strip_read(strip, row);
    const rk_tween_field *field = field_of(step, tween);
    if (field->layout == NULL) {
        step->has_failed = true;
        rk_fail(step->err, RK_CODE_TWEEN_NO_FIELD, (rk_place){0},
                "a tween is dropped, as '%.*s' is no float, rk_vec2 or rk_color of a temporal component; name one, as "
                "in 'rk_transform.position'",
                RK_MAX_TWEEN_NAME, tween->field.text);
        return true;
    }
    uint32_t targets_row = 0;
    const rk_table *table = rk_world_table_of(step->world, tween->target, &targets_row);
    if (table == NULL || !rk_table_has(table, field->layout) || is_replaced(step->tweens, tween, field)) {
        return true;
    }
    const float pace = is_switched_on ? pace_of(step->world, tween, field->layout, table, targets_row) : 0;
    if (!(pace > 0) && tween->serial == 0) {
        return false;
    }
    rk_tween *moving = (rk_tween *)rk_strip_write(strip, row);
    moving->serial = 0;
    return pace > 0 && advance(moving, field, table, targets_row, (double)pace / step->rate);
}

static bool step_all(stepping step) {
    rk_tweens *tweens = step.tweens;
    rk_world *world = step.world;
    const rk_tables *tables = &tweens->tables.tables;
    for (size_t i = 0; i < tables->count; i++) {
        stake_claims(&step, rk_table_strips_of(tables->items[i], tweens->layout));
    }
    for (size_t i = 0; i < tables->count; i++) {
        const rk_table *table = tables->items[i];
        const bool is_switched_on = rk_table_is_active(world, table) && rk_table_has_enabled(table, tweens->layout);
        for (uint32_t row = 0; row < rk_table_count(table); row++) {
            if (step_tween(&step, rk_table_strips_of(table, tweens->layout), row, is_switched_on)) {
                rk_array_push(&tweens->ended, rk_table_entity(table, row));
            }
        }
    }
    // One by one: clearing would cost as much as the largest burst of tweens ever seen.
    for (size_t i = 0; i < tweens->claimed.count; i++) {
        rk_map_remove(&tweens->newest, tweens->claimed.items[i]);
    }
    for (size_t i = 0; i < tweens->ended.count; i++) {
        rk_world_despawn(world, tweens->ended.items[i], NULL);
    }
    tweens->claimed.count = 0;
    tweens->ended.count = 0;
    return !step.has_failed;
}

bool rk_tweens_step(rk_tweens *tweens, rk_world *world, uint32_t rate, rk_error *err) {
    return !rk_tables_have_rows(rk_world_carriers(world, &tweens->tables, tweens->layout)) ||
           step_all((stepping){tweens, world, rate, err});
}
