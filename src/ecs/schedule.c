#include "ecs/schedule.h"

#include "base/check.h"
#include "base/hash.h"
#include "base/jobs.h"
#include "base/os/clock.h"
#include "base/os/cpu.h"
#include "ecs/failures.h"
#include "ecs/order.h"
#include "ecs/task.h"

enum {
    /// Below this much work, handing it out and waiting for it costs more than it saves.
    WORTH_WORKERS_NS = 30000,
    /// A prime, so that timing meets every phase of the systems that skip ticks.
    RUNS_BETWEEN_TIMINGS = 17,
    /// Room from the start, since which thread meets a burst of commands first is a matter of luck.
    FIRST_OUTBOX_SIZE = 64 * 1024,
};

struct rk_schedule {
    rk_world *world;
    rk_plan plan;
    rk_jobs *jobs;
    rk_worker *workers;
    rk_schedule_desc desc;
    rk_task_list tasks;
    rk_playback playback;
    rk_strip *failures; ///< For the tick that is running.
    bool has_failures;
    rk_system_timer *timer;
    void *timer_user;
    bool is_traced;
    rk_system_tracer tracer;
    uint64_t timed_ns, timed_work; ///< Of the tasks that the calling thread ran.
};

static void equip_worker(rk_schedule *schedule, rk_worker *worker) {
    const rk_plan *plan = &schedule->plan;
    const size_t chunk_rows = (size_t)1 << schedule->world->local.table_desc.chunk_shift;
    // The spare items keep two threads' lists off one cache line.
    *worker = (rk_worker){.columns = RK_NEW(void *, plan->most_columns + 8),
                          .shares = RK_NEW(void *, plan->most_reductions),
                          .system_ns = RK_NEW(uint64_t, plan->system_count + 8)};
    for (uint32_t i = 0; i < plan->most_reductions; i++) {
        worker->shares[i] = RK_NEW(uint64_t, chunk_rows);
    }
    rk_parts_equip(&worker->parts, plan, chunk_rows);
    rk_array_reserve(&worker->outbox.bytes, (size_t)FIRST_OUTBOX_SIZE);
}

rk_schedule *rk_schedule_create(rk_world *world, const rk_schedule_desc *desc, rk_error *err) {
    rk_schedule *schedule = RK_NEW(rk_schedule, 1);
    if (!rk_plan_build(&schedule->plan, world, desc->modules, !desc->no_simd && rk_cpu_has_avx2(), err)) {
        free(schedule);
        return NULL;
    }
    schedule->world = world;
    schedule->desc = *desc;
    schedule->jobs = rk_jobs_create(desc->thread_count);
    schedule->workers = rk_alloc_aligned(_Alignof(rk_worker), desc->thread_count * sizeof(rk_worker));
    for (uint32_t i = 0; i < desc->thread_count; i++) {
        equip_worker(schedule, &schedule->workers[i]);
    }
    return schedule;
}

void rk_schedule_destroy(rk_schedule *schedule) {
    if (schedule == NULL) {
        return;
    }
    rk_jobs_destroy(schedule->jobs);
    for (rk_worker *worker = schedule->workers; worker < schedule->workers + schedule->desc.thread_count; worker++) {
        for (uint32_t i = 0; i < schedule->plan.most_reductions; i++) {
            free(worker->shares[i]);
        }
        free(worker->shares);
        free(worker->system_ns);
        free(worker->columns);
        rk_parts_free(&worker->parts);
        rk_outbox_free(&worker->outbox);
    }
    rk_free_aligned(schedule->workers);
    rk_array_free(&schedule->tasks);
    rk_playback_free(&schedule->playback);
    rk_plan_free(&schedule->plan);
    free(schedule);
}

void rk_schedule_time(rk_schedule *schedule, rk_system_timer *timer, void *user) {
    schedule->timer = timer;
    schedule->timer_user = user;
    for (uint32_t i = 0; i < schedule->desc.thread_count; i++) {
        schedule->workers[i].is_timing = false;
    }
}

void rk_schedule_trace(rk_schedule *schedule, const rk_system_tracer *tracer) {
    if (schedule->is_traced != (tracer != NULL)) {
        rk_plan_cut(&schedule->plan, tracer == NULL);
    }
    schedule->is_traced = tracer != NULL;
    schedule->tracer = tracer != NULL ? *tracer : (rk_system_tracer){0};
    schedule->workers[0].parts.before_entity = schedule->tracer.before_entity;
    schedule->workers[0].parts.user = schedule->desc.user;
}

static const rk_failures *failures_of(const rk_schedule *schedule) {
    return (const rk_failures *)rk_strip_read(schedule->failures, 0);
}

static uint32_t streak_of(const rk_schedule *schedule, const rk_planned_system *planned) {
    return schedule->has_failures ? rk_failures_streak(failures_of(schedule), planned->name_hash) : 0;
}

// Only once a system turns out to have entities, so that an idle one costs nothing.
static void ready_system(rk_planned_system *planned, rk_world *world, const rk_tick *tick, uint64_t tick_key) {
    const rk_system *system = planned->system;
    planned->is_ready = true;
    planned->tick = *tick;
    planned->tick.span = (uint32_t)system->every;
    planned->tick.dt = tick->dt * (float)system->every;
    planned->rng_key = rk_hash_combine(tick_key, planned->name_hash);
    for (uint32_t i = 0; i < system->shared_count; i++) {
        rk_bank *resource = world->state->resources[planned->shared_index[i]];
        if (resource == NULL) {
            planned->shared[i] = (void *)world->views[planned->shared_index[i]];
        } else if (system->shared[i].writes) {
            planned->shared[i] = rk_strip_write(&resource->strip, 0);
        } else {
            planned->shared[i] = (void *)rk_strip_read(&resource->strip, 0);
        }
    }
}

static rk_gait gait_of(const rk_step *step, const rk_world *world) {
    const rk_planned_system *planned = step->planned;
    // A census that left out the frozen would have a wave end, or a boss die, in every hit-stop.
    if (!planned->is_due ||
        (!(step->pace > 0) && (planned->system->reduction_count == 0 || !(rk_pace_of_world(world) > 0)))) {
        return RK_GAIT_NONE;
    }
    return step->pace == 1 && step->own_paces == NULL && !planned->is_staggered ? RK_GAIT_WHOLE : RK_GAIT_PARTS;
}

/// Does all that workers must not: taking pages from the pool. Returns how many steps are due.
static uint32_t ready_visit(const rk_visit *visit, rk_world *world, const rk_tick *tick, uint64_t tick_key) {
    uint32_t due_count = 0;
    const float pace = rk_pace_of_table(world, visit->table);
    for (rk_step *step = visit->steps.items; step < visit->steps.items + visit->steps.count; step++) {
        step->pace = step->planned->system->in_real_time ? 1 : pace;
        step->gait = gait_of(step, world);
        if (step->gait == RK_GAIT_NONE) {
            continue;
        }
        due_count++;
        if (!step->planned->is_ready) {
            ready_system(step->planned, world, tick, tick_key);
        }
        const rk_system *system = step->planned->system;
        for (uint32_t i = 0; i < system->column_count; i++) {
            if (system->columns[i].writes && !step->strips[i]->all_are_owned) {
                rk_strip_own_all(step->strips[i]);
            }
        }
    }
    return due_count;
}

static void add_tasks(rk_task_list *tasks, const rk_visit *visit, uint32_t due_count) {
    const rk_strip *ids = &visit->table->strips[RK_STRIP_INDEX];
    if (visit->serial == NULL) {
        for (uint32_t chunk = 0; chunk < rk_strip_leaf_count(ids); chunk++) {
            const uint64_t work = (uint64_t)rk_strip_rows_in_leaf(ids, chunk) * due_count;
            rk_array_push(tasks, (rk_task){.visits = visit, .visit_count = 1, .chunk = chunk, .work = work});
        }
        return;
    }
    if (tasks->count == 0 || tasks->items[tasks->count - 1].visits->serial != visit->serial) {
        rk_array_push(tasks, (rk_task){.visits = visit});
    }
    rk_task *task = &tasks->items[tasks->count - 1];
    task->visit_count = (uint32_t)(visit - task->visits) + 1;
    task->work += ids->count;
}

/// Returns the work in all of the tasks.
static uint64_t list_tasks(rk_schedule *schedule, const rk_stage *stage, const rk_tick *tick, uint64_t tick_key) {
    for (rk_planned_system *planned = stage->systems; planned < stage->systems + stage->system_count; planned++) {
        const int32_t every = planned->system->every;
        planned->is_due = (every == 1 || planned->is_staggered || tick->number % (uint32_t)every == 0) &&
                          streak_of(schedule, planned) < RK_FAILURES_TO_DISABLE;
        planned->is_ready = false;
    }
    uint64_t work = 0;
    schedule->tasks.count = 0;
    for (size_t i = 0; i < stage->visits.count; i++) {
        const rk_visit *visit = &stage->visits.items[i];
        const uint32_t row_count = rk_table_count(visit->table);
        const uint32_t due_count = row_count > 0 ? ready_visit(visit, schedule->world, tick, tick_key) : 0;
        if (due_count > 0) {
            add_tasks(&schedule->tasks, visit, due_count);
            work += (uint64_t)row_count * due_count;
        }
    }
    return work;
}

static void run_task(void *context, uint32_t item, uint32_t thread) {
    rk_schedule *schedule = context;
    rk_task_run(&schedule->tasks.items[item], &schedule->workers[thread]);
}

static void run_task_timed(void *context, uint32_t item, uint32_t thread) {
    rk_schedule *schedule = context;
    const uint64_t start = thread == 0 ? rk_clock_ns() : 0;
    run_task(context, item, thread);
    if (thread == 0) {
        schedule->timed_ns += rk_clock_ns() - start;
        schedule->timed_work += schedule->tasks.items[item].work;
    }
}

static void learn_cost(rk_schedule *schedule, rk_stage *stage) {
    if (schedule->timed_work > 0) {
        const double measured = (double)schedule->timed_ns / (double)schedule->timed_work;
        // It rises only by steps, so that one timing spoilt by the system's scheduler does not wake the workers.
        const bool is_a_leap = stage->ns_per_work > 0 && measured > 2 * stage->ns_per_work;
        stage->ns_per_work = is_a_leap ? 2 * stage->ns_per_work : measured;
    }
    schedule->timed_ns = 0;
    schedule->timed_work = 0;
    stage->runs_until_timed = RUNS_BETWEEN_TIMINGS;
}

/// Returns how many workers may have written to their outboxes.
static uint32_t run_tasks(rk_schedule *schedule, rk_stage *stage, uint64_t work) {
    const uint32_t task_count = (uint32_t)schedule->tasks.count;
    const bool could_share = schedule->desc.thread_count > 1 && task_count > 1 && !schedule->is_traced;
    const bool is_timed = could_share && stage->runs_until_timed-- <= 1;
    const bool is_worth_it = schedule->desc.always_parallel || stage->ns_per_work * (double)work > WORTH_WORKERS_NS;
    rk_job *job = is_timed ? run_task_timed : run_task;
    if (could_share && is_worth_it) {
        rk_jobs_run(schedule->jobs, job, schedule, task_count);
    } else {
        for (uint32_t i = 0; i < task_count; i++) {
            job(schedule, i, 0);
        }
    }
    if (is_timed) {
        learn_cost(schedule, stage);
    }
    return could_share && is_worth_it ? schedule->desc.thread_count : 1;
}

static void say(const rk_schedule *schedule, const rk_planned_system *planned, rk_message message) {
    message.tick = planned->tick.number;
    message.system = planned->system->name;
    schedule->desc.on_message(schedule->desc.user, &message);
}

static void say_at_system(const rk_schedule *schedule, const rk_planned_system *planned, rk_message_kind kind,
                          const char *text) {
    const rk_place place = rk_system_place(planned->system);
    say(schedule, planned, (rk_message){.kind = kind, .place = place, .text = text});
}

static void take_record(rk_schedule *schedule, rk_planned_system *planned, rk_record *record) {
    if (record->kind == RK_RECORD_MESSAGE) {
        const rk_message_body *body = (const rk_message_body *)(record + 1);
        const rk_place place = body->file != NULL ? (rk_place){body->file, body->line}
                                                  : (rk_place){planned->system->file, planned->system->line};
        say(schedule, planned,
            (rk_message){.kind = body->kind, .entity = record->entity, .place = place, .text = body->text});
        planned->has_failed |= body->kind == RK_MESSAGE_FAILURE;
    } else if (record->kind == RK_RECORD_REQUEST) {
        schedule->desc.on_request(schedule->desc.user, record + 1);
    } else if (record->kind == RK_RECORD_SHARE) {
        const rk_share_body *body = (const rk_share_body *)(record + 1);
        const uint32_t i = body->reduction;
        const rk_reduction *reduction = &planned->system->reductions[i];
        planned->totals[i] =
            planned->has_total[i] ? rk_reduce_pair(reduction, planned->totals[i], body->partial) : body->partial;
        planned->has_total[i] = true;
    } else {
        rk_playback_add(&schedule->playback, record);
    }
}

// A task's records are in the order of its systems, so each system takes its own from the front of every task.
static void take_records(rk_schedule *schedule, rk_planned_system *planned) {
    for (rk_task *task = schedule->tasks.items; task < schedule->tasks.items + schedule->tasks.count; task++) {
        while (task->next_record < task->end_of_records) {
            rk_record *record = rk_outbox_record_at(task->outbox, task->next_record);
            if (record->system != planned->system) {
                break;
            }
            rk_prefetch_after(record);
            task->next_record += record->size;
            take_record(schedule, planned, record);
        }
    }
}

static void land_reductions(rk_world *world, rk_planned_system *planned) {
    for (uint32_t i = 0; i < planned->system->reduction_count; i++) {
        const rk_reduction *reduction = &planned->system->reductions[i];
        const rk_layout *layout = rk_registry_find_id(&world->registry, reduction->resource->id);
        rk_reduce_into(reduction, rk_strip_write(&world->state->resources[layout->index]->strip, 0),
                       planned->totals[i]);
        planned->has_total[i] = false;
    }
}

static void resolve_ids_in_visit(rk_playback *playback, const rk_task *task, const rk_visit *visit,
                                 const rk_planned_system *planned) {
    const rk_step *step = &visit->steps.items[visit->steps.count - 1];
    const bool has_run = step->planned == planned && step->gait != RK_GAIT_NONE;
    for (uint32_t i = 0; has_run && i < planned->system->column_count; i++) {
        const rk_strip *strip = step->strips[i];
        if (!planned->system->columns[i].writes || !strip->column->has_entities) {
            continue;
        }
        for (uint32_t chunk = rk_task_first_chunk(task); chunk < rk_task_end_chunk(task, visit); chunk++) {
            rk_playback_resolve_rows(playback, strip->column, strip->leaves[chunk]->bytes,
                                     rk_strip_rows_in_leaf(strip, chunk));
        }
    }
}

// A system may have kept an id that `rk_spawn` gave it. This must come before playback moves any row.
static void resolve_stored_ids(rk_schedule *schedule, const rk_planned_system *planned) {
    for (const rk_task *task = schedule->tasks.items; task < schedule->tasks.items + schedule->tasks.count; task++) {
        for (uint32_t i = 0; task->outbox != NULL && i < task->visit_count; i++) {
            resolve_ids_in_visit(&schedule->playback, task, &task->visits[i], planned);
        }
    }
    for (uint32_t i = 0; i < planned->system->shared_count; i++) {
        if (planned->system->shared[i].writes) {
            const rk_bank *resource = schedule->world->state->resources[planned->shared_index[i]];
            rk_playback_resolve_rows(&schedule->playback, resource->strip.column, planned->shared[i], 1);
        }
    }
}

static void play_commands(rk_schedule *schedule, const rk_planned_system *planned) {
    rk_playback_reserve(&schedule->playback, schedule->world);
    if (schedule->playback.spawn_count > 0 && planned->stores_entities) {
        resolve_stored_ids(schedule, planned);
    }
    // Not before: resolving writes to the pages that the system was handed.
    if (schedule->is_traced) {
        schedule->tracer.before_commands(schedule->desc.user, planned->system);
    }
    rk_error err;
    const uint64_t origin = rk_hash_combine(planned->name_hash, planned->tick.number);
    if (!rk_playback_apply(&schedule->playback, schedule->world, origin, &err)) {
        say_at_system(schedule, planned, RK_MESSAGE_FAILED_COMMAND, err.message);
    }
    if (schedule->desc.after_commands != NULL) {
        schedule->desc.after_commands(schedule->desc.user);
    }
}

/// A staggered system meets other entities in each of its turns, so each turn has a streak of its own.
static uint64_t streak_key(const rk_planned_system *planned, uint64_t tick) {
    return planned->is_staggered ? rk_hash_combine(planned->name_hash, tick % (uint32_t)planned->system->every)
                                 : planned->name_hash;
}

static void disable_every_turn(rk_failures *failures, const rk_planned_system *planned) {
    for (int32_t turn = 0; turn < planned->system->every; turn++) {
        rk_failures_note(failures, streak_key(planned, (uint64_t)turn), false);
    }
    for (int i = 0; i < RK_FAILURES_TO_DISABLE; i++) {
        rk_failures_note(failures, planned->name_hash, true);
    }
}

static void count_failure(rk_schedule *schedule, rk_planned_system *planned) {
    if (!planned->has_failed && !schedule->has_failures) {
        return;
    }
    const uint64_t key = streak_key(planned, planned->tick.number);
    if (!planned->has_failed && rk_failures_streak(failures_of(schedule), key) == 0) {
        return;
    }
    rk_failures *failures = (rk_failures *)rk_strip_write(schedule->failures, 0);
    if (rk_failures_note(failures, key, planned->has_failed) == RK_FAILURES_TO_DISABLE) {
        if (planned->is_staggered) {
            disable_every_turn(failures, planned);
        }
        say_at_system(schedule, planned, RK_MESSAGE_DISABLED,
                      "it has failed three times running, and stays off until a scene is next loaded");
    }
    planned->has_failed = false;
}

static uint64_t time_on_all_threads(const rk_schedule *schedule, const rk_planned_system *planned) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < schedule->desc.thread_count; i++) {
        total += schedule->workers[i].system_ns[planned->position];
    }
    return total;
}

/// A system that runs alone has the whole stage's time, which spares reading the clock for each chunk.
static uint64_t start_timing(rk_schedule *schedule, const rk_stage *stage) {
    uint32_t ready_count = 0;
    for (uint32_t i = 0; i < stage->system_count; i++) {
        ready_count += stage->systems[i].is_ready;
    }
    for (uint32_t i = 0; i < schedule->desc.thread_count; i++) {
        schedule->workers[i].is_timing = ready_count > 1;
    }
    return rk_clock_ns();
}

// Shares of the stage's own time, not sums over threads: a trace viewer drops spans that stick out of their parent.
static void report_times(rk_schedule *schedule, const rk_stage *stage, uint64_t start, uint64_t finished_at) {
    const rk_planned_system *last = &stage->systems[stage->system_count - 1];
    const uint64_t commands_ns = rk_clock_ns() - finished_at;
    uint64_t total = 1;
    for (const rk_planned_system *planned = stage->systems; planned <= last; planned++) {
        total += time_on_all_threads(schedule, planned);
    }
    const double scale = (double)(finished_at - start) / (double)total;
    for (const rk_planned_system *planned = stage->systems; planned <= last; planned++) {
        const uint64_t share = schedule->workers[0].is_timing
                                   ? (uint64_t)((double)time_on_all_threads(schedule, planned) * scale)
                                   : finished_at - start;
        for (uint32_t i = 0; i < schedule->desc.thread_count; i++) {
            schedule->workers[i].system_ns[planned->position] = 0;
        }
        if (planned->is_ready) {
            schedule->timer(schedule->timer_user, planned->system, start, share + (planned == last ? commands_ns : 0));
            start += share;
        }
    }
}

static void run_stage(rk_schedule *schedule, rk_stage *stage, const rk_tick *tick, uint64_t tick_key) {
    if (schedule->is_traced) {
        schedule->tracer.before_system(schedule->desc.user, stage->systems->system);
    }
    const uint64_t work = list_tasks(schedule, stage, tick, tick_key);
    if (work == 0) {
        return;
    }
    const uint64_t start = schedule->timer != NULL ? start_timing(schedule, stage) : 0;
    const uint32_t worker_count = run_tasks(schedule, stage, work);
    const uint64_t finished_at = schedule->timer != NULL ? rk_clock_ns() : 0;
    bool has_records = false;
    for (uint32_t i = 0; i < worker_count; i++) {
        has_records |= schedule->workers[i].outbox.bytes.count > 0;
        // The bytes stay where they are until the next stage.
        schedule->workers[i].outbox.bytes.count = 0;
    }
    for (uint32_t i = 0; (has_records || schedule->has_failures) && i < stage->system_count; i++) {
        rk_planned_system *planned = &stage->systems[i];
        if (!planned->is_ready) {
            continue;
        }
        take_records(schedule, planned);
        land_reductions(schedule->world, planned);
        if (schedule->playback.records.count > 0) {
            play_commands(schedule, planned);
        }
        count_failure(schedule, planned);
    }
    if (schedule->timer != NULL) {
        report_times(schedule, stage, start, finished_at);
    }
}

void rk_schedule_run(rk_schedule *schedule, const rk_tick *tick, uint64_t seed, rk_strip *failures) {
    schedule->failures = failures;
    schedule->has_failures = failures_of(schedule)->count > 0;
    rk_world *world = schedule->world;
    RK_ASSERT(world->state->store.iterations == 0);
    const uint64_t tick_key = rk_hash_combine(rk_hash_combine(0, seed), tick->number);
    world->is_ticking = true;
    world->hierarchy.has_links = false;
    for (size_t i = 0; i < schedule->plan.stages.count; i++) {
        // Between stages too: commands may have made a table that the next system matches.
        rk_plan_refresh(&schedule->plan, world);
        run_stage(schedule, &schedule->plan.stages.items[i], tick, tick_key);
    }
    world->is_ticking = false;
}
