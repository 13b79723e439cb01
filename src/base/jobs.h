#pragma once
#include <retick/base.h>

/// Worker threads that share out the items of a loop through lock-free queues.
typedef struct rk_jobs rk_jobs;

#define RK_MAX_THREADS 256

/// `thread` is 0 for the caller of `rk_jobs_run`, and below the thread count for the workers.
typedef void rk_job(void *context, uint32_t item, uint32_t thread);

/// `thread_count` includes the caller. Workers start on the first `rk_jobs_run` that has work for them, with
/// `rk_fpu_enter` in force; if the system refuses some, the rest do the work.
rk_jobs *rk_jobs_create(uint32_t thread_count);
void rk_jobs_destroy(rk_jobs *jobs);
uint32_t rk_jobs_thread_count(const rk_jobs *jobs);

/// Runs `job` once for each item below `item_count`, in any order, and returns when all have finished. One thread
/// calls this at a time, and works too. It never allocates once the workers have started.
void rk_jobs_run(rk_jobs *jobs, rk_job *job, void *context, uint32_t item_count);
