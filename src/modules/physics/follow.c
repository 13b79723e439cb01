#include "modules/physics/follow.h"

#include "base/sort.h"
#include "ecs/watch.h"
#include "modules/physics/columns.h"
#include "modules/physics/follow_row.h"
#include "modules/physics/islands.h"
#include "modules/physics/members.h"

/// A run of a table's columns that one kind of change shows in.
typedef struct watched {
    rk_strip *strips;
    uint32_t count;
    uint32_t changes; ///< Of `rk_row_changes`.
} watched;

typedef struct watch_list {
    watched runs[9];
    uint32_t count;
} watch_list;

static bool admits_table(const rk_space *space, const rk_table *table) {
    return rk_table_is_active(space->world, table) &&
           (rk_table_has_mover(space, table) || rk_table_has_enabled(table, space->layouts.collider) ||
            rk_table_has_shape_without_collider(space, table));
}

bool rk_space_admits(const rk_space *space, rk_entity entity) {
    uint32_t row = 0;
    const rk_table *table = rk_world_table_of(space->world, entity, &row);
    return table != NULL && admits_table(space, table);
}

// Bodies come first, so that a child's collider finds the body that it was spawned with.
const rk_tables *rk_space_tables(rk_space *space) {
    rk_carriers *matched = &space->tables;
    if (!rk_world_has_new_tables(space->world, &matched->tables_seen, &matched->cache_epoch)) {
        return &matched->tables;
    }
    const rk_tables *all = &space->world->state->store.in_order;
    matched->tables.count = 0;
    for (size_t i = 0; i < 2 * all->count; i++) {
        rk_table *table = all->items[i % all->count];
        if (admits_table(space, table) && rk_table_has_mover(space, table) == (i < all->count)) {
            table->departures = space->banks[RK_BANK_DEPARTURES];
            rk_array_push(&matched->tables, table);
        }
    }
    return &matched->tables;
}

static void watch(watch_list *list, const rk_table *table, const rk_layout *layout, uint32_t first, uint32_t count,
                  uint32_t changes) {
    if (rk_table_has(table, layout)) {
        list->runs[list->count++] = (watched){rk_table_strips_of(table, layout) + first, count, changes};
    }
}

static void watch_whole(watch_list *list, const rk_table *table, const rk_layout *layout) {
    watch(list, table, layout, 0, layout->column_count, RK_CHANGED_COLLIDER);
}

static void watch_components(watch_list *list, const rk_space *space, const rk_table *table) {
    list->count = 0;
    watch(list, table, space->layouts.transform, RK_COLUMN_X, RK_POSE_COLUMN_COUNT, RK_CHANGED_POSE);
    watch(list, table, space->layouts.transform, RK_COLUMN_SCALE_X, 2, RK_CHANGED_COLLIDER);
    watch(list, table, space->layouts.body, RK_COLUMN_KIND, 1, RK_CHANGED_BODY);
    watch(list, table, space->layouts.body, RK_COLUMN_FIRST_SETTING, RK_COLUMN_FIRST_PUSH - RK_COLUMN_FIRST_SETTING,
          RK_CHANGED_BODY);
    watch_whole(list, table, space->layouts.collider);
    watch_whole(list, table, space->layouts.polygon);
    watch_whole(list, table, space->layouts.chain);
    watch_whole(list, table, space->layouts.parent);
    list->runs[list->count++] = (watched){&table->strips[RK_STRIP_INDEX], 1, RK_CHANGED_ALL};
}

static void watch_pushes(watch_list *list, const rk_space *space, const rk_table *table) {
    list->count = 0;
    watch(list, table, space->layouts.body, RK_COLUMN_VELOCITY_X, RK_VELOCITY_COLUMN_COUNT, RK_CHANGED_BODY);
    watch(list, table, space->layouts.body, RK_COLUMN_FIRST_PUSH, RK_PUSH_COLUMN_COUNT, RK_CHANGED_BODY);
}

#define WHOLE_TABLE UINT32_MAX

static uint32_t changes_in(const watch_list *list, uint32_t chunk, uint64_t round) {
    uint32_t changes = 0;
    for (const watched *run = list->runs; run < list->runs + list->count; run++) {
        for (const rk_strip *strip = run->strips; strip < run->strips + run->count; strip++) {
            const rk_page *page = chunk == WHOLE_TABLE ? strip->root : strip->leaves[chunk];
            changes |= rk_page_is_seen(page, round) ? 0 : run->changes;
        }
    }
    return changes;
}

static void mark_seen(const watch_list *list, uint64_t round) {
    for (const watched *run = list->runs; run < list->runs + list->count; run++) {
        for (uint32_t i = 0; i < run->count; i++) {
            rk_strip_mark_seen(&run->strips[i], round);
        }
    }
}

typedef void row_follower(rk_space *space, rk_table *table, uint32_t row, uint32_t changes);

static void follow_table(rk_space *space, rk_table *table, const watch_list *list, uint64_t round, uint32_t forced,
                         row_follower *follow) {
    if ((forced | changes_in(list, WHOLE_TABLE, round)) == 0) {
        return;
    }
    const rk_strip *ids = &table->strips[RK_STRIP_INDEX];
    for (uint32_t chunk = 0; chunk < rk_table_chunk_count(table); chunk++) {
        const uint32_t changes = forced | changes_in(list, chunk, round);
        const uint32_t count = changes != 0 ? rk_strip_rows_in_leaf(ids, chunk) : 0;
        for (uint32_t row = 0; row < count; row++) {
            follow(space, table, (chunk << ids->shift) + row, changes);
        }
    }
    mark_seen(list, round);
}

static bool is_less(const uint32_t *a, const uint32_t *b) {
    return *a < *b;
}

RK_DEFINE_SORT(sort_numbers, uint32_t, is_less)

void rk_numbers_sort(rk_numbers *numbers) {
    sort_numbers(numbers->items, numbers->count);
}

/// Takes each once, from the lowest up, and passes over those that are gone.
static void work_off(rk_space *space, rk_numbers *members, void (*work)(rk_space *space, uint32_t member)) {
    rk_numbers_sort(members);
    for (size_t i = 0; i < members->count; i++) {
        const uint32_t member = members->items[i];
        if ((i == 0 || member != members->items[i - 1]) && !rk_entity_is_none(rk_member_at(space, member)->entity)) {
            work(space, member);
        }
    }
    members->count = 0;
}

// By number, since a snapshot does not keep the order in which they left.
static void remove_the_departed(rk_space *space) {
    rk_strip *departures = space->banks[RK_BANK_DEPARTURES];
    if (departures->count == 0) {
        return;
    }
    rk_numbers *gone = &space->departed;
    for (uint32_t row = 0; row < departures->count; row++) {
        const rk_entity entity = *RK_ROW(departures, rk_entity, row);
        if (rk_member_of(space, entity) != 0 && !rk_space_admits(space, entity)) {
            rk_array_push(gone, rk_member_of(space, entity));
        }
    }
    rk_strip_restore(departures, NULL);
    work_off(space, gone, rk_member_remove);
}

void rk_follow_components(rk_space *space, uint64_t round, bool compares_all) {
    const rk_tables *tables = rk_space_tables(space);
    remove_the_departed(space);
    watch_list list;
    for (size_t i = 0; i < tables->count; i++) {
        if (rk_table_count(tables->items[i]) > 0) {
            watch_components(&list, space, tables->items[i]);
            follow_table(space, tables->items[i], &list, round, compares_all ? RK_CHANGED_ALL : 0, rk_follow_row);
        }
    }
    work_off(space, &space->strays, rk_follow_stray);
    work_off(space, &space->unweighed, rk_member_weigh);
}

static bool any_is_set(const rk_strip *columns, uint32_t count, uint32_t row) {
    bool found = false;
    for (uint32_t i = 0; i < count; i++) {
        found |= *RK_ROW(&columns[i], float, row) != 0;
    }
    return found;
}

static void wake_if_pushed(rk_space *space, rk_table *table, uint32_t row, uint32_t changes) {
    (void)changes;
    const uint32_t member = rk_member_of(space, rk_table_entity(table, row));
    const rk_strip *columns = rk_table_strips_of(table, space->layouts.body);
    if (member != 0 && !rk_member_at(space, member)->is_awake &&
        (any_is_set(columns + RK_COLUMN_VELOCITY_X, RK_VELOCITY_COLUMN_COUNT, row) ||
         any_is_set(columns + RK_COLUMN_FIRST_PUSH, RK_PUSH_COLUMN_COUNT, row))) {
        rk_wake(space, member);
    }
}

static bool has_bodies(const rk_space *space, const rk_table *table) {
    return rk_table_count(table) > 0 && rk_table_has_enabled(table, space->layouts.body) &&
           !rk_table_has_enabled(table, space->layouts.character);
}

void rk_follow_pushes(rk_space *space) {
    const rk_tables *tables = rk_space_tables(space);
    watch_list list;
    for (size_t i = 0; i < tables->count; i++) {
        if (has_bodies(space, tables->items[i])) {
            watch_pushes(&list, space, tables->items[i]);
            follow_table(space, tables->items[i], &list, rk_space_state(space)->steps, 0, wake_if_pushed);
        }
    }
}

void rk_follow_own_writes(rk_space *space, uint64_t round) {
    const rk_tables *tables = rk_space_tables(space);
    watch_list list;
    for (size_t i = 0; i < tables->count; i++) {
        const rk_table *table = tables->items[i];
        list.count = 0;
        watch(&list, table, space->layouts.transform, RK_COLUMN_X, RK_POSE_COLUMN_COUNT, RK_CHANGED_POSE);
        mark_seen(&list, round);
        if (has_bodies(space, table)) {
            watch_pushes(&list, space, table);
            mark_seen(&list, rk_space_state(space)->steps);
        }
    }
}
