#include "sim/trace.h"

#include "sim/sim.h"

rk_trace_step rk_trace_switch(rk_sim *sim, rk_trace_step step) {
    rk_trace *trace = &sim->trace;
    const rk_tracer *tracer = &trace->tracer;
    const rk_trace_step ended = trace->step;
    if (ended.name != NULL && tracer->after != NULL) {
        tracer->after(tracer->user, sim, &ended);
    }
    trace->step = step;
    trace->step.tick = sim->now;
    if (step.name != NULL && tracer->before != NULL) {
        tracer->before(tracer->user, sim, &trace->step);
    }
    if (step.kind == RK_TRACE_HOOK && !rk_entity_is_none(step.entity) && tracer->by_entity != NULL) {
        tracer->by_entity(tracer->user, &trace->step, step.entity);
    }
    return ended;
}

void rk_trace_resume(rk_sim *sim, rk_trace_step step) {
    step.is_resumed = true;
    rk_trace_switch(sim, step);
}

static void begin_system(void *user, const rk_system *system) {
    rk_trace_switch(user, (rk_trace_step){.kind = RK_TRACE_SYSTEM, .name = system->name, .system = system});
}

static void begin_commands(void *user, const rk_system *system) {
    rk_trace_switch(user, (rk_trace_step){.kind = RK_TRACE_COMMANDS, .name = system->name, .system = system});
}

static void announce_entity(void *user, rk_entity entity) {
    const rk_trace *trace = &((const rk_sim *)user)->trace;
    trace->tracer.by_entity(trace->tracer.user, &trace->step, entity);
}

void rk_sim_trace(rk_sim *sim, const rk_tracer *tracer) {
    sim->trace = tracer != NULL ? (rk_trace){.is_on = true, .tracer = *tracer} : (rk_trace){0};
    const rk_system_tracer of_systems = {.before_system = begin_system,
                                         .before_commands = begin_commands,
                                         .before_entity = sim->trace.tracer.by_entity != NULL ? announce_entity : NULL};
    rk_schedule_trace(sim->schedule, tracer != NULL ? &of_systems : NULL);
}

void rk_trace_step_describe(rk_text *text, const rk_trace_step *step) {
    if (step->kind == RK_TRACE_ENGINE) {
        rk_text_printf(text, "the engine (%s)", step->name);
        return;
    }
    rk_text_printf(text, "%s%s %s", step->kind == RK_TRACE_COMMANDS ? "the commands of " : "",
                   step->hook != NULL ? "hook" : "system", step->name);
    if (step->hook != NULL && step->hook->behaviour != NULL) {
        rk_text_printf(text, " of behaviour %s", step->hook->behaviour->name);
    }
}
