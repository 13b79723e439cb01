#include "forger.h"

#include "base/check.h"
#include "base/hash.h"
#include "fair.h"
#include "modules/tilemap/changes.h"
#include "modules/tilemap/solid.h"
#include "sim/sim.h"
#include "sim/snapshot.h"
#include "yard_scenes.h"
#include <fair_module.h>
#include <rk_flow_field_module.h>
#include <rk_neighbour_module.h>
#include <rk_tilemap_module.h>

enum { TICKS_BEFORE = 40, TICKS_AFTER = 10, MOST_CHANGES = 12, CHECKSUM_SIZE = 8 };

static void ignore_message(void *user, const rk_message *message) {
    (void)user;
    (void)message;
}

static void populate(rk_world *world) {
    yard_add_playground(world, 0.3f);
    for (uint32_t i = 0; i <= RK_JOINT_WHEEL; i++) {
        const float x = 32 * (float)i;
        const rk_entity weight =
            SPAWN_IN(world, AT(x - 20, -140), RK_VALUE(rk_body), RK_VALUE(rk_collider, .radius = 6));
        SPAWN_IN(world, AT(x - 20, -160), RK_VALUE(rk_body), RK_VALUE(rk_collider, .box = {8, 8}),
                 RK_VALUE(rk_joint, .kind = (rk_joint_kind)i, .other = weight));
        SPAWN_IN(world, AT(x, -250), RK_VALUE(Visitor, .field = i % 2), RK_VALUE(rk_neighbour, .radius = 3));
    }
    SPAWN_IN(world, AT(16, -170), RK_VALUE(Showman), RK_VALUE(rk_goal, .range = 12, .every = 3));
    SPAWN_IN(world, AT(150, -240), RK_VALUE(rk_goal, .field = 1, .every = 4));
}

void forger_open(forger *self) {
    rk_report report = rk_report_to_stderr();
    *self = (forger){.model = rk_map_model_load(FAIR_MAP, &report)};
    RK_ASSERT(self->model != NULL &&
              rk_tiles_build(&self->tiles, &(rk_placed_map){self->model, {-30, -260}}, 1, &report));
    const rk_module *const modules[] = {
        &fair_module,         &yard_module, &rk_physics_module, &rk_tilemap_module, &rk_flow_field_module,
        &rk_neighbour_module, NULL};
    const rk_action_desc actions[] = {{"jump"}, {"run", 127}};
    self->sim = rk_sim_create(&(rk_sim_desc){.modules = modules,
                                             .player_count = 3,
                                             .empty_seats = 1,
                                             .actions = actions,
                                             .action_count = RK_COUNT(actions),
                                             .on_message = ignore_message,
                                             .thread_count = 1},
                              NULL);
    RK_ASSERT(self->sim != NULL && rk_sim_lend(self->sim, (rk_value){RK_TYPE(rk_tiles), &self->tiles}, NULL));
    rk_tiles_follow(&self->tiles, self->sim->world);
    populate(self->sim->world);
    for (int i = 0; i < TICKS_BEFORE; i++) {
        rk_sim_tick(self->sim);
    }
    self->snapshot.at = rk_sim_save(self->sim, &self->snapshot.left);
}

void forger_close(forger *self) {
    rk_sim_destroy(self->sim);
    rk_tiles_free(&self->tiles);
    rk_map_model_destroy(self->model);
    free((void *)self->snapshot.at);
}

/// Puts a number that is likely to be trouble over the bytes at a place that the script chooses.
static void change_bytes(rk_reader *script, uint8_t *bytes, size_t size, size_t alignment) {
    static const uint32_t troubles[] = {0,          UINT32_MAX, INT32_MAX,  0x80000000, 0x7fc00000, 0x7f800000,
                                        0xff800000, 0x7f7fffff, 0xff7fffff, 0x4f000000, 0x00800000, 0xbf800000};
    const size_t at = rk_take_uint(script, 3) * alignment % size;
    const size_t width = size - at < 4 ? size - at : 4;
    const uint32_t way = (uint32_t)rk_take_uint(script, 1);
    const uint32_t given = (uint32_t)rk_take_uint(script, 4);
    uint32_t old = 0;
    memcpy(&old, bytes + at, width);
    const uint32_t choices[] = {given, given % 64, old + given % 9 - 4, old ^ 1u << given % 32,
                                troubles[given % RK_COUNT(troubles)]};
    memcpy(bytes + at, &choices[way % RK_COUNT(choices)], width);
}

static rk_strip *choose_column(rk_reader *script, rk_state *state, size_t choice) {
    rk_table *table = state->store.in_order.items[choice % state->store.in_order.count];
    return &table->strips[rk_take_uint(script, 1) % table->strip_count];
}

// Most of a snapshot is names, and few changes to its bytes get past the decoder. So values are changed where they lie.
static void change_value(rk_reader *script, rk_state *state) {
    const size_t choice = rk_take_uint(script, 2);
    const bool is_bank = choice % 2 == 0;
    rk_strip *strip = is_bank ? &state->banks.items[choice / 2 % state->banks.count]->strip
                              : choose_column(script, state, choice / 2);
    if (strip->count > 0 && is_bank && rk_take_uint(script, 1) == UINT8_MAX) {
        rk_strip_pop(strip);
    } else if (strip->count > 0) {
        uint8_t *row = rk_strip_write(strip, (uint32_t)rk_take_uint(script, 1) % strip->count);
        change_bytes(script, row, strip->row_size, 4);
    }
}

static rk_text forge(const forger *self, rk_reader script) {
    const uint64_t plan = rk_take_uint(&script, 1);
    rk_snapshot_header header;
    rk_state *state = rk_snapshot_read(self->sim->world->state, self->snapshot, NULL, &header, &(rk_report){0});
    RK_ASSERT(state != NULL);
    for (uint64_t left = plan % MOST_CHANGES; left > 0 && script.left > 0; left--) {
        change_value(&script, state);
    }
    rk_text bytes = {0};
    rk_snapshot_write(state, header, &bytes);
    rk_state_destroy(state);
    bytes.count -= CHECKSUM_SIZE;
    for (uint64_t left = plan % 4 == 0 ? 1 + plan / 64 : 0; left > 0 && script.left > 0; left--) {
        change_bytes(&script, (uint8_t *)bytes.items, bytes.count, 1);
    }
    rk_put_uint(&bytes, rk_hash_bytes(bytes.items, bytes.count), CHECKSUM_SIZE);
    return bytes;
}

bool forger_try(forger *self, const uint8_t *script, size_t size) {
    rk_sim *sim = self->sim;
    rk_text bytes = forge(self, (rk_reader){script, size});
    const bool is_loaded = rk_sim_load(sim, (const uint8_t *)bytes.items, bytes.count, NULL, &(rk_report){0});
    rk_array_free(&bytes);
    if (is_loaded) {
        rk_sim_leave(sim, sim->now + 2, 0, NULL);
        rk_sim_join(sim, sim->now + 3, 2, NULL, 0, NULL);
        for (int i = 0; i < TICKS_AFTER; i++) {
            rk_sim_tick(sim);
        }
        rk_sim_hash(sim);
        RK_ASSERT(rk_sim_rollback(sim, sim->now - 1, NULL));
    }
    return is_loaded;
}
