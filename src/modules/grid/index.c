#include "modules/grid/index.h"

#include "sim/hook_calls.h"
#include "sim/sim.h"

enum { COLUMN_RADIUS, COLUMN_LAYER };
enum { LEAST_CELL_SIZE = 16, FEW_LARGE = 16, SHARE_OF_LARGE = 32 };
/// Its square is still finite.
#define GREATEST_RADIUS 0x1p60f

static void copy_column(void *to, uint32_t first, const rk_strip *column) {
    for (uint32_t leaf = 0; leaf < rk_strip_leaf_count(column); leaf++) {
        const uint32_t row = leaf << column->shift;
        memcpy((uint8_t *)to + (size_t)(first + row) * column->row_size, rk_strip_read(column, row),
               (size_t)rk_strip_rows_in_leaf(column, leaf) * column->row_size);
    }
}

/// About a cell for each entity, which keeps the cost of the cells below that of the entities.
static void make_room(rk_neighbour_index *index, uint32_t count) {
    const uint32_t bits = count > 1 ? 32 - (uint32_t)__builtin_clz(count - 1) : 0;
    index->count = count;
    index->columns = 1u << (bits + 1) / 2;
    index->rows = 1u << bits / 2;
    rk_array_reserve(&index->xs, count);
    rk_array_reserve(&index->ys, count);
    rk_array_reserve(&index->radii, count);
    rk_array_reserve(&index->indices, count);
    rk_array_reserve(&index->generations, count);
    rk_array_reserve(&index->buckets, count);
    rk_array_reserve(&index->layers, count);
    rk_array_reserve(&index->entries, count);
    index->starts.count = ((size_t)1 << bits) + 4;
    rk_array_reserve(&index->starts, index->starts.count);
}

static void copy_members(rk_neighbour_index *index) {
    const rk_tables *tables = rk_placed_tables(index->sim->world, &index->members);
    uint32_t count = 0;
    for (size_t i = 0; i < tables->count; i++) {
        count += rk_table_count(tables->items[i]);
    }
    make_room(index, count);
    uint32_t first = 0;
    for (size_t i = 0; i < tables->count; i++) {
        const rk_table *table = tables->items[i];
        const rk_strip *places = rk_table_strips_of(table, index->members.transform);
        const rk_strip *members = rk_table_strips_of(table, index->members.layout);
        copy_column(index->xs.items, first, &places[RK_COLUMN_X]);
        copy_column(index->ys.items, first, &places[RK_COLUMN_Y]);
        copy_column(index->radii.items, first, &members[COLUMN_RADIUS]);
        copy_column(index->layers.items, first, &members[COLUMN_LAYER]);
        copy_column(index->indices.items, first, &table->strips[RK_STRIP_INDEX]);
        copy_column(index->generations.items, first, &table->strips[RK_STRIP_GENERATION]);
        first += rk_table_count(table);
    }
    index->made_at = index->sim->now;
}

/// The least size that leaves only a few with a greater radius. Every question looks at all of those.
static void choose_cell_size(rk_neighbour_index *index) {
    const uint32_t count = index->count;
    float *radii = index->radii.items;
    for (uint32_t i = 0; i < count; i++) {
        radii[i] = rk_min(GREATEST_RADIUS, rk_max(0, radii[i]));
    }
    uint32_t large = UINT32_MAX;
    for (uint64_t size = LEAST_CELL_SIZE; large > FEW_LARGE + count / SHARE_OF_LARGE; size *= 2) {
        // Floats that are not negative order as their bits do, and integers vectorise.
        const int32_t limit = (int32_t)rk_float_bits_((float)size);
        int32_t padding = 0;
        large = 0;
        for (uint32_t i = 0; i < count; i++) {
            const int32_t radius = (int32_t)rk_float_bits_(radii[i]);
            large += radius > limit;
            padding = rk_max_int(padding, radius & -(radius <= limit));
        }
        index->cell_size = (float)size;
        index->padding = rk_float_from_bits_((uint32_t)padding);
    }
    index->cells_per_pixel = 1 / index->cell_size;
}

static void choose_buckets(const rk_neighbour_index *index, uint32_t *restrict buckets) {
    const uint32_t column_bits = (uint32_t)__builtin_ctz(index->columns);
    const uint32_t cell_count = index->columns * index->rows;
    for (uint32_t i = 0; i < index->count; i++) {
        const float x = index->xs.items[i];
        const float y = index->ys.items[i];
        const uint32_t column = rk_index_cell(x, index->cells_per_pixel) & (index->columns - 1);
        const uint32_t cell = (rk_index_cell(y, index->cells_per_pixel) << column_bits | column) & (cell_count - 1);
        const uint32_t bucket = index->radii.items[i] > index->cell_size ? cell_count : cell;
        buckets[i] = x * 0 + y * 0 == 0 ? bucket : cell_count + 1;
    }
}

/// A counting sort, which keeps the order of iteration within each cell.
static void sort_members(rk_neighbour_index *index) {
    choose_cell_size(index);
    choose_buckets(index, index->buckets.items);
    const rk_neighbour_index copied = {.count = index->count, .xs = index->xs, .ys = index->ys, .radii = index->radii};
    const uint32_t *buckets = index->buckets.items;
    const size_t start_count = index->starts.count;
    uint32_t *starts = index->starts.items;
    rk_index_entry *entries = index->entries.items;
    // Counted two places on, each start is one place on after the sums, and in its own once its cell has been filled.
    memset(starts, 0, start_count * sizeof *starts);
    for (uint32_t i = 0; i < copied.count; i++) {
        starts[buckets[i] + 2]++;
    }
    uint32_t sum = 0;
    for (size_t i = 0; i < start_count; i++) {
        sum += starts[i];
        starts[i] = sum;
    }
    for (uint32_t i = 0; i < copied.count; i++) {
        entries[starts[buckets[i] + 1]++] =
            (rk_index_entry){{copied.xs.items[i], copied.ys.items[i]}, copied.radii.items[i], i};
    }
}

static void sort_once(rk_neighbour_index *index) {
    rk_mutex_lock(index->sorting);
    if (atomic_load_explicit(&index->stage, memory_order_relaxed) == RK_INDEX_COPIED) {
        sort_members(index);
        atomic_store_explicit(&index->stage, RK_INDEX_SORTED, memory_order_release);
    }
    rk_mutex_unlock(index->sorting);
}

void rk_index_prepare(rk_neighbour_index *index) {
    const rk_index_stage stage = atomic_load_explicit(&index->stage, memory_order_acquire);
    const bool is_of_now = index->made_at == index->sim->now;
    if (is_of_now && stage == RK_INDEX_SORTED) {
        return;
    }
    if (is_of_now && stage == RK_INDEX_COPIED) {
        sort_once(index);
        return;
    }
    // No system is running. What a frame had made must not reach a tick, which another machine runs without that frame.
    const rk_index_stage wanted = index->sim->hooks.tick != NULL ? RK_INDEX_BEFORE_SYSTEMS : RK_INDEX_BETWEEN_TICKS;
    if (!is_of_now || stage != wanted) {
        copy_members(index);
        sort_members(index);
        atomic_store_explicit(&index->stage, wanted, memory_order_relaxed);
    }
}

static bool is_the_view(const rk_type *type) {
    return type != NULL && type->id == RK_TYPE(rk_neighbours)->id;
}

static void list_systems(rk_periods *periods, const rk_module *module) {
    for (const rk_system *const *system = module->systems; system != NULL && *system != NULL; system++) {
        for (uint32_t i = 0; i < (*system)->shared_count; i++) {
            if (is_the_view((*system)->shared[i].type)) {
                rk_array_push(periods, (*system)->is_staggered ? 1 : (uint32_t)(*system)->every);
            }
        }
    }
}

static void list_hook(rk_periods *periods, const rk_bound_hook *bound) {
    const rk_tick_hook *hook = bound->hook;
    const bool keeps_time = rk_hook_is_periodic(bound) && !hook->system.is_staggered;
    for (uint32_t i = 0; i < hook->parameter_count; i++) {
        if (is_the_view(hook->parameters[i].type)) {
            rk_array_push(periods, keeps_time ? bound->every : 1);
        }
    }
}

static void *create(rk_sim *sim) {
    rk_neighbour_index *index = RK_NEW(rk_neighbour_index, 1);
    index->view.index = index;
    index->sim = sim;
    index->members = rk_placed_carriers_of(sim->world, RK_TYPE(rk_neighbour));
    index->sorting = rk_mutex_create();
    for (const rk_module *const *module = sim->desc.modules; *module != NULL; module++) {
        list_systems(&index->periods, *module);
    }
    for (size_t kind = 0; kind < RK_HOOK_COUNT; kind++) {
        for (size_t i = 0; i < sim->hooks.by_kind[kind].count; i++) {
            list_hook(&index->periods, sim->hooks.by_kind[kind].items[i]);
        }
    }
    rk_sim_lend(sim, (rk_value){RK_TYPE(rk_neighbours), &index->view}, NULL);
    return index;
}

static void destroy(void *user) {
    rk_neighbour_index *index = user;
    rk_array_free(&index->members.carriers.tables);
    rk_array_free(&index->periods);
    rk_array_free(&index->xs);
    rk_array_free(&index->ys);
    rk_array_free(&index->radii);
    rk_array_free(&index->indices);
    rk_array_free(&index->generations);
    rk_array_free(&index->buckets);
    rk_array_free(&index->layers);
    rk_array_free(&index->starts);
    rk_array_free(&index->entries);
    rk_mutex_destroy(index->sorting);
    free(index);
}

static void forget(void *user) {
    rk_neighbour_index *index = user;
    atomic_store_explicit(&index->stage, RK_INDEX_STALE, memory_order_relaxed);
}

static void before_systems(void *user) {
    rk_neighbour_index *index = user;
    for (size_t i = 0; i < index->periods.count; i++) {
        if (index->sim->now % index->periods.items[i] == 0) {
            copy_members(index);
            atomic_store_explicit(&index->stage, RK_INDEX_COPIED, memory_order_relaxed);
            return;
        }
    }
}

extern const rk_stepper rk_neighbour_stepper;
const rk_stepper rk_neighbour_stepper = {.create = create,
                                         .destroy = destroy,
                                         .rebuild = forget,
                                         .after_rollback = forget,
                                         .before_systems = before_systems};
