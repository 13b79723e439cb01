#include "sim/steppers.h"

#include "sim/sim.h"

/// "physics" for rk_physics_module.
static const char *short_name(rk_arena *arena, const char *module) {
    const char *name = rk_starts_with(module, "rk_") ? module + strlen("rk_") : module;
    const size_t ending = rk_ends_with_ignoring_case(name, "_module") ? strlen("_module") : 0;
    return rk_arena_format(arena, "%.*s", (int)(strlen(name) - ending), name);
}

void rk_steppers_start(rk_sim *sim) {
    rk_steppers *steppers = &sim->steppers;
    for (const rk_module *const *module = sim->desc.modules; *module != NULL; module++) {
        if ((*module)->stepper == NULL) {
            continue;
        }
        size_t at = steppers->count;
        while (at > 0 && strcmp((*module)->name, steppers->items[at - 1].module->name) < 0) {
            at--;
        }
        void *self = (*module)->stepper->create(sim);
        rk_array_insert(steppers, at, (rk_running_stepper){*module, self, short_name(&sim->arena, (*module)->name)});
    }
}

void rk_steppers_free(rk_steppers *steppers) {
    for (size_t i = 0; i < steppers->count; i++) {
        steppers->items[i].module->stepper->destroy(steppers->items[i].self);
    }
    rk_array_free(steppers);
}

void *rk_steppers_find(const rk_steppers *steppers, const rk_stepper *stepper) {
    for (size_t i = 0; i < steppers->count; i++) {
        if (steppers->items[i].module->stepper == stepper) {
            return steppers->items[i].self;
        }
    }
    return NULL;
}

static void call_if_given(void (*step)(void *self), void *self) {
    if (step != NULL) {
        step(self);
    }
}

void rk_steppers_rebuild(const rk_steppers *steppers) {
    for (size_t i = 0; i < steppers->count; i++) {
        call_if_given(steppers->items[i].module->stepper->rebuild, steppers->items[i].self);
    }
}

void rk_steppers_after_rollback(const rk_steppers *steppers) {
    for (size_t i = 0; i < steppers->count; i++) {
        call_if_given(steppers->items[i].module->stepper->after_rollback, steppers->items[i].self);
    }
}

static void take_step(rk_sim *sim, const rk_running_stepper *stepper, void (*step)(void *self)) {
    if (step != NULL) {
        rk_sim_begin_step(sim, stepper->name);
        step(stepper->self);
    }
}

void rk_steppers_before_systems(rk_sim *sim) {
    const rk_steppers *steppers = &sim->steppers;
    for (size_t i = 0; i < steppers->count; i++) {
        take_step(sim, &steppers->items[i], steppers->items[i].module->stepper->before_systems);
    }
}

void rk_steppers_after_systems(rk_sim *sim) {
    const rk_steppers *steppers = &sim->steppers;
    for (size_t i = 0; i < steppers->count; i++) {
        take_step(sim, &steppers->items[i], steppers->items[i].module->stepper->after_systems);
    }
}

void rk_steppers_after_hooks(rk_sim *sim) {
    const rk_steppers *steppers = &sim->steppers;
    for (size_t i = 0; i < steppers->count; i++) {
        take_step(sim, &steppers->items[i], steppers->items[i].module->stepper->after_hooks);
    }
}
