#pragma once
#include "ecs/strip.h"
#include <retick/module.h>
#include <retick/sim.h>

/// Runs a world's systems, with the result of running them one by one in their defined order.
typedef struct rk_schedule rk_schedule;

typedef struct rk_schedule_desc {
    const rk_module *const *modules; ///< Ends with NULL.
    uint32_t thread_count;           ///< The caller's included. At least 1.
    bool no_simd;
    bool always_parallel; ///< Use the workers however little there is to do.
    rk_message_handler *on_message;
    void (*on_request)(void *user, const void *body);
    void (*after_commands)(void *user); ///< When a system's commands have been carried out. May be NULL.
    void *user;
} rk_schedule_desc;

/// `world` must outlive the schedule.
rk_schedule *rk_schedule_create(rk_world *world, const rk_schedule_desc *desc, rk_error *err);
void rk_schedule_destroy(rk_schedule *schedule);

/// Tells how long a system took in one tick. Systems that ran interleaved or side by side share out the time that they
/// took together, in spans that follow each other.
typedef void rk_system_timer(void *user, const rk_system *system, uint64_t start_ns, uint64_t duration_ns);
/// `timer` NULL turns timing off, as it is at first.
void rk_schedule_time(rk_schedule *schedule, rk_system_timer *timer, void *user);

/// Each function gets the schedule's `user`. The first two may read and hash the world, and take checkpoints.
typedef struct rk_system_tracer {
    void (*before_system)(void *user, const rk_system *system);
    void (*before_commands)(void *user, const rk_system *system);
    void (*before_entity)(void *user, rk_entity entity); ///< If given, systems meet one entity at a time.
} rk_system_tracer;

/// Has each system run by itself, on the calling thread. `tracer` is copied, and NULL ends that.
void rk_schedule_trace(rk_schedule *schedule, const rk_system_tracer *tracer);

/// Runs the systems that are due in `tick`, whose `dt` is that of a single tick. The one row of `failures` is an
/// `rk_failures`.
void rk_schedule_run(rk_schedule *schedule, const rk_tick *tick, uint64_t seed, rk_strip *failures);
