#include "sim/effects.h"

#include "sim/codes.h"
#include "sim/sim.h"

static void warn_of_overflow(rk_sim *sim, const rk_system *system) {
    // A sim that nobody collects from, as on a server, loses nothing that anyone wants.
    if (!sim->effects.is_collected || sim->effects.has_warned || sim->is_silent) {
        return;
    }
    sim->effects.has_warned = true;
    rk_sim_say(sim, system,
               (rk_message){.kind = RK_MESSAGE_WARNING,
                            .text = "too many effects are waiting, so some are dropped; emit fewer or smaller ones"});
}

void rk_effects_add(rk_sim *sim, const rk_layout *layout, const rk_errand *errand, const void *value) {
    rk_effect_list *timeline = &sim->effects.timeline;
    if (sim->now < sim->effects.confirmed) {
        return;
    }
    if (timeline->entries.count >= RK_MAX_EFFECTS || timeline->bytes.count + layout->type->size > RK_MAX_EFFECT_BYTES) {
        warn_of_overflow(sim, errand->system);
        return;
    }
    const rk_effect_entry entry = {.effect = {.tick = sim->now, .emitter = errand->sender},
                                   .layout = layout,
                                   .system = errand->system,
                                   .emitter_stamp = rk_world_stamp(sim->world, errand->sender)};
    rk_effect_list_add(timeline, entry, value);
}

static bool emit(rk_world *world, const rk_errand *errand, rk_error *err) {
    const rk_layout *layout = rk_registry_find_component(&world->registry, errand->value.type);
    if (layout == NULL || layout->type->purpose != RK_PURPOSE_EFFECT) {
        return rk_fail(err, RK_CODE_WRONG_PURPOSE, (rk_place){0}, "%s is not an effect; declare it with RK_EFFECT",
                       errand->value.type->name);
    }
    rk_effects_add(world->sim, layout, errand, errand->value.data != NULL ? errand->value.data : layout->defaults);
    return true;
}

void rk_outbox_emit_(rk_outbox *outbox, rk_entity sender, rk_value effect) {
    rk_outbox_errand(outbox, emit, &(rk_errand){.sender = sender, .value = effect}, 0);
}

static void confirm_before(rk_effects *effects, uint64_t tick) {
    effects->confirmed = tick > effects->confirmed ? tick : effects->confirmed;
    while (effects->confirmed_count < effects->timeline.entries.count &&
           effects->timeline.entries.items[effects->confirmed_count].effect.tick < tick) {
        effects->confirmed_count++;
    }
}

void rk_sim_confirm(rk_sim *sim, uint64_t tick) {
    // A tick that has run without an input that it now has is wrong until it has been run again.
    const uint64_t sound = sim->earliest_late_input < sim->now ? sim->earliest_late_input : sim->now;
    confirm_before(&sim->effects, tick < sound ? tick : sound);
}

uint64_t rk_sim_confirmed(const rk_sim *sim) {
    return sim->effects.confirmed > rk_sim_oldest(sim) ? sim->effects.confirmed : rk_sim_oldest(sim);
}

void rk_effects_roll_back(rk_sim *sim) {
    rk_effects *effects = &sim->effects;
    rk_effect_list *timeline = &effects->timeline;
    size_t kept = timeline->entries.count;
    while (kept > effects->confirmed_count && timeline->entries.items[kept - 1].effect.tick >= sim->now) {
        kept--;
    }
    for (size_t i = kept; i < timeline->entries.count; i++) {
        rk_effect_entry entry = timeline->entries.items[i];
        if (entry.effect.id != 0) {
            entry.emitter_is_older = rk_world_is_alive(sim->world, entry.effect.emitter);
            rk_effect_list_add(&effects->lost, entry, rk_effect_list_value(timeline, &entry));
        }
    }
    rk_effect_list_truncate(timeline, kept);
}

static void doom_from(rk_effects *effects, uint64_t tick) {
    for (size_t i = 0; i < effects->lost.entries.count; i++) {
        effects->lost.entries.items[i].is_doomed |= effects->lost.entries.items[i].effect.tick >= tick;
    }
}

void rk_effects_rewind(rk_sim *sim) {
    rk_effects_roll_back(sim);
    doom_from(&sim->effects, sim->now);
    sim->effects.confirmed = sim->effects.confirmed < sim->now ? sim->effects.confirmed : sim->now;
}

void rk_effects_follow_snapshot(rk_sim *sim) {
    // Going back past what was final is no correction, but a saved game.
    if (sim->now < sim->effects.confirmed) {
        rk_effects_rewind(sim);
    } else {
        rk_effects_roll_back(sim);
    }
}

static void tell(rk_effect_handler *handler, void *user, rk_effect_news news, const rk_effect_list *list,
                 const rk_effect_entry *entry) {
    handler(user, news, (rk_value){entry->layout->type, rk_effect_list_value(list, entry)}, &entry->effect);
}

static void settle_lost(rk_sim *sim, bool is_last, rk_effect_handler *handler, void *user) {
    rk_effects *effects = &sim->effects;
    const uint64_t tolerance = ((uint64_t)sim->desc.tick_rate * RK_EFFECT_TOLERANCE_MS + 999) / 1000;
    rk_effects_match(&effects->matcher,
                     &(rk_effect_match_desc){&effects->lost, &effects->timeline, sim->world, tolerance});
    for (size_t i = 0; i < effects->lost.entries.count; i++) {
        rk_effect_entry *lost = &effects->lost.entries.items[i];
        const bool is_hopeless = is_last || lost->is_doomed || lost->effect.tick + tolerance < effects->confirmed;
        if (lost->effect.id != 0 && is_hopeless) {
            tell(handler, user, RK_EFFECT_CANCELLED, &effects->lost, lost);
        }
        if (lost->effect.id == 0 || is_hopeless) {
            lost->layout = NULL;
        }
    }
    rk_effect_list_compact(&effects->lost);
}

static void collect(rk_sim *sim, bool is_last, rk_effect_handler *handler, void *user) {
    rk_effects *effects = &sim->effects;
    effects->is_collected = true;
    confirm_before(effects, is_last ? sim->now : rk_sim_oldest(sim));
    if (effects->lost.entries.count > 0) {
        settle_lost(sim, is_last, handler, user);
    }
    for (size_t i = 0; i < effects->timeline.entries.count; i++) {
        rk_effect_entry *entry = &effects->timeline.entries.items[i];
        const bool is_confirmed = i < effects->confirmed_count;
        if (entry->effect.id == 0 && (is_confirmed || !entry->layout->type->waits)) {
            entry->effect.id = ++effects->last_id;
            tell(handler, user, RK_EFFECT_DELIVERED, &effects->timeline, entry);
        }
        if (is_confirmed) {
            tell(handler, user, RK_EFFECT_CONFIRMED, &effects->timeline, entry);
            entry->layout = NULL;
        }
    }
    if (effects->confirmed_count > 0) {
        rk_effect_list_compact(&effects->timeline);
        effects->confirmed_count = 0;
    }
}

void rk_sim_collect_effects(rk_sim *sim, rk_effect_handler *handler, void *user) {
    collect(sim, false, handler, user);
}

void rk_effects_finish(rk_sim *sim, rk_effect_handler *handler, void *user) {
    collect(sim, true, handler, user);
}

void rk_effects_free(rk_effects *effects) {
    rk_effect_list_free(&effects->timeline);
    rk_effect_list_free(&effects->lost);
    rk_effect_matcher_free(&effects->matcher);
}
