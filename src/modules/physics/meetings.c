#include "modules/physics/meetings.h"

#include "base/sort.h"

typedef enum phase { PHASE_ENTER, PHASE_STAY, PHASE_EXIT, PHASE_COUNT } phase;

/// Two colliders, the one with the lower id first. The terrain's is the zero id.
typedef struct meeting {
    rk_entity colliders[2], owners[2];
    bool is_trigger;
    bool is_swapped;   ///< The first is the pair's `b`.
    uint32_t sighting; ///< One more than its place, or 0.
} meeting;

typedef RK_ARRAY(meeting) meeting_list;

struct rk_meetings {
    const rk_layout *events[2][PHASE_COUNT]; ///< Contacts', then triggers'.
    bool is_heard[2];
    meeting_list before, now;
    RK_ARRAY(rk_sighting) sightings;
};

static const rk_bound_hooks *hooks_of(const rk_sim *sim, const rk_layout *event) {
    return &sim->hooks.by_message[event->index];
}

rk_meetings *rk_meetings_create(const rk_space *space) {
    const rk_type *const types[2][PHASE_COUNT] = {
        {RK_TYPE(rk_contact_enter), RK_TYPE(rk_contact_stay), RK_TYPE(rk_contact_exit)},
        {RK_TYPE(rk_trigger_enter), RK_TYPE(rk_trigger_stay), RK_TYPE(rk_trigger_exit)}};
    rk_meetings *meetings = RK_NEW(rk_meetings, 1);
    for (size_t kind = 0; kind < 2; kind++) {
        for (phase when = 0; when < PHASE_COUNT; when++) {
            meetings->events[kind][when] = rk_registry_find_id(&space->world->registry, types[kind][when]->id);
            meetings->is_heard[kind] |= hooks_of(space->sim, meetings->events[kind][when])->count > 0;
        }
    }
    return meetings;
}

void rk_meetings_destroy(rk_meetings *meetings) {
    rk_array_free(&meetings->before);
    rk_array_free(&meetings->now);
    rk_array_free(&meetings->sightings);
    free(meetings);
}

static bool has_hook(const rk_space *space, rk_entity entity, const rk_layout *event) {
    const rk_bound_hooks *hooks = hooks_of(space->sim, event);
    uint32_t row = 0;
    const rk_table *table = hooks->count > 0 ? rk_world_table_of(space->world, entity, &row) : NULL;
    for (size_t i = 0; table != NULL && i < hooks->count; i++) {
        rk_hooks_match(space->world, hooks->items[i]);
        if (hooks->items[i]->matches.items[table->id]) {
            return true;
        }
    }
    return false;
}

bool rk_meetings_are_triggers_heard(const rk_step *step) {
    return step->meetings->is_heard[true];
}

uint8_t rk_meetings_listening(const rk_step *step, const rk_piece *piece) {
    uint8_t listens = 0;
    for (size_t kind = 0; kind < 2; kind++) {
        for (phase when = 0; step->meetings->is_heard[kind] && when < PHASE_COUNT; when++) {
            const rk_layout *event = step->meetings->events[kind][when];
            if (has_hook(step->space, piece->collider, event) ||
                (piece->member != piece->body && has_hook(step->space, piece->owner, event))) {
                listens |= kind == 0 ? RK_TO_CONTACTS : RK_TO_TRIGGERS;
            }
        }
    }
    return listens;
}

static uint64_t rank_of(rk_entity entity) {
    return (uint64_t)entity.index << 32 | entity.generation;
}

static meeting meeting_of(const rk_space *space, const rk_pair *pair, uint32_t sighting) {
    const rk_piece *a = rk_piece_at(space, pair->a);
    const rk_piece *b = rk_piece_at(space, rk_pair_is_with_terrain(pair) ? 0 : pair->b);
    const bool is_swapped = rank_of(b->collider) < rank_of(a->collider);
    const rk_piece *first = is_swapped ? b : a;
    const rk_piece *second = is_swapped ? a : b;
    return (meeting){{first->collider, second->collider},
                     {first->owner, second->owner},
                     a->is_trigger || b->is_trigger,
                     is_swapped,
                     sighting};
}

static int compare(const meeting *a, const meeting *b) {
    const uint64_t of_a[] = {rank_of(a->colliders[0]), rank_of(a->colliders[1]), a->is_trigger, rank_of(a->owners[0]),
                             rank_of(a->owners[1])};
    const uint64_t of_b[] = {rank_of(b->colliders[0]), rank_of(b->colliders[1]), b->is_trigger, rank_of(b->owners[0]),
                             rank_of(b->owners[1])};
    for (size_t i = 0; i < RK_COUNT(of_a); i++) {
        if (of_a[i] != of_b[i]) {
            return of_a[i] < of_b[i] ? -1 : 1;
        }
    }
    return 0;
}

static bool is_before(const meeting *a, const meeting *b) {
    const int order = compare(a, b);
    return order != 0 ? order < 0 : a->sighting < b->sighting;
}

RK_DEFINE_SORT(sort_meetings, meeting, is_before)

void rk_meetings_begin(rk_step *step) {
    rk_meetings *meetings = step->meetings;
    meetings->before.count = 0;
    meetings->now.count = 0;
    meetings->sightings.count = 0;
    for (size_t i = 0; (meetings->is_heard[0] || meetings->is_heard[1]) && i < step->pairs.count; i++) {
        if ((step->pairs.items[i].pair.flags & RK_PAIR_REPORTED) != 0) {
            rk_array_push(&meetings->before, meeting_of(step->space, &step->pairs.items[i].pair, 0));
        }
    }
}

void rk_meetings_sight(rk_step *step, rk_sighting sighting) {
    rk_array_push(&step->meetings->sightings, sighting);
}

static float impulse_of(const rk_step *step, const rk_sighting *sighting) {
    const rk_touch_point *points = step->touches.items[sighting->touch].points;
    return sighting->touch != 0 ? points[0].whole_impulse + points[1].whole_impulse : 0;
}

static void list_meetings(rk_step *step) {
    rk_meetings *meetings = step->meetings;
    for (uint32_t i = 0; i < meetings->sightings.count; i++) {
        const rk_sighting *sighting = &meetings->sightings.items[i];
        rk_pair *pair = &step->pairs.items[sighting->pair].pair;
        if (sighting->is_certain || (pair->flags & RK_PAIR_REPORTED) != 0 || impulse_of(step, sighting) > 0) {
            pair->flags |= RK_PAIR_REPORTED;
            rk_array_push(&meetings->now, meeting_of(step->space, pair, i + 1));
        }
    }
    for (size_t i = 0; i < step->fresh_pairs.count; i++) {
        rk_array_push(&meetings->now, meeting_of(step->space, &step->fresh_pairs.items[i].pair, 0));
    }
    sort_meetings(meetings->before.items, meetings->before.count);
    sort_meetings(meetings->now.items, meetings->now.count);
}

/// What the first collider is told of a contact, from the sightings of all its pieces. The hardest gives the place.
/// Returns false if they are all at rest.
static bool describe(const rk_step *step, const meeting *run, size_t count, rk_contact_enter *contact) {
    const meeting *hardest = NULL;
    float hardest_impulse = -1;
    for (const meeting *met = run; met < run + count; met++) {
        const rk_sighting *sighting = &step->meetings->sightings.items[met->sighting - 1];
        const float impulse = impulse_of(step, sighting);
        contact->impulse += impulse;
        contact->speed = rk_max(contact->speed, sighting->speed);
        if (!sighting->is_at_rest && impulse > hardest_impulse) {
            hardest = met;
            hardest_impulse = impulse;
        }
    }
    if (hardest == NULL) {
        return false;
    }
    const rk_sighting *sighting = &step->meetings->sightings.items[hardest->sighting - 1];
    const rk_terrain_edge *edge = step->pairs.items[sighting->pair].edge;
    contact->point = sighting->point;
    contact->normal = hardest->is_swapped ? sighting->normal : rk_vec2_negate(sighting->normal);
    if (edge != NULL) {
        const rk_terrain *terrain = rk_space_terrain(step->space);
        contact->cell = terrain->cell_behind(terrain->source, edge, sighting->point);
    }
    return true;
}

static void post(const rk_space *space, rk_entity target, const rk_layout *event, const void *body) {
    rk_error err;
    if (has_hook(space, target, event) &&
        !rk_tick_events_post(space->sim, &(rk_letter){.layout = event, .target = target}, body, &err)) {
        rk_space_warn(space, space->layouts.collider, target, "%s", err.message);
    }
}

void rk_meetings_post(const rk_space *space, rk_entity collider, rk_entity owner, const rk_layout *event,
                      const void *body) {
    post(space, collider, event, body);
    if (!rk_entity_equal(owner, collider)) {
        post(space, owner, event, body);
    }
}

_Static_assert(sizeof(rk_contact_enter) == sizeof(rk_contact_stay) &&
                   offsetof(rk_contact_enter, cell) == sizeof(rk_contact_exit),
               "each event is rk_contact_enter or the start of it");

static void announce(const rk_step *step, const meeting *run, size_t count, phase when) {
    const rk_layout *event = step->meetings->events[run->is_trigger][when];
    rk_contact_enter contact = {0};
    if (hooks_of(step->space->sim, event)->count == 0 ||
        (!run->is_trigger && when != PHASE_EXIT && !describe(step, run, count, &contact))) {
        return;
    }
    for (size_t side = 0; side < 2; side++) {
        contact.other = run->owners[!side];
        contact.collider = run->colliders[side];
        contact.other_collider = run->colliders[!side];
        rk_meetings_post(step->space, run->colliders[side], run->owners[side], event, &contact);
        contact.normal = rk_vec2_negate(contact.normal);
    }
}

static size_t length_of_run(const meeting_list *list, size_t first) {
    size_t end = first + 1;
    while (end < list->count && compare(&list->items[first], &list->items[end]) == 0) {
        end++;
    }
    return end - first;
}

/// Announces each meeting of `listed` as `if_alone`, or as a stay if `others` has it too and stays are wanted.
static void announce_all(const rk_step *step, const meeting_list *listed, const meeting_list *others, phase if_alone) {
    size_t other = 0;
    for (size_t first = 0, count = 0; first < listed->count; first += count) {
        const meeting *run = &listed->items[first];
        count = length_of_run(listed, first);
        while (other < others->count && compare(&others->items[other], run) < 0) {
            other++;
        }
        if (other == others->count || compare(&others->items[other], run) != 0) {
            announce(step, run, count, if_alone);
        } else if (if_alone == PHASE_ENTER) {
            announce(step, run, count, PHASE_STAY);
        }
    }
}

void rk_meetings_announce(rk_step *step) {
    rk_meetings *meetings = step->meetings;
    list_meetings(step);
    announce_all(step, &meetings->before, &meetings->now, PHASE_EXIT);
    announce_all(step, &meetings->now, &meetings->before, PHASE_ENTER);
}
