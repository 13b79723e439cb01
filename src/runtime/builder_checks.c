#include "runtime/builder_checks.h"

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
