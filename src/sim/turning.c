#include "sim/turning.h"

#include "base/numbers.h"

void rk_sim_accept_state(rk_sim *sim) {
    if (sim->world->is_edited) {
        rk_sim_note_history(sim);
    }
    sim->is_off_course = false;
}

void rk_sim_tick_quietly(rk_sim *sim) {
    rk_sim_confirm(sim, sim->now);
    sim->effects.confirmed = sim->now + 1;
    sim->is_silent = true;
    rk_sim_tick(sim);
    sim->is_silent = false;
}

void rk_sim_widen_history(rk_sim *sim, uint64_t ticks) {
    rk_history_desc *desc = &sim->desc.history;
    desc->off &= ticks == 0;
    desc->rewind_ticks = (uint32_t)rk_later(desc->rewind_ticks, rk_earlier(ticks, UINT32_MAX));
    sim->history.desc = *desc;
}

static void put_timeless(rk_sim *sim, const uint8_t *kept) {
    const rk_state *state = sim->world->state;
    for (size_t i = 0; i < state->banks.count; i++) {
        rk_bank *bank = state->banks.items[i];
        if (bank->layout.type->is_timeless) {
            memcpy(rk_strip_write(&bank->strip, 0), kept, bank->strip.row_size);
            kept += bank->strip.row_size;
            sim->world->is_edited = true;
        }
    }
}

static void hold_again(rk_sim *sim, uint32_t player, uint32_t action, int16_t level) {
    if (level != 0 && rk_sim_input(sim, player, action) == 0 && rk_sim_player_is_present(sim, player)) {
        rk_action_state *state = (rk_action_state *)rk_strip_write(&sim->action_banks[action]->strip, player);
        state->level = level;
        state->value = (float)level / (float)rk_later(sim->desc.actions[action].axis_steps, 1);
        sim->world->is_edited = true;
    }
}

void rk_sim_turn_back(rk_sim *sim, uint64_t tick) {
    const rk_state *state = sim->world->state;
    rk_text timeless = {0};
    for (size_t i = 0; i < state->banks.count; i++) {
        const rk_bank *bank = state->banks.items[i];
        if (bank->layout.type->is_timeless) {
            rk_text_append_bytes(&timeless, rk_strip_read(&bank->strip, 0), bank->strip.row_size);
        }
    }
    int16_t held[RK_MAX_PLAYERS * RK_MAX_ACTIONS];
    const uint32_t action_count = (uint32_t)sim->desc.action_count;
    const uint32_t held_count = sim->desc.player_count * action_count;
    for (uint32_t i = 0; i < held_count; i++) {
        held[i] = rk_sim_input(sim, i / action_count, i % action_count);
    }

    rk_sim_rewind(sim, tick, NULL);

    put_timeless(sim, (const uint8_t *)rk_text_string(&timeless));
    for (uint32_t i = 0; i < held_count; i++) {
        hold_again(sim, i / action_count, i % action_count, held[i]);
    }
    rk_sim_accept_state(sim);
    rk_array_free(&timeless);
}

size_t rk_sim_state_size(const rk_sim *sim) {
    const rk_state *state = sim->world->state;
    size_t size = (size_t)state->store.slots.count * 2 * sizeof(uint32_t);
    for (size_t i = 0; i < state->banks.count; i++) {
        const rk_bank *bank = state->banks.items[i];
        size += rk_bank_is_stored(bank) ? (size_t)bank->strip.count * bank->strip.row_size : 0;
    }
    for (size_t i = 0; i < state->store.tables.count; i++) {
        const rk_table *table = state->store.tables.items[i];
        for (uint32_t j = 0; j < table->strip_count; j++) {
            size += (size_t)table->strips[j].count * table->strips[j].row_size;
        }
    }
    return size;
}
