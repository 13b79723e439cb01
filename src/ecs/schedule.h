#pragma once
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
    void *user;
} rk_schedule_desc;

/// `world` must outlive the schedule.
rk_schedule *rk_schedule_create(rk_world *world, const rk_schedule_desc *desc, rk_error *err);
void rk_schedule_destroy(rk_schedule *schedule);

/// Runs the systems that are due in `tick`, whose `dt` is that of a single tick.
void rk_schedule_run(rk_schedule *schedule, const rk_tick *tick, uint64_t seed);
