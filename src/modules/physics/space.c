#include "modules/physics/space.h"

#include "base/check.h"
#include "modules/physics/character/characters.h"
#include "modules/physics/columns.h"
#include "modules/physics/follow.h"
#include "modules/physics/islands.h"
#include "modules/physics/rebuild.h"
#include "modules/physics/settings.h"
#include "modules/physics/step.h"
#include <stdarg.h>
#include <stdio.h>

/// The times in a tick at which the members are brought up to date.
typedef enum moment { BEFORE_SYSTEMS = 1, AFTER_SYSTEMS, BEFORE_CHARACTERS, MOMENT_COUNT = BEFORE_CHARACTERS } moment;

static const struct {
    const char *name;
    const rk_type *row;
} banks[RK_SPACE_BANK_COUNT] = {
    [RK_BANK_SPACE] = {"physics", RK_TYPE(rk_space_row)},
    [RK_BANK_MEMBERS] = {"physics members", RK_TYPE(rk_member)},
    [RK_BANK_STANCES] = {"physics stances", RK_TYPE(rk_stance)},
    [RK_BANK_PIECES] = {"physics pieces", RK_TYPE(rk_piece)},
    [RK_BANK_ENVELOPES] = {"physics envelopes", RK_TYPE(rk_envelope)},
    [RK_BANK_PAIRS] = {"physics pairs", RK_TYPE(rk_pair_row)},
    [RK_BANK_RESTS] = {"physics rests", RK_TYPE(rk_rest)},
    [RK_BANK_JOINTS] = {"physics joints", RK_TYPE(rk_known_joint)},
    [RK_BANK_MEMBER_OF] = {"physics members by entity", RK_TYPE(rk_number_row)},
    [RK_BANK_DEPARTURES] = {"physics departures", RK_TYPE(rk_entity_row)},
    [RK_BANK_MEMBER_LINKS] = {"physics member links", RK_TYPE(rk_member_links)},
    [RK_BANK_NEXT_PIECE] = {"physics piece links", RK_TYPE(rk_number_row)},
    [RK_BANK_NEXT_REST] = {"physics rest links", RK_TYPE(rk_number_row)},
    [RK_BANK_NODES] = {"physics nodes", RK_TYPE(rk_tree_node)},
    [RK_BANK_LEAF_PARENTS] = {"physics leaves", RK_TYPE(rk_number_row)},
    [RK_BANK_USED_MEMBERS] = {"physics used members", RK_TYPE(rk_word_row)},
    [RK_BANK_USED_PIECES] = {"physics used pieces", RK_TYPE(rk_word_row)},
    [RK_BANK_USED_RESTS] = {"physics used rests", RK_TYPE(rk_word_row)},
    [RK_BANK_AWAKE] = {"physics awake members", RK_TYPE(rk_word_row)},
    [RK_BANK_SEEKING] = {"physics seeking pieces", RK_TYPE(rk_word_row)},
    [RK_BANK_RETIRED] = {"physics retired pieces", RK_TYPE(rk_word_row)},
    [RK_BANK_WOKEN_RESTS] = {"physics woken rests", RK_TYPE(rk_word_row)},
};

void rk_space_warn(const rk_space *space, const rk_layout *component, rk_entity entity, const char *format, ...) {
    char text[RK_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    rk_sim_say(space->sim, &(rk_system){.name = component->type->name},
               (rk_message){.kind = RK_MESSAGE_WARNING, .entity = entity, .text = text});
}

static bool moves_by_itself(const rk_world *world, rk_entity entity) {
    const rk_space *space = rk_space_of(world->sim);
    const uint32_t member = rk_member_of(space, entity);
    return member != 0 &&
           (rk_member_at(space, member)->kind == RK_BODY_DYNAMIC || rk_member_at(space, member)->is_character);
}

/// Only once there are members, so that the children in a game without physics pay nothing.
static void ask_about_children(const rk_space *space) {
    space->world->hierarchy.moves_by_itself = moves_by_itself;
}

static void wake_around_tile(rk_world *world, rk_rect area) {
    rk_space *space = rk_space_of(world->sim);
    if (rk_space_is_used(space)) {
        rk_wake_area_for_tiles(space, rk_bounds_grow(area, rk_metres(space, RK_CONTACT_MARGIN)));
    }
}

static const rk_layout *layout_of(const rk_space *space, const rk_type *type) {
    return rk_registry_find_id(&space->world->registry, type->id);
}

static void *create(rk_sim *sim) {
    rk_space *space = RK_NEW(rk_space, 1);
    space->sim = sim;
    space->world = sim->world;
    for (rk_space_bank bank = 0; bank < RK_SPACE_BANK_COUNT; bank++) {
        const rk_bank_kind kind = bank < RK_FIRST_DERIVED_BANK ? RK_BANK_GROWING : RK_BANK_DERIVED;
        space->banks[bank] =
            &rk_state_add_empty_bank(sim->world->state, banks[bank].name, banks[bank].row, kind)->strip;
    }
    space->layouts.settings = layout_of(space, RK_TYPE(rk_physics));
    space->layouts.terrain = layout_of(space, RK_TYPE(rk_terrain));
    space->layouts.transform = layout_of(space, RK_TYPE(rk_transform));
    space->layouts.parent = layout_of(space, RK_TYPE(rk_parent));
    space->layouts.body = layout_of(space, RK_TYPE(rk_body));
    space->layouts.collider = layout_of(space, RK_TYPE(rk_collider));
    space->layouts.polygon = layout_of(space, RK_TYPE(rk_polygon));
    space->layouts.chain = layout_of(space, RK_TYPE(rk_chain));
    space->layouts.character = layout_of(space, RK_TYPE(rk_character));
    RK_ASSERT(space->layouts.body->column_count == RK_BODY_COLUMN_COUNT &&
              space->layouts.body->columns[RK_COLUMN_FIRST_PUSH].offset == offsetof(rk_body, pushes_));
    space->step = rk_step_create(space);
    space->characters = rk_characters_create(space);
    space->view.space = space;
    rk_sim_lend(sim, (rk_value){RK_TYPE(rk_colliders), &space->view}, NULL);
    sim->world->after_tile_change = wake_around_tile;
    return space;
}

static void destroy(void *self) {
    rk_space *space = self;
    rk_step_destroy(space->step);
    rk_characters_destroy(space->characters);
    rk_array_free(&space->tables.tables);
    rk_array_free(&space->departed);
    rk_array_free(&space->strays);
    rk_array_free(&space->unweighed);
    rk_array_free(&space->family);
    rk_array_free(&space->convexes);
    rk_splitter_free(&space->splitter);
    free(space);
}

static void rebuild(void *self) {
    rk_space *space = self;
    for (rk_space_bank bank = 0; bank < RK_SPACE_BANK_COUNT; bank++) {
        space->banks[bank] = &rk_state_find_bank(space->world->state, banks[bank].name)->strip;
    }
    rk_space_rebuild(space);
    if (rk_space_is_used(space)) {
        ask_about_children(space);
    }
    const rk_terrain *terrain = rk_space_terrain(space);
    if (terrain->source != NULL) {
        terrain->drop_caches(terrain->source);
    }
}

/// Returns whether there is anything to do.
static bool come_into_use(rk_space *space) {
    if (rk_space_is_used(space) || !rk_tables_have_rows(rk_space_tables(space))) {
        return rk_space_is_used(space);
    }
    const rk_space_bank with_row_0[] = {RK_BANK_SPACE,  RK_BANK_MEMBERS,   RK_BANK_STANCES,
                                        RK_BANK_PIECES, RK_BANK_ENVELOPES, RK_BANK_MEMBER_LINKS};
    for (size_t i = 0; i < RK_COUNT(with_row_0); i++) {
        rk_strip_reach(space->banks[with_row_0[i]], 0);
    }
    rk_edit_stance(space, 0)->turn = (rk_vec2){1, 0};
    ask_about_children(space);
    return true;
}

static uint64_t round_of(const rk_space *space, moment when) {
    return MOMENT_COUNT * space->sim->now + when;
}

static void follow(rk_space *space, moment when) {
    rk_follow_components(space, round_of(space, when), rk_settings_apply(space));
}

static void before_systems(void *self) {
    rk_space *space = self;
    rk_settings_read(space);
    if (come_into_use(space)) {
        follow(space, BEFORE_SYSTEMS);
    }
}

static void after_systems(void *self) {
    rk_space *space = self;
    if (!come_into_use(space)) {
        return;
    }
    follow(space, AFTER_SYSTEMS);
    const float pace = rk_min(rk_pace_of_world(space->world), RK_MAX_SLOW_SCALE);
    if (space->sim->now % space->settings.every == 0 && pace >= RK_LEAST_PACE) {
        rk_step_run(space->step, (float)space->settings.every / (float)space->sim->desc.tick_rate * pace, pace);
        rk_follow_own_writes(space, round_of(space, AFTER_SYSTEMS));
    }
}

static void after_hooks(void *self) {
    rk_space *space = self;
    if (rk_characters_exist(space->characters) && come_into_use(space)) {
        follow(space, BEFORE_CHARACTERS);
        rk_characters_move(space->characters);
    }
}

const rk_stepper rk_physics_stepper = {.create = create,
                                       .destroy = destroy,
                                       .rebuild = rebuild,
                                       .before_systems = before_systems,
                                       .after_systems = after_systems,
                                       .after_hooks = after_hooks};
