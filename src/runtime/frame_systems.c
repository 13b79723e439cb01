#include "runtime/frame_systems.h"

#include "base/check.h"
#include "ecs/failures.h"
#include "ecs/order.h"
#include "ecs/world.h"
#include "runtime/codes.h"
#include "runtime/game.h"
#include <stdarg.h>
#include <stdio.h>

static const char *const phase_names[RK_PHASE_COUNT] = {
    [RK_PHASE_UPDATE] = "update",
    [RK_PHASE_PRE_UPDATE] = "pre-update",
    [RK_PHASE_LATE_UPDATE] = "late update",
    [RK_PHASE_PRE_RENDER] = "pre-render",
    [RK_PHASE_GAME_START] = "game start",
    [RK_PHASE_SCENE_START] = "scene start",
    [RK_PHASE_SCENE_STOP] = "scene stop",
    [RK_PHASE_GAME_STOP] = "game stop",
    [RK_PHASE_AUDIO] = "audio",
    [RK_PHASE_CAPTURE] = "capture",
    [RK_PHASE_PUBLISH] = "publish",
    [RK_PHASE_EFFECT] = "effects",
    [RK_PHASE_EFFECT_CONFIRMED] = "confirmed effects",
    [RK_PHASE_EFFECT_CANCELLED] = "cancelled effects",
};

static const rk_type *const *without_volatile(rk_arena *arena, const rk_type *const *types) {
    size_t count = 0;
    while (types != NULL && types[count] != NULL) {
        count++;
    }
    const rk_type **stored = RK_ARENA_NEW(arena, const rk_type *, count + 1);
    for (size_t i = 0, kept = 0; i < count; i++) {
        if (types[i]->tier != RK_TIER_VOLATILE) {
            stored[kept++] = types[i];
        }
    }
    return stored;
}

static rk_frame_job *add_job(rk_game *game, const rk_system *system, rk_phase phase, uint32_t modes) {
    RK_ASSERT(phase < RK_PHASE_COUNT && system->name != NULL);
    rk_frame_systems *systems = &game->frame_systems;
    const bool draws = phase == RK_PHASE_PRE_RENDER || phase == RK_PHASE_PUBLISH;
    const uint32_t usual_modes = draws ? RK_MODE_PLAY | RK_MODE_PREVIEW | RK_MODE_EDIT : RK_MODE_PLAY;
    rk_frame_job *job = RK_ARENA_NEW(&systems->arena, rk_frame_job, 1);
    job->system = *system;
    job->modes = modes != 0 ? modes : usual_modes;
    job->marker = rk_profiler_marker(game->profiler, rk_arena_format(&systems->arena, "frame system %s", system->name));
    rk_array_push(&systems->phases[phase], job);
    return job;
}

static void add_generated(rk_game *game, const rk_frame_system *generated) {
    rk_arena *arena = &game->frame_systems.arena;
    rk_frame_job *job = add_job(game, &generated->system, generated->phase, generated->modes);
    job->generated = generated;
    job->stored_with = without_volatile(arena, generated->system.with);
    job->stored_without = without_volatile(arena, generated->system.without);
    job->arguments = RK_ARENA_NEW(arena, void *, generated->parameter_count);
    for (uint32_t i = 0; i < generated->parameter_count; i++) {
        const rk_parameter *parameter = &generated->parameters[i];
        if (parameter->kind == RK_PARAMETER_COMPONENT) {
            job->arguments[i] = rk_arena_alloc(arena, 1, parameter->type->size);
            job->is_for_local_only |= parameter->writes && parameter->type->tier != RK_TIER_VOLATILE;
        } else if (parameter->kind == RK_PARAMETER_ENTITY) {
            job->arguments[i] = RK_ARENA_NEW(arena, rk_entity, 1);
        } else if (parameter->kind == RK_PARAMETER_FRAME) {
            job->arguments[i] = &game->frame;
        }
    }
}

static bool sort_phase(rk_frame_systems *systems, rk_phase phase, rk_error *err) {
    const size_t count = systems->phases[phase].count;
    const rk_system **listed = RK_ARENA_NEW(&systems->arena, const rk_system *, count + 1);
    for (size_t i = 0; i < count; i++) {
        listed[i] = &systems->phases[phase].items[i]->system;
    }
    rk_systems sorted = {0};
    const bool ok = rk_order_systems((const rk_module *const[]){&(rk_module){.systems = listed}, NULL}, &sorted, err);
    for (size_t i = 0; ok && i < count; i++) {
        systems->phases[phase].items[i] = (rk_frame_job *)sorted.items[i];
    }
    rk_array_free(&sorted);
    return ok;
}

bool rk_frame_systems_build(rk_game *game, rk_error *err) {
    const rk_builder *parts = game->parts;
    for (size_t i = 0; i < parts->modules.count; i++) {
        const rk_frame_system *const *generated = parts->modules.items[i]->frame_systems;
        for (; generated != NULL && *generated != NULL; generated++) {
            add_generated(game, *generated);
        }
    }
    for (size_t i = 0; i < parts->hooks.count; i++) {
        const rk_hook_desc *hook = &parts->hooks.items[i];
        const rk_system system = {.name = hook->name,
                                  .file = "",
                                  .order = hook->order,
                                  .every = 1,
                                  .before = hook->before,
                                  .after = hook->after};
        add_job(game, &system, hook->phase, hook->modes)->hook = *hook;
    }
    bool ok = true;
    for (rk_phase phase = 0; ok && phase < RK_PHASE_COUNT; phase++) {
        game->frame_systems.phase_markers[phase] = rk_profiler_marker(game->profiler, phase_names[phase]);
        ok = sort_phase(&game->frame_systems, phase, err);
    }
    return ok;
}

void rk_frame_systems_free(rk_frame_systems *systems) {
    for (size_t phase = 0; phase < RK_PHASE_COUNT; phase++) {
        rk_array_free(&systems->phases[phase]);
    }
    rk_array_free(&systems->entities);
    rk_arena_free(&systems->arena);
}

void rk_frame_systems_forgive(rk_frame_systems *systems) {
    for (size_t phase = 0; phase < RK_PHASE_COUNT; phase++) {
        for (size_t i = 0; i < systems->phases[phase].count; i++) {
            systems->phases[phase].items[i]->failure_streak = 0;
        }
    }
}

void rk_frame_systems_silence(rk_frame_systems *systems, const char *name) {
    for (size_t phase = 0; phase < RK_PHASE_COUNT; phase++) {
        for (size_t i = 0; i < systems->phases[phase].count; i++) {
            rk_frame_job *job = systems->phases[phase].items[i];
            job->is_silenced |= strcmp(job->system.name, name) == 0;
        }
    }
}

static void report_at(const rk_game *game, const rk_system *system, const rk_error *cause) {
    rk_error err;
    rk_fail(&err, cause->code, rk_system_place(system), "%s", cause->message);
    rk_builder_locate_problem(game->parts, &err);
    rk_report_add(game->report, &err);
}

static void check_services_of(const rk_game *game, const rk_frame_system *generated, rk_services *services) {
    for (uint32_t i = 0; i < generated->parameter_count; i++) {
        rk_error cause;
        const rk_parameter *parameter = &generated->parameters[i];
        if (parameter->kind == RK_PARAMETER_SERVICE && rk_services_get(services, parameter->service, &cause) == NULL) {
            report_at(game, &generated->system, &cause);
        }
    }
}

void rk_frame_systems_check_services(const rk_game *game, rk_services *services) {
    for (size_t phase = 0; phase < RK_PHASE_COUNT; phase++) {
        for (size_t i = 0; i < game->frame_systems.phases[phase].count; i++) {
            const rk_frame_job *job = game->frame_systems.phases[phase].items[i];
            if (job->generated != NULL) {
                check_services_of(game, job->generated, services);
            }
        }
    }
}

void rk_frame_fail(const rk_frame *frame, const char *format, ...) {
    rk_game *game = frame->game;
    rk_frame_job *job = game->frame_systems.running;
    char text[RK_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    RK_LOG(game->logger, RK_LOG_ERROR, "frame", "%s failed in frame %llu: %s",
           job != NULL ? job->system.name : rk_scene_name(frame->scene), (unsigned long long)frame->number, text);
    if (job != NULL) {
        job->has_failed = true;
    }
}

static bool find_shared_arguments(rk_game *game, rk_frame_job *job) {
    const rk_world *world = game->frame.world;
    bool ok = true;
    for (uint32_t i = 0; i < job->generated->parameter_count; i++) {
        const rk_parameter *parameter = &job->generated->parameters[i];
        rk_error err;
        if (parameter->kind == RK_PARAMETER_SERVICE) {
            job->arguments[i] = rk_services_get(game->frame.services, parameter->service, &err);
        } else if (parameter->kind == RK_PARAMETER_SHARED) {
            job->arguments[i] = (void *)rk_world_shared(world, parameter->type, &err);
        } else {
            continue;
        }
        if (job->arguments[i] == NULL) {
            if (!job->has_reported_argument) {
                report_at(game, &job->system, &err);
            }
            job->has_reported_argument = true;
            job->has_failed = true;
            ok = false;
        }
    }
    return ok;
}

static bool has_each(const rk_world *world, rk_entity entity, const rk_type *const *types, bool wanted) {
    for (; types != NULL && *types != NULL; types++) {
        if (rk_world_has_enabled(world, entity, *types) != wanted) {
            return false;
        }
    }
    return true;
}

static void call_on_entity(rk_world *world, const rk_frame_job *job, rk_entity entity) {
    // Checked here for the volatile types, and because an earlier call may have changed this entity.
    if (!has_each(world, entity, job->system.with, true) || !has_each(world, entity, job->system.without, false)) {
        return;
    }
    const rk_parameter *parameters = job->generated->parameters;
    for (uint32_t i = 0; i < job->generated->parameter_count; i++) {
        if (parameters[i].kind == RK_PARAMETER_COMPONENT) {
            rk_world_get(world, entity, parameters[i].type, job->arguments[i]);
        } else if (parameters[i].kind == RK_PARAMETER_ENTITY) {
            *(rk_entity *)job->arguments[i] = entity;
        }
    }
    job->generated->call(job->arguments);
    for (uint32_t i = 0; i < job->generated->parameter_count; i++) {
        // Adding also overwrites, and does so for a local entity's static and cold components too.
        if (parameters[i].writes && rk_world_has(world, entity, parameters[i].type)) {
            rk_world_add(world, entity, (rk_value){parameters[i].type, job->arguments[i]}, NULL);
        }
    }
}

// The entities are listed first, so that the function is free to spawn and despawn local ones.
static void call_on_entities(rk_game *game, const rk_frame_job *job) {
    rk_frame_systems *systems = &game->frame_systems;
    systems->entities.count = 0;
    if (!job->is_for_local_only) {
        rk_query_gather(game->frame.world, &(rk_query_desc){.with = job->stored_with, .without = job->stored_without},
                        &systems->entities);
    }
    rk_query_gather(game->frame.world,
                    &(rk_query_desc){.with = job->system.with, .without = job->system.without, .scope = RK_SCOPE_LOCAL},
                    &systems->entities);
    for (size_t i = 0; i < systems->entities.count; i++) {
        if (game->timeline.pulse != NULL) {
            game->timeline.pulse->entity = systems->entities.items[i];
        }
        call_on_entity(game->frame.world, job, systems->entities.items[i]);
    }
}

static void run_generated(rk_game *game, rk_frame_job *job) {
    rk_pulse *pulse = game->timeline.pulse;
    if (pulse != NULL) {
        pulse->frame_system = job->system.name;
        pulse->entity = (rk_entity){0};
        rk_pulse_begin(pulse, RK_PULSE_FRAME);
    }
    if (find_shared_arguments(game, job)) {
        if (job->system.with != NULL) {
            call_on_entities(game, job);
        } else {
            job->generated->call(job->arguments);
        }
    }
    for (uint32_t i = 0; i < job->generated->parameter_count; i++) {
        if (job->generated->parameters[i].kind == RK_PARAMETER_SERVICE && job->arguments[i] != NULL) {
            rk_services_release(game->frame.services, job->arguments[i]);
        }
    }
    if (pulse != NULL) {
        rk_pulse_end(pulse);
    }
}

static void run_job(rk_game *game, rk_frame_job *job) {
    if (job->is_silenced) {
        return;
    }
    const rk_marker_span span = rk_profiler_begin(game->profiler, job->marker);
    game->frame_systems.running = job;
    job->has_failed = false;
    if (job->generated != NULL) {
        run_generated(game, job);
    } else {
        job->hook.run(job->hook.user, &game->frame);
    }
    game->frame_systems.running = NULL;
    job->failure_streak = job->has_failed ? job->failure_streak + 1 : 0;
    if (job->failure_streak == RK_FAILURES_TO_DISABLE) {
        rk_error err;
        rk_fail(&err, RK_CODE_FRAME_SYSTEM_DISABLED, (rk_place){0},
                "%s has failed three times running, and stays off until a scene is next loaded; mend the cause above",
                job->system.name);
        report_at(game, &job->system, &err);
    }
    rk_profiler_end(game->profiler, span);
}

void rk_frame_systems_run(rk_game *game, rk_phase phase) {
    rk_frame_systems *systems = &game->frame_systems;
    const rk_marker_span span = rk_profiler_begin(game->profiler, systems->phase_markers[phase]);
    for (size_t i = 0; i < systems->phases[phase].count; i++) {
        rk_frame_job *job = systems->phases[phase].items[i];
        if ((job->modes & game->frame.mode) != 0 && job->failure_streak < RK_FAILURES_TO_DISABLE) {
            run_job(game, job);
        }
    }
    rk_profiler_end(game->profiler, span);
}

/// Returns false if the hook is for another type of effect.
static bool give_effect(rk_frame_job *job, rk_value value, const rk_effect *effect) {
    for (uint32_t i = 0; job->generated != NULL && i < job->generated->parameter_count; i++) {
        const rk_parameter *parameter = &job->generated->parameters[i];
        if (parameter->kind == RK_PARAMETER_MESSAGE && parameter->type->id != value.type->id) {
            return false;
        }
        if (parameter->kind == RK_PARAMETER_MESSAGE) {
            job->arguments[i] = (void *)value.data;
        } else if (parameter->kind == RK_PARAMETER_EFFECT) {
            job->arguments[i] = (void *)effect;
        }
    }
    return true;
}

void rk_frame_systems_run_on_effect(rk_game *game, rk_phase phase, rk_value value, const rk_effect *effect) {
    const rk_frame_systems *systems = &game->frame_systems;
    for (size_t i = 0; i < systems->phases[phase].count; i++) {
        rk_frame_job *job = systems->phases[phase].items[i];
        if (job->failure_streak < RK_FAILURES_TO_DISABLE && give_effect(job, value, effect)) {
            run_job(game, job);
        }
    }
}
