// When flow fields are refreshed, and from which goals.
#include "modules/grid/carriers.h"
#include "modules/grid/codes.h"
#include "modules/grid/field.h"
#include "sim/sim.h"
#include <stdio.h>

enum { COLUMN_FIELD, COLUMN_RANGE, COLUMN_EVERY };
/// From the corner of a stretched hexagon, the line to the next one's middle can cut a third. This stops short of it.
#define AIM_BETWEEN_HEXES 0.625f

typedef struct fields {
    rk_sim *sim;
    rk_placed_carriers goals;
    rk_field_banks banks[RK_FLOW_FIELD_COUNT];
    uint32_t in_use; ///< A bit for each field whose banks hold anything.
    rk_field_copies copies;
    rk_field_scratch scratch;
    bool has_told_of_map, has_told_of_field, has_told_of_limit;
} fields;

/// What the goals of each field ask for.
typedef struct wishes {
    uint32_t wanted; ///< A bit for each field.
    uint32_t range[RK_FLOW_FIELD_COUNT], every[RK_FLOW_FIELD_COUNT];
    uint32_t stray; ///< The number of a field that does not exist, or 0.
} wishes;

static rk_strip *bank_of(rk_state *state, uint32_t field, const char *part, const rk_type *row_type) {
    char name[sizeof "flow field 4294967295 blocks"];
    snprintf(name, sizeof name, "flow field %u %s", field, part);
    rk_bank *bank = rk_state_find_bank(state, name);
    return &(bank != NULL ? bank : rk_state_add_empty_bank(state, name, row_type, RK_BANK_GROWING))->strip;
}

/// A host lends the tiles after the sim is made, and they keep their shape from then on.
static const rk_tiles *follow_tiles(fields *self) {
    static const rk_tiles none = {0};
    const rk_world *world = self->sim->world;
    const rk_layout *layout = rk_registry_find_id(&world->registry, RK_TYPE(rk_tiles)->id);
    const rk_tiles *tiles = layout != NULL ? world->views[layout->index] : &none;
    rk_flow_fields *view = &self->copies.view;
    view->origin = tiles->origin;
    view->cell_size = tiles->cell_size;
    view->shift = tiles->shift;
    view->tip = tiles->tip;
    view->is_transposed = tiles->is_transposed;
    view->aim = tiles->shift != 0 && tiles->tip < 1 ? AIM_BETWEEN_HEXES : 1;
    return tiles;
}

static void show(fields *self, uint32_t field) {
    const rk_field_banks banks = self->banks[field];
    const uint32_t is_in_use = banks.blocks->count > 0 || banks.cells->count > 0;
    self->in_use = (self->in_use & ~(1u << field)) | is_in_use << field;
    rk_field_copy(&self->copies, field, banks);
}

static void show_all(void *user) {
    follow_tiles(user);
    for (uint32_t field = 0; field < RK_FLOW_FIELD_COUNT; field++) {
        show(user, field);
    }
}

static void rebuild(void *user) {
    fields *self = user;
    rk_state *state = self->sim->world->state;
    for (uint32_t field = 0; field < RK_FLOW_FIELD_COUNT; field++) {
        self->banks[field].blocks = bank_of(state, field, "blocks", RK_TYPE(rk_field_block_row));
        self->banks[field].cells = bank_of(state, field, "cells", RK_TYPE(rk_field_cell_row));
    }
    show_all(self);
}

static void *create(rk_sim *sim) {
    fields *self = RK_NEW(fields, 1);
    self->sim = sim;
    self->goals = rk_placed_carriers_of(sim->world, RK_TYPE(rk_goal));
    rebuild(self);
    rk_sim_lend(sim, (rk_value){RK_TYPE(rk_flow_fields), &self->copies.view}, NULL);
    return self;
}

static void destroy(void *user) {
    fields *self = user;
    rk_array_free(&self->goals.carriers.tables);
    rk_array_free(&self->copies.words);
    rk_field_scratch_free(&self->scratch);
    free(self);
}

static void add_wishes(wishes *all, const rk_strip *goals) {
    for (uint32_t row = 0; row < goals->count; row++) {
        const uint32_t field = rk_strip_get_uint32(&goals[COLUMN_FIELD], row);
        if (field >= RK_FLOW_FIELD_COUNT) {
            all->stray = field;
            continue;
        }
        const uint32_t range = rk_strip_get_uint32(&goals[COLUMN_RANGE], row);
        const uint32_t every = rk_strip_get_uint32(&goals[COLUMN_EVERY], row);
        const bool is_first = (all->wanted >> field & 1) == 0;
        all->range[field] = range > all->range[field] ? range : all->range[field];
        all->every[field] = is_first || every < all->every[field] ? every : all->every[field];
        all->wanted |= 1u << field;
    }
}

static void gather_goals(fields *self, const rk_tables *tables, uint32_t field) {
    for (size_t i = 0; i < tables->count; i++) {
        const rk_strip *goals = rk_table_strips_of(tables->items[i], self->goals.layout);
        const rk_strip *places = rk_table_strips_of(tables->items[i], self->goals.transform);
        for (uint32_t row = 0; row < goals->count; row++) {
            if (rk_strip_get_uint32(&goals[COLUMN_FIELD], row) == field) {
                const rk_vec2 position = {*(const float *)rk_strip_read(&places[RK_COLUMN_X], row),
                                          *(const float *)rk_strip_read(&places[RK_COLUMN_Y], row)};
                rk_array_push(&self->scratch.goals, position);
            }
        }
    }
}

/// Fields take turns, so that those of one period do not all fall in one tick. One that gains its first goal, or loses
/// its last, does not wait.
static bool is_due(const fields *self, const wishes *all, uint32_t field) {
    const uint32_t every = all->every[field];
    return ((all->wanted ^ self->in_use) >> field & 1) != 0 || every <= 1 || (self->sim->now + field) % every == 0;
}

static void warn_once(fields *self, bool *has_told, const rk_error *problem) {
    if (!*has_told && !self->sim->is_silent) {
        *has_told = true;
        rk_sim_say_of_step(self->sim, RK_TYPE(rk_goal), RK_MESSAGE_WARNING, problem->message);
    }
}

static void check_wishes(fields *self, const wishes *all, const rk_tiles *tiles) {
    rk_error problem;
    if (all->wanted != 0 && !(tiles->cell_size.x > 0) && !self->has_told_of_map) {
        rk_fail(&problem, RK_CODE_GOAL_WITHOUT_MAP, (rk_place){0},
                "a goal has no flow field, as the scene has no tile layer to spread one over; add an rk_tilemap");
        warn_once(self, &self->has_told_of_map, &problem);
    }
    if (all->stray != 0 && !self->has_told_of_field) {
        rk_fail(&problem, RK_CODE_GOAL_WITHOUT_FIELD, (rk_place){0},
                "a goal of flow field %u is ignored; choose a field from 0 to %d", all->stray, RK_FLOW_FIELD_COUNT - 1);
        warn_once(self, &self->has_told_of_field, &problem);
    }
}

static void check_size(fields *self, uint32_t field) {
    if (self->banks[field].blocks->count == RK_FIELD_MOST_BLOCKS && !self->has_told_of_limit) {
        rk_error problem;
        rk_fail(&problem, RK_CODE_FIELD_LIMIT, (rk_place){0},
                "flow field %u stops at its limit of %d cells; lower its goals' range, or share them among more fields",
                field, RK_FIELD_MOST_BLOCKS * RK_FIELD_BLOCK);
        warn_once(self, &self->has_told_of_limit, &problem);
    }
}

static void refresh(fields *self, const rk_tables *tables) {
    const rk_tiles *tiles = follow_tiles(self);
    wishes all = {0};
    for (size_t i = 0; i < tables->count; i++) {
        add_wishes(&all, rk_table_strips_of(tables->items[i], self->goals.layout));
    }
    check_wishes(self, &all, tiles);
    for (uint32_t left = all.wanted | self->in_use; left != 0; left &= left - 1) {
        const uint32_t field = (uint32_t)__builtin_ctz(left);
        if (!is_due(self, &all, field)) {
            continue;
        }
        self->scratch.goals.count = 0;
        gather_goals(self, tables, field);
        if (rk_field_spread(&self->scratch, &self->copies.view, tiles, all.range[field], self->banks[field])) {
            show(self, field);
            check_size(self, field);
        }
    }
}

static void before_systems(void *user) {
    fields *self = user;
    const rk_tables *tables = rk_placed_tables(self->sim->world, &self->goals);
    if (tables->count > 0 || self->in_use != 0) {
        refresh(self, tables);
    }
}

extern const rk_stepper rk_flow_field_stepper;
const rk_stepper rk_flow_field_stepper = {.create = create,
                                          .destroy = destroy,
                                          .rebuild = rebuild,
                                          .after_rollback = show_all,
                                          .before_systems = before_systems};
