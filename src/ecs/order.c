#include "ecs/order.h"

#include "base/hash.h"
#include "base/map.h"
#include "base/memory.h"
#include "base/text.h"
#include "ecs/codes.h"

typedef struct node {
    const rk_system *system;
    RK_ARRAY(size_t) predecessors;
    bool has_run;
    size_t visited_at; ///< For finding a cycle: its place on the walk, plus one.
} node;

typedef struct graph {
    node *nodes; ///< Sorted by (order, name).
    size_t count;
    rk_map node_by_name;
} graph;

static int compare_systems(const void *a, const void *b) {
    const rk_system *first = *(const rk_system *const *)a;
    const rk_system *second = *(const rk_system *const *)b;
    if (first->order != second->order) {
        return first->order < second->order ? -1 : 1;
    }
    return strcmp(first->name, second->name);
}

static bool add_node(graph *g, size_t at, const rk_system *system, rk_error *err) {
    if (system->every < 1) {
        return rk_fail(err, RK_CODE_SYSTEM_BAD_EVERY, rk_system_place(system),
                       "system %s has every = %d; use 1 for every tick, or more to skip ticks", system->name,
                       system->every);
    }
    uint64_t twin = 0;
    if (rk_map_get(&g->node_by_name, rk_hash_name(system->name), &twin)) {
        const rk_system *other = g->nodes[twin].system;
        return rk_fail(err, RK_CODE_SYSTEM_TWICE, rk_system_place(system),
                       "there is already a system named %s, at %s:%u; rename one, or give it a `name`", system->name,
                       other->file, other->line);
    }
    rk_map_put(&g->node_by_name, rk_hash_name(system->name), at);
    g->nodes[at].system = system;
    return true;
}

static bool fail_unknown(const graph *g, const rk_system *system, const char *name, rk_error *err) {
    rk_nearest nearest = {.wanted = name};
    for (size_t i = 0; i < g->count; i++) {
        rk_nearest_offer(&nearest, g->nodes[i].system->name);
    }
    if (nearest.best != NULL) {
        return rk_fail(err, RK_CODE_SYSTEM_UNKNOWN, rk_system_place(system),
                       "system %s is ordered against \"%s\", and no system has that name; did you mean \"%s\"?",
                       system->name, name, nearest.best);
    }
    return rk_fail(err, RK_CODE_SYSTEM_UNKNOWN, rk_system_place(system),
                   "system %s is ordered against \"%s\", and no system has that name; correct it or take it out",
                   system->name, name);
}

static bool add_edges(graph *g, size_t at, const char *const *names, bool these_run_first, rk_error *err) {
    for (; names != NULL && *names != NULL; names++) {
        uint64_t other = 0;
        if (!rk_map_get(&g->node_by_name, rk_hash_name(*names), &other)) {
            return fail_unknown(g, g->nodes[at].system, *names, err);
        }
        if (these_run_first) {
            rk_array_push(&g->nodes[at].predecessors, other);
        } else {
            rk_array_push(&g->nodes[other].predecessors, at);
        }
    }
    return true;
}

/// Returns NULL if the node is free to run.
static node *blocker_of(const graph *g, const node *waiting) {
    for (size_t i = 0; i < waiting->predecessors.count; i++) {
        node *predecessor = &g->nodes[waiting->predecessors.items[i]];
        if (!predecessor->has_run) {
            return predecessor;
        }
    }
    return NULL;
}

// Every system that is left waits for another, so a walk along blockers must come round.
static bool fail_cycle(const graph *g, node *stuck, rk_error *err) {
    for (size_t steps = 1; stuck->visited_at == 0; steps++) {
        stuck->visited_at = steps;
        stuck = blocker_of(g, stuck);
    }
    rk_text cycle = {0};
    rk_text_append(&cycle, stuck->system->name);
    const node *member = stuck;
    do {
        rk_text_append(&cycle, member == stuck ? " runs after " : ", which runs after ");
        member = blocker_of(g, member);
        rk_text_append(&cycle, member->system->name);
    } while (member != stuck);
    rk_fail(err, RK_CODE_SYSTEM_CYCLE, rk_system_place(stuck->system),
            "before and after form a cycle: %s; take out one of these constraints", cycle.items);
    rk_array_free(&cycle);
    return false;
}

static bool sort_graph(const graph *g, rk_systems *systems, rk_error *err) {
    size_t first_left = 0;
    for (size_t place = 0; place < g->count; place++) {
        while (g->nodes[first_left].has_run) {
            first_left++;
        }
        size_t next = first_left;
        while (next < g->count && (g->nodes[next].has_run || blocker_of(g, &g->nodes[next]) != NULL)) {
            next++;
        }
        if (next == g->count) {
            return fail_cycle(g, &g->nodes[first_left], err);
        }
        g->nodes[next].has_run = true;
        systems->items[place] = g->nodes[next].system;
    }
    return true;
}

static bool sort_systems(rk_systems *systems, rk_error *err) {
    if (systems->count == 0) {
        return true;
    }
    qsort(systems->items, systems->count, sizeof(const rk_system *), compare_systems);

    graph g = {.nodes = RK_NEW(node, systems->count), .count = systems->count};
    bool ok = true;
    for (size_t i = 0; ok && i < g.count; i++) {
        ok = add_node(&g, i, systems->items[i], err);
    }
    for (size_t i = 0; ok && i < g.count; i++) {
        const rk_system *system = g.nodes[i].system;
        ok = add_edges(&g, i, system->after, true, err) && add_edges(&g, i, system->before, false, err);
    }
    ok = ok && sort_graph(&g, systems, err);

    for (size_t i = 0; i < g.count; i++) {
        rk_array_free(&g.nodes[i].predecessors);
    }
    free(g.nodes);
    rk_map_free(&g.node_by_name);
    return ok;
}

bool rk_order_systems(const rk_module *const *modules, rk_systems *systems, rk_error *err) {
    for (; modules != NULL && *modules != NULL; modules++) {
        for (const rk_system *const *system = (*modules)->systems; system != NULL && *system != NULL; system++) {
            rk_array_push(systems, *system);
        }
    }
    return sort_systems(systems, err);
}

bool rk_order_hooks(const rk_module *const *modules, rk_hook_kind kind, rk_systems *systems, rk_error *err) {
    for (; modules != NULL && *modules != NULL; modules++) {
        for (const rk_tick_hook *const *hook = (*modules)->hooks; hook != NULL && *hook != NULL; hook++) {
            if ((*hook)->kind == kind) {
                rk_array_push(systems, &(*hook)->system);
            }
        }
    }
    return sort_systems(systems, err);
}
