#include "textbook.h"

#include <retick/paths.h>
#include <stdlib.h>
#include <string.h>

static void push(textbook_map *map, uint64_t key) {
    uint32_t place = map->heap_count++;
    for (; place > 0 && key < map->heap[(place - 1) / 2]; place = (place - 1) / 2) {
        map->heap[place] = map->heap[(place - 1) / 2];
    }
    map->heap[place] = key;
}

static uint64_t pop(textbook_map *map) {
    const uint64_t first = map->heap[0];
    const uint64_t last = map->heap[--map->heap_count];
    uint32_t place = 0;
    for (uint32_t child = 1; child < map->heap_count; child = 2 * place + 1) {
        child += map->heap[child + 1] < map->heap[child];
        if (last <= map->heap[child]) {
            break;
        }
        map->heap[place] = map->heap[child];
        place = child;
    }
    map->heap[place] = last;
    return first;
}

uint32_t textbook_spent(const textbook_map *map, int32_t cell) {
    return map->stamps[cell] == map->stamp ? map->spent[cell] : NOT_REACHED;
}

static uint32_t estimate(int32_t cell, int32_t goal) {
    if (goal == NO_GOAL) {
        return 0;
    }
    const int32_t x = abs(cell % MAP_SIDE - goal % MAP_SIDE);
    const int32_t y = abs(cell / MAP_SIDE - goal / MAP_SIDE);
    return (uint32_t)(RK_STEP_COST * rk_max_int(x, y) + (RK_DIAGONAL_COST - RK_STEP_COST) * rk_min_int(x, y));
}

static uint64_t key_of(const textbook_map *map, int32_t cell, int32_t goal) {
    const uint32_t left = estimate(cell, goal);
    return (uint64_t)(map->spent[cell] + left) << 32 | left << 16 | (uint32_t)cell;
}

static void reach(textbook_map *map, int32_t cell, int32_t parent, uint32_t spent, int32_t goal) {
    map->stamps[cell] = map->stamp;
    map->spent[cell] = spent;
    map->parents[cell] = parent;
    push(map, key_of(map, cell, goal));
}

static void expand(textbook_map *map, int32_t cell, int32_t goal, uint32_t most_spent) {
    static const int32_t steps[8][2] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    for (size_t i = 0; i < RK_COUNT(steps); i++) {
        const int32_t across = cell + steps[i][0];
        const int32_t down = cell + steps[i][1] * MAP_SIDE;
        const int32_t next = across + down - cell;
        if (map->costs[next] == RK_BLOCKED || map->costs[across] == RK_BLOCKED || map->costs[down] == RK_BLOCKED) {
            continue;
        }
        const uint32_t length = i % 2 == 0 ? RK_STEP_COST : RK_DIAGONAL_COST;
        const uint32_t spent = map->spent[cell] + length * map->costs[goal == NO_GOAL ? cell : next];
        if (spent <= most_spent && spent < textbook_spent(map, next)) {
            reach(map, next, cell, spent, goal);
        }
    }
}

void textbook_search(textbook_map *map, int32_t start, int32_t goal, uint32_t most_spent) {
    map->stamp++;
    map->heap_count = 0;
    reach(map, start, start, 0, goal);
    while (map->heap_count > 0) {
        const uint64_t key = pop(map);
        const int32_t cell = (uint16_t)key;
        if (cell == goal) {
            return;
        }
        if (key == key_of(map, cell, goal)) {
            expand(map, cell, goal, most_spent);
        }
    }
}

static uint32_t bucket_of(int32_t x, int32_t y) {
    return ((uint32_t)x * 0xc13fa9a9u + (uint32_t)y * 0x91e10da5u) / (UINT32_MAX / HASH_BUCKETS + 1);
}

void textbook_jostle(textbook_horde *horde, float radius) {
    const float diameter = 2 * radius;
    memset(horde->heads, 0xff, sizeof horde->heads);
    for (int32_t i = 0; i < HORDE; i++) {
        const rk_vec2 at = horde->positions[i];
        int32_t *head = &horde->heads[bucket_of((int32_t)(at.x / diameter), (int32_t)(at.y / diameter))];
        horde->next[i] = *head;
        *head = i;
    }
    for (int32_t i = 0; i < HORDE; i++) {
        const rk_vec2 at = horde->positions[i];
        uint32_t count = 0;
        for (int32_t around = 0; around < 9; around++) {
            const uint32_t bucket =
                bucket_of((int32_t)(at.x / diameter) + around % 3 - 1, (int32_t)(at.y / diameter) + around / 3 - 1);
            for (int32_t other = horde->heads[bucket]; other >= 0; other = horde->next[other]) {
                const float squared = rk_vec2_length_squared(rk_vec2_sub(horde->positions[other], at));
                count += other != i && squared <= diameter * diameter;
            }
        }
        horde->counts[i] = count;
    }
}

/// What is outside counts as cell 0, which is blocked.
static int32_t cell_at(rk_vec2 position) {
    const float side = MAP_SIDE * CELL_PIXELS;
    if (!(position.x >= 0 && position.x < side && position.y >= 0 && position.y < side)) {
        return 0;
    }
    return (int32_t)(position.y / CELL_PIXELS) * MAP_SIDE + (int32_t)(position.x / CELL_PIXELS);
}

void textbook_seek(textbook_horde *horde, const textbook_map *map) {
    for (int32_t i = 0; i < HORDE; i++) {
        const int32_t cell = cell_at(horde->positions[i]);
        const int32_t column = map->parents[cell] % MAP_SIDE;
        const int32_t row = map->parents[cell] / MAP_SIDE;
        const rk_vec2 middle = {((float)column + 0.5f) * CELL_PIXELS, ((float)row + 0.5f) * CELL_PIXELS};
        const bool moves = textbook_spent(map, cell) != NOT_REACHED && map->parents[cell] != cell;
        horde->ways[i] = moves ? rk_vec2_normalize(rk_vec2_sub(middle, horde->positions[i])) : (rk_vec2){0};
    }
}

void textbook_probe(textbook_horde *horde, const textbook_map *map) {
    for (int32_t i = 0; i < HORDE; i++) {
        horde->counts[i] = map->costs[cell_at(horde->positions[i])] == RK_BLOCKED;
    }
}
