#include "runtime/builder_checks.h"

#include "base/check.h"
#include "base/hash.h"
#include "base/map.h"
#include "ecs/codes.h"
#include "ecs/order.h"
#include "runtime/options.h"
#include "runtime/services.h"

static const rk_system *find_system(const rk_builder *builder, const char *name) {
    for (size_t i = 0; i < builder->modules.count; i++) {
        const rk_system *const *systems = builder->modules.items[i]->systems;
        for (; systems != NULL && *systems != NULL; systems++) {
            if (strcmp((*systems)->name, name) == 0) {
                return *systems;
            }
        }
    }
    return NULL;
}

bool rk_builder_check_module(const rk_builder *builder, const rk_module *module, rk_error *err) {
    if (module->format != RK_MODULE_FORMAT) {
        return rk_fail(err, RK_CODE_MODULE_FORMAT, (rk_place){0},
                       "its code was generated in format %u, and this engine runs format %d; build it again",
                       module->format, RK_MODULE_FORMAT);
    }
    for (const rk_system *const *system = module->systems; system != NULL && *system != NULL; system++) {
        const rk_system *twin = find_system(builder, (*system)->name);
        if (twin != NULL) {
            return rk_fail(err, RK_CODE_SYSTEM_TWICE, rk_system_place(*system),
                           "there is already a system named %s, at %s:%u; rename one, or give it a `name`", twin->name,
                           twin->file, twin->line);
        }
    }
    return true;
}

static bool claim_name(rk_map *taken, const char *name, rk_phase phase, rk_place place, rk_error *err) {
    const uint64_t key = rk_hash_combine(rk_hash_name(name), phase);
    if (rk_map_get(taken, key, NULL)) {
        return rk_fail(err, RK_CODE_SYSTEM_TWICE, place,
                       "there is already a system named %s in that phase of the frame; rename one, or give it a `name`",
                       name);
    }
    rk_map_put(taken, key, 0);
    return true;
}

static bool check_frame_names(const rk_builder *builder, rk_error *err) {
    rk_map taken = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < builder->hooks.count; i++) {
        ok = claim_name(&taken, builder->hooks.items[i].name, builder->hooks.items[i].phase, (rk_place){0}, err);
    }
    for (size_t i = 0; i < builder->modules.count; i++) {
        const rk_frame_system *const *each = builder->modules.items[i]->frame_systems;
        for (; ok && each != NULL && *each != NULL; each++) {
            ok = claim_name(&taken, (*each)->system.name, (*each)->phase, rk_system_place(&(*each)->system), err);
        }
    }
    rk_map_free(&taken);
    return ok;
}

static bool check_services(const rk_builder *builder, rk_error *err) {
    rk_services *trial = rk_services_create(builder->services.items, builder->services.count, err);
    rk_services_destroy(trial);
    return trial != NULL;
}

static void keep_problem(void *user, const rk_error *problem) {
    *(rk_error *)user = *problem;
}

static bool check_options(const rk_builder *builder, rk_error *err) {
    const rk_options_desc declarations_alone = {.declarations = builder->options.items,
                                                .declaration_count = builder->options.count,
                                                .ignores_user_file = true,
                                                .ignores_environment = true};
    rk_options *trial = rk_options_create(&declarations_alone, &(rk_report){.receive = keep_problem, .user = err});
    rk_options_destroy(trial);
    return trial != NULL;
}

bool rk_builder_check_registrations(const rk_builder *builder, rk_error *err) {
    return check_frame_names(builder, err) && check_services(builder, err) && check_options(builder, err);
}

/// Systems are ordered within groups: each phase of the frame, the tick's systems, and each kind of its hooks.
enum { TICK_GROUP = RK_PHASE_COUNT, FIRST_HOOK_GROUP, GROUP_COUNT = FIRST_HOOK_GROUP + RK_HOOK_COUNT };

typedef struct order_trial {
    const rk_builder *builder;
    size_t plugin_count;
    rk_systems groups[GROUP_COUNT];
    rk_arena arena;
} order_trial;

static bool has_a_say(const order_trial *trial, rk_registration_kind kind, size_t position) {
    for (size_t i = trial->plugin_count; i < trial->builder->plugin_shares.count; i++) {
        const rk_plugin_share *share = &trial->builder->plugin_shares.items[i];
        if (position >= share->from.counts[kind] && position < share->to.counts[kind]) {
            return false;
        }
    }
    return true;
}

static void enter(order_trial *trial, size_t group, const rk_system *system, bool with_constraints) {
    RK_ASSERT(group < GROUP_COUNT);
    rk_system *copy = RK_ARENA_NEW(&trial->arena, rk_system, 1);
    *copy = with_constraints ? *system : (rk_system){.name = system->name, .file = system->file, .every = 1};
    rk_array_push(&trial->groups[group], copy);
}

static void enter_module(order_trial *trial, size_t position) {
    const rk_module *module = trial->builder->modules.items[position];
    const bool with_constraints = has_a_say(trial, RK_REGISTERED_MODULES, position);
    for (const rk_system *const *each = module->systems; each != NULL && *each != NULL; each++) {
        enter(trial, TICK_GROUP, *each, with_constraints);
    }
    for (const rk_frame_system *const *each = module->frame_systems; each != NULL && *each != NULL; each++) {
        enter(trial, (*each)->phase, &(*each)->system, with_constraints);
    }
    for (const rk_tick_hook *const *each = module->hooks; each != NULL && *each != NULL; each++) {
        enter(trial, FIRST_HOOK_GROUP + (size_t)(*each)->kind, &(*each)->system, with_constraints);
    }
}

static bool can_be_ordered(rk_systems *group, rk_error *err) {
    rk_array_push(group, NULL);
    rk_systems sorted = {0};
    const bool ok =
        rk_order_systems((const rk_module *const[]){&(rk_module){.systems = group->items}, NULL}, &sorted, err);
    rk_array_free(&sorted);
    return ok;
}

bool rk_builder_check_order(const rk_builder *builder, size_t plugin_count, rk_error *err) {
    order_trial trial = {.builder = builder, .plugin_count = plugin_count};
    for (size_t i = 0; i < builder->modules.count; i++) {
        enter_module(&trial, i);
    }
    for (size_t i = 0; i < builder->hooks.count; i++) {
        const rk_hook_desc *hook = &builder->hooks.items[i];
        const rk_system system = {
            .name = hook->name, .file = "", .every = 1, .before = hook->before, .after = hook->after};
        enter(&trial, hook->phase, &system, has_a_say(&trial, RK_REGISTERED_HOOKS, i));
    }
    bool ok = true;
    for (size_t group = 0; group < GROUP_COUNT; group++) {
        ok = ok && can_be_ordered(&trial.groups[group], err);
        rk_array_free(&trial.groups[group]);
    }
    rk_arena_free(&trial.arena);
    return ok;
}
