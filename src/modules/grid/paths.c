// A*. All of its memory is on the stack, so any thread can search at any time.
#include "modules/grid/lattice.h"
#include <string.h>

enum { NO_NODE = UINT16_MAX, FIRST_TABLE_BITS = 8, UNREACHED = INT32_MAX };

typedef struct node {
    rk_axial at;
    uint32_t spent;
    uint16_t heap_place; ///< NO_NODE unless it is waiting.
    uint8_t cost;
    uint8_t arrived_by; ///< One of the lattice's steps.
} node;

typedef struct search {
    const rk_ground *ground;
    const rk_lattice *lattice;
    rk_axial goal;
    node *nodes;
    uint16_t *table; ///< Open addressing. It grows with the nodes, so a short search clears little.
    uint64_t *heap;  ///< Of keys.
    uint32_t limit, node_count, table_bits, heap_count;
} search;

static uint32_t least_cost_left(const search *self, rk_axial at) {
    const rk_axial way = rk_axial_sub(self->goal, at);
    const int32_t diagonals =
        self->lattice->step_count == RK_MOST_STEPS ? rk_min_int(__builtin_abs(way.q), __builtin_abs(way.r)) : 0;
    return (uint32_t)(RK_STEP_COST * rk_lattice_length(self->lattice, way) +
                      (RK_DIAGONAL_COST - RK_STEP_COST) * diagonals);
}

/// The entry that holds a cell's node, or else the free one where it belongs.
static uint16_t *entry_of(const search *self, rk_axial at) {
    const uint32_t mask = (1u << self->table_bits) - 1;
    // Two irrational multiples, which spread any patch of cells evenly.
    uint32_t place = ((uint32_t)at.q * 0xc13fa9a9u + (uint32_t)at.r * 0x91e10da5u) >> (32 - self->table_bits);
    for (; self->table[place] != NO_NODE; place = (place + 1) & mask) {
        const rk_axial other = self->nodes[self->table[place]].at;
        if (other.q == at.q && other.r == at.r) {
            break;
        }
    }
    return &self->table[place];
}

static void size_table(search *self, uint32_t bits) {
    self->table_bits = bits;
    memset(self->table, 0xff, sizeof *self->table << bits);
    for (uint32_t i = 0; i < self->node_count; i++) {
        *entry_of(self, self->nodes[i].at) = (uint16_t)i;
    }
}

/// Finds or adds a cell's node. Returns NO_NODE at the limit.
static uint32_t look_at(search *self, rk_axial at) {
    uint16_t *entry = entry_of(self, at);
    if (*entry != NO_NODE || self->node_count == self->limit) {
        return *entry;
    }
    const uint32_t added = self->node_count++;
    const uint32_t cost = rk_ground_cost(self->ground, rk_cell_of(&self->ground->grid, at));
    self->nodes[added] = (node){at, UNREACHED, NO_NODE, (uint8_t)cost};
    *entry = (uint16_t)added;
    if (2 * self->node_count > 1u << self->table_bits) {
        size_table(self, self->table_bits + 1);
    }
    return added;
}

/// The cheapest whole way comes first, then the nearest to the goal, then the first that was looked at.
static uint64_t key_of(const search *self, uint32_t index) {
    const uint32_t left = least_cost_left(self, self->nodes[index].at);
    return (uint64_t)(self->nodes[index].spent + left) << 32 | (left < UINT16_MAX ? left : UINT16_MAX) << 16 | index;
}

static void put(search *self, uint32_t place, uint64_t key) {
    self->heap[place] = key;
    self->nodes[(uint16_t)key].heap_place = (uint16_t)place;
}

static void sift_up(search *self, uint32_t place, uint64_t key) {
    for (; place > 0 && key < self->heap[(place - 1) / 2]; place = (place - 1) / 2) {
        put(self, place, self->heap[(place - 1) / 2]);
    }
    put(self, place, key);
}

static uint32_t take_first(search *self) {
    const uint32_t first = (uint16_t)self->heap[0];
    const uint32_t count = --self->heap_count;
    uint32_t gap = 0;
    for (uint32_t child = 1; child < count; child = 2 * gap + 1) {
        child += self->heap[child + 1] < self->heap[child];
        put(self, gap, self->heap[child]);
        gap = child;
    }
    // The last key may already have moved up into the gap's parent.
    if (gap < count) {
        sift_up(self, gap, self->heap[count]);
    }
    self->nodes[first].heap_place = NO_NODE;
    return first;
}

static void reach(search *self, uint32_t index, uint32_t spent, uint32_t step) {
    node *reached = &self->nodes[index];
    if (spent < reached->spent) {
        reached->spent = spent;
        reached->arrived_by = (uint8_t)step;
        sift_up(self, reached->heap_place != NO_NODE ? reached->heap_place : self->heap_count++, key_of(self, index));
    }
}

/// Returns false at the limit.
static bool expand(search *self, const node *from) {
    const rk_lattice *lattice = self->lattice;
    uint32_t around[RK_MOST_STEPS] = {0};
    uint32_t open = 0;
    for (uint32_t step = 0; step < lattice->step_count; step++) {
        around[step] = look_at(self, rk_axial_add(from->at, lattice->steps[step]));
        if (around[step] == NO_NODE) {
            return false;
        }
        open |= (uint32_t)(self->nodes[around[step]].cost != RK_BLOCKED) << step;
    }
    for (uint32_t left = rk_lattice_allowed_steps(lattice, open); left != 0; left &= left - 1) {
        const uint32_t step = (uint32_t)__builtin_ctz(left);
        const uint32_t cost = rk_lattice_step_cost(lattice, step) * self->nodes[around[step]].cost;
        reach(self, around[step], from->spent + cost, step);
    }
    return true;
}

static const node *node_before(const search *self, const node *after) {
    return &self->nodes[*entry_of(self, rk_axial_sub(after->at, self->lattice->steps[after->arrived_by]))];
}

static void trace(const search *self, const node *end, rk_path *path) {
    path->cost = end->spent;
    for (const node *at = end; at != self->nodes; at = node_before(self, at)) {
        path->length++;
    }
    path->cells.count = path->length < RK_PATH_CAPACITY ? path->length : RK_PATH_CAPACITY;
    uint32_t place = path->length;
    for (const node *at = end; at != self->nodes; at = node_before(self, at)) {
        if (--place < RK_PATH_CAPACITY) {
            path->cells.items[place] = rk_cell_of(&self->ground->grid, at->at);
        }
    }
}

static void run(search *self, rk_axial start, rk_path *path) {
    size_table(self, FIRST_TABLE_BITS);
    reach(self, look_at(self, start), 0, 0);
    // Nothing is nearer to a blocked goal than the cells beside it, so the rest of the map need not be searched.
    const bool is_goal_open = rk_ground_cost(self->ground, rk_cell_of(&self->ground->grid, self->goal)) != RK_BLOCKED;
    const uint32_t near_enough = is_goal_open ? 0 : RK_STEP_COST;
    const node *nearest = self->nodes;
    uint32_t least_left = least_cost_left(self, start);
    while (self->heap_count > 0 && !path->hit_limit) {
        const node *next = &self->nodes[take_first(self)];
        const uint32_t left = least_cost_left(self, next->at);
        if (left < least_left) {
            nearest = next;
            least_left = left;
        }
        if (left <= near_enough) {
            break;
        }
        path->hit_limit = !expand(self, next);
    }
    trace(self, nearest, path);
    if (least_left == 0) {
        path->outcome = RK_PATH_REACHED;
    } else if (path->length > 0) {
        path->outcome = RK_PATH_NEAREST;
    }
}

// Two sizes, kept apart, so that only a search that asks for it needs 2 MB of stack.
#define DEFINE_RUN_WITH_ROOM(name, room)                                                                               \
    __attribute__((noinline)) static void name(search self, rk_axial start, rk_path *path) {                           \
        node nodes[room];                                                                                              \
        uint16_t table[2 * (room)];                                                                                    \
        uint64_t heap[room];                                                                                           \
        self.nodes = nodes;                                                                                            \
        self.table = table;                                                                                            \
        self.heap = heap;                                                                                              \
        run(&self, start, path);                                                                                       \
    }

DEFINE_RUN_WITH_ROOM(run_small, RK_DEFAULT_SEARCH_LIMIT)
DEFINE_RUN_WITH_ROOM(run_large, RK_MAX_SEARCH_LIMIT + 1)

rk_path rk_find_path(const rk_ground *ground, rk_map_cell from, rk_map_cell to) {
    const rk_grid *grid = &ground->grid;
    const uint32_t limit = ground->search_limit != 0 ? ground->search_limit : RK_DEFAULT_SEARCH_LIMIT;
    const search self = {ground, rk_lattice_of(grid), rk_axial_of(grid, to),
                         .limit = limit < RK_MAX_SEARCH_LIMIT ? limit : RK_MAX_SEARCH_LIMIT};
    rk_path path = {0};
    (limit <= RK_DEFAULT_SEARCH_LIMIT ? run_small : run_large)(self, rk_axial_of(grid, from), &path);
    return path;
}

rk_vec2 rk_path_follow(rk_path *path, const rk_grid *grid, rk_vec2 position, float distance) {
    for (; distance > 0 && path->passed < path->cells.count && path->passed < RK_PATH_CAPACITY; path->passed++) {
        const rk_vec2 next = rk_grid_center(grid, path->cells.items[path->passed]);
        const float gap = rk_vec2_distance(position, next);
        if (gap > distance) {
            return rk_vec2_move_toward(position, next, distance);
        }
        position = next;
        distance -= gap;
    }
    return position;
}
