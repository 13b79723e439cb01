#include "runtime/tasks.h"

#include "base/array.h"
#include "base/check.h"
#include "base/memory.h"
#include "base/os/clock.h"
#include "base/os/thread.h"
#include <stdatomic.h>
#include <stdio.h>

#define DEFAULT_WORKERS 4

typedef enum work_stage { WORK_WAITING, WORK_RUNNING, WORK_DONE } work_stage;

struct rk_work {
    uint64_t id;
    rk_work_desc desc;
    work_stage stage;
    uint64_t thread; ///< That runs it.
    atomic_bool is_cancelled;
};

/// A thread that waits in `rk_tasks_invoke`. It lives on that thread's stack, until `answered` is posted.
typedef struct invoker {
    rk_semaphore *answered;
    uint64_t thread;
    bool has_run;
    const struct invoker *outer; ///< Whose call the game thread was already in when it began this one's.
} invoker;

/// What the game thread is to do: resume `work`, or else call `run`.
typedef struct errand {
    uint64_t number;
    void (*run)(void *user);
    void *user;
    invoker *caller;
    rk_work *work;
} errand;

struct rk_tasks {
    _Atomic uint64_t game_thread;
    atomic_bool is_attached;
    uint32_t most_workers;
    rk_semaphore *work_came, *errand_came;
    const invoker *serving; ///< The game thread's.

    rk_mutex *mutex; ///< For the rest. Never held while a callback runs.
    RK_ARRAY(errand) errands;
    size_t first_errand;
    RK_ARRAY(rk_work *) works; ///< Until each resumes, in the order of their ids.
    RK_ARRAY(rk_thread *) workers;
    uint64_t last_number;
    uint64_t last_begun; ///< Workers have looked at all work up to this id.
    size_t undone_count;
    bool game_thread_sleeps, is_closed, is_stopped;
};

rk_tasks *rk_tasks_create(const rk_tasks_desc *desc) {
    rk_tasks *tasks = RK_NEW(rk_tasks, 1);
    tasks->most_workers = desc->worker_count > 0 ? desc->worker_count : DEFAULT_WORKERS;
    tasks->work_came = rk_semaphore_create();
    tasks->errand_came = rk_semaphore_create();
    tasks->mutex = rk_mutex_create();
    rk_tasks_take_over(tasks);
    return tasks;
}

void rk_tasks_destroy(rk_tasks *tasks) {
    if (!tasks) {
        return;
    }
    rk_tasks_stop(tasks);
    rk_array_free(&tasks->errands);
    rk_array_free(&tasks->works);
    rk_array_free(&tasks->workers);
    rk_semaphore_destroy(tasks->work_came);
    rk_semaphore_destroy(tasks->errand_came);
    rk_mutex_destroy(tasks->mutex);
    free(tasks);
}

bool rk_tasks_attach(rk_tasks *tasks) {
    if (atomic_exchange(&tasks->is_attached, true)) {
        return false;
    }
    rk_tasks_take_over(tasks);
    return true;
}

void rk_tasks_detach(rk_tasks *tasks) {
    rk_mutex_lock(tasks->mutex);
    tasks->is_closed = false;
    tasks->is_stopped = false;
    rk_mutex_unlock(tasks->mutex);
    atomic_store(&tasks->is_attached, false);
}

void rk_tasks_take_over(rk_tasks *tasks) {
    atomic_store(&tasks->game_thread, rk_thread_id());
}

void rk_tasks_let_go(rk_tasks *tasks) {
    atomic_store(&tasks->game_thread, 0);
}

bool rk_tasks_is_game_thread(const rk_tasks *tasks) {
    return atomic_load(&tasks->game_thread) == rk_thread_id();
}

void rk_tasks_require_game_thread(const rk_tasks *tasks, const char *function) {
    if (tasks && !rk_tasks_is_game_thread(tasks)) {
        char thread[RK_THREAD_NAME_SIZE];
        rk_thread_name(thread);
        char reason[256];
        snprintf(reason, sizeof reason,
                 "%s belongs to the game thread, but the thread '%s' called it; use rk_tasks_post or rk_tasks_invoke",
                 function, thread);
        rk_abort(__FILE__, __LINE__, reason);
    }
}

// From here to `take_errand`, each function needs the lock.

static void add_errand(rk_tasks *tasks, errand added) {
    added.number = ++tasks->last_number;
    rk_array_push(&tasks->errands, added);
    if (tasks->game_thread_sleeps) {
        tasks->game_thread_sleeps = false;
        rk_semaphore_post(tasks->errand_came);
    }
}

/// The position of the first work whose id is at least `id`.
static size_t position_of(const rk_tasks *tasks, uint64_t id) {
    size_t low = 0;
    size_t high = tasks->works.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (tasks->works.items[middle]->id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static rk_work *find_work(const rk_tasks *tasks, uint64_t id) {
    const size_t position = position_of(tasks, id);
    return position < tasks->works.count && tasks->works.items[position]->id == id ? tasks->works.items[position]
                                                                                   : NULL;
}

static void finish_work(rk_tasks *tasks, rk_work *work) {
    work->stage = WORK_DONE;
    tasks->undone_count--;
    add_errand(tasks, (errand){.work = work});
}

static void cancel_work(rk_tasks *tasks, rk_work *work) {
    atomic_store(&work->is_cancelled, true);
    if (work->stage == WORK_WAITING) {
        finish_work(tasks, work);
    }
}

/// Lets go of the lock while the work runs.
static void do_work(rk_tasks *tasks, rk_work *work) {
    work->stage = WORK_RUNNING;
    work->thread = rk_thread_id();
    rk_mutex_unlock(tasks->mutex);
    work->desc.run(work->desc.user, work);
    rk_mutex_lock(tasks->mutex);
    finish_work(tasks, work);
}

static bool take_errand(rk_tasks *tasks, uint64_t last_number, errand *taken) {
    if (tasks->first_errand == tasks->errands.count || tasks->errands.items[tasks->first_errand].number > last_number) {
        return false;
    }
    *taken = tasks->errands.items[tasks->first_errand++];
    if (tasks->first_errand * 2 >= tasks->errands.count) {
        rk_array_remove(&tasks->errands, 0, tasks->first_errand);
        tasks->first_errand = 0;
    }
    if (taken->work) {
        const size_t position = position_of(tasks, taken->work->id);
        rk_array_remove(&tasks->works, position, 1);
    }
    return true;
}

/// Runs the next errand up to that number, letting go of the lock meanwhile. False if there is none.
static bool run_errand(rk_tasks *tasks, uint64_t last_number) {
    errand taken;
    if (!take_errand(tasks, last_number, &taken)) {
        return false;
    }
    rk_mutex_unlock(tasks->mutex);
    if (taken.work) {
        if (taken.work->desc.resume) {
            taken.work->desc.resume(taken.work->desc.user, rk_work_is_cancelled(taken.work));
        }
        free(taken.work);
    } else if (taken.caller) {
        taken.caller->outer = tasks->serving;
        tasks->serving = taken.caller;
        taken.run(taken.user);
        tasks->serving = taken.caller->outer;
        taken.caller->has_run = true;
        rk_semaphore_post(taken.caller->answered);
    } else if (taken.run) {
        taken.run(taken.user);
    }
    rk_mutex_lock(tasks->mutex);
    return true;
}

static bool send_errand(rk_tasks *tasks, errand sent) {
    rk_mutex_lock(tasks->mutex);
    const bool is_open = !tasks->is_closed;
    if (is_open) {
        add_errand(tasks, sent);
    }
    rk_mutex_unlock(tasks->mutex);
    return is_open;
}

bool rk_tasks_post(rk_tasks *tasks, void (*run)(void *user), void *user) {
    return send_errand(tasks, (errand){.run = run, .user = user});
}

bool rk_tasks_invoke(rk_tasks *tasks, void (*run)(void *user), void *user) {
    if (rk_tasks_is_game_thread(tasks)) {
        run(user);
        return true;
    }
    invoker caller = {.answered = rk_semaphore_create(), .thread = rk_thread_id()};
    if (send_errand(tasks, (errand){.run = run, .user = user, .caller = &caller})) {
        // The tasks may be gone by the time that this returns.
        rk_semaphore_wait(caller.answered);
    }
    rk_semaphore_destroy(caller.answered);
    return caller.has_run;
}

void rk_tasks_drain(rk_tasks *tasks) {
    RK_CHECK_GAME_THREAD(tasks);
    rk_mutex_lock(tasks->mutex);
    const uint64_t last_number = tasks->last_number;
    while (run_errand(tasks, last_number)) {
    }
    rk_mutex_unlock(tasks->mutex);
}

static void run_worker(void *argument) {
    rk_tasks *tasks = argument;
    rk_thread_drop_priority();
    for (bool is_closed = false; !is_closed;) {
        rk_semaphore_wait(tasks->work_came);
        rk_mutex_lock(tasks->mutex);
        for (size_t i = position_of(tasks, tasks->last_begun + 1); i < tasks->works.count; i++) {
            rk_work *work = tasks->works.items[i];
            tasks->last_begun = work->id;
            if (work->stage == WORK_WAITING) {
                do_work(tasks, work);
                break;
            }
        }
        is_closed = tasks->is_closed;
        rk_mutex_unlock(tasks->mutex);
    }
}

/// Needs the lock.
static void hand_to_worker(rk_tasks *tasks, rk_work *work) {
    if (tasks->workers.count < tasks->undone_count && tasks->workers.count < tasks->most_workers) {
        rk_thread *worker = rk_thread_start("rk-background", run_worker, tasks);
        if (worker) {
            rk_array_push(&tasks->workers, worker);
        }
    }
    if (tasks->workers.count > 0) {
        rk_semaphore_post(tasks->work_came);
    } else {
        // The system refuses threads. A late frame is better than work that never runs.
        do_work(tasks, work);
    }
}

rk_work_id rk_tasks_start(rk_tasks *tasks, const rk_work_desc *desc) {
    RK_ASSERT(desc->run);
    rk_mutex_lock(tasks->mutex);
    if (tasks->is_stopped) {
        rk_mutex_unlock(tasks->mutex);
        if (desc->resume) {
            desc->resume(desc->user, true);
        }
        return (rk_work_id){0};
    }
    const uint64_t id = ++tasks->last_number;
    rk_work *work = RK_NEW(rk_work, 1);
    work->id = id;
    work->desc = *desc;
    rk_array_push(&tasks->works, work);
    tasks->undone_count++;
    if (tasks->is_closed) {
        cancel_work(tasks, work);
    } else {
        hand_to_worker(tasks, work);
    }
    rk_mutex_unlock(tasks->mutex);
    return (rk_work_id){id};
}

void rk_tasks_cancel(rk_tasks *tasks, rk_work_id work) {
    rk_mutex_lock(tasks->mutex);
    rk_work *found = find_work(tasks, work.id);
    if (found) {
        cancel_work(tasks, found);
    }
    rk_mutex_unlock(tasks->mutex);
}

bool rk_work_is_cancelled(const rk_work *work) {
    return atomic_load(&work->is_cancelled);
}

/// Whether the game thread is inside a call from that work, which therefore cannot end while it is waited for.
static bool is_calling_in(const rk_tasks *tasks, const rk_work *work) {
    bool found = work->thread == rk_thread_id();
    for (const invoker *caller = tasks->serving; caller; caller = caller->outer) {
        found |= caller->thread == work->thread;
    }
    return found && work->stage == WORK_RUNNING;
}

/// Needs the lock, and lets go of it meanwhile.
static void wait_for(rk_tasks *tasks, uint64_t id) {
    for (rk_work *work = find_work(tasks, id); work && !is_calling_in(tasks, work); work = find_work(tasks, id)) {
        if (work->stage == WORK_WAITING) {
            do_work(tasks, work);
        } else if (!run_errand(tasks, UINT64_MAX)) {
            tasks->game_thread_sleeps = true;
            rk_mutex_unlock(tasks->mutex);
            rk_semaphore_wait(tasks->errand_came);
            rk_mutex_lock(tasks->mutex);
        }
    }
}

void rk_tasks_wait(rk_tasks *tasks, rk_work_id work) {
    RK_CHECK_GAME_THREAD(tasks);
    rk_mutex_lock(tasks->mutex);
    wait_for(tasks, work.id);
    rk_mutex_unlock(tasks->mutex);
}

// The next three need the lock.

static bool is_all_done(const rk_tasks *tasks, uint64_t except) {
    const rk_work *excepted = find_work(tasks, except);
    return tasks->undone_count == (excepted && excepted->stage != WORK_DONE ? 1 : 0);
}

static bool has_waiting_invoker(const rk_tasks *tasks) {
    for (size_t i = tasks->first_errand; i < tasks->errands.count; i++) {
        if (tasks->errands.items[i].caller) {
            return true;
        }
    }
    return false;
}

/// Puts the continuations after the posts, in the order in which their work was started.
static void sort_continuations(rk_tasks *tasks) {
    size_t kept = tasks->first_errand;
    for (size_t i = tasks->first_errand; i < tasks->errands.count; i++) {
        if (!tasks->errands.items[i].work) {
            tasks->errands.items[kept++] = tasks->errands.items[i];
        }
    }
    tasks->errands.count = kept;
    for (size_t i = 0; i < tasks->works.count; i++) {
        if (tasks->works.items[i]->stage == WORK_DONE) {
            add_errand(tasks, (errand){.work = tasks->works.items[i]});
        }
    }
}

bool rk_tasks_catch_up(rk_tasks *tasks, rk_work_id except, uint64_t *patience_ns) {
    RK_CHECK_GAME_THREAD(tasks);
    rk_mutex_lock(tasks->mutex);
    while (*patience_ns > 0 && !is_all_done(tasks, except.id)) {
        const uint64_t deadline = rk_clock_ns() + *patience_ns;
        if (has_waiting_invoker(tasks)) {
            run_errand(tasks, UINT64_MAX);
        } else {
            tasks->game_thread_sleeps = true;
            rk_mutex_unlock(tasks->mutex);
            rk_semaphore_wait_until(tasks->errand_came, deadline);
            rk_mutex_lock(tasks->mutex);
            tasks->game_thread_sleeps = false;
        }
        const uint64_t now = rk_clock_ns();
        *patience_ns = now < deadline ? deadline - now : 0;
    }
    sort_continuations(tasks);
    rk_mutex_unlock(tasks->mutex);
    return *patience_ns > 0;
}

/// Cancels the work of `owner`, and returns the id of the last that can be waited for, or 0. Needs the lock.
static uint64_t cancel_owned(rk_tasks *tasks, const void *owner) {
    uint64_t id = 0;
    for (size_t i = 0; owner && i < tasks->works.count; i++) {
        rk_work *work = tasks->works.items[i];
        if (work->desc.owner == owner) {
            cancel_work(tasks, work);
            id = is_calling_in(tasks, work) ? id : work->id;
        }
    }
    return id;
}

void rk_tasks_drop_owner(rk_tasks *tasks, const void *owner) {
    RK_CHECK_GAME_THREAD(tasks);
    rk_mutex_lock(tasks->mutex);
    for (uint64_t id = cancel_owned(tasks, owner); id != 0; id = cancel_owned(tasks, owner)) {
        wait_for(tasks, id);
    }
    rk_mutex_unlock(tasks->mutex);
}

void rk_tasks_close(rk_tasks *tasks) {
    rk_mutex_lock(tasks->mutex);
    tasks->is_closed = true;
    for (size_t i = tasks->first_errand; i < tasks->errands.count; i++) {
        errand *waiting = &tasks->errands.items[i];
        if (waiting->caller) {
            rk_semaphore_post(waiting->caller->answered);
            *waiting = (errand){.number = waiting->number};
        }
    }
    for (size_t i = 0; i < tasks->works.count; i++) {
        cancel_work(tasks, tasks->works.items[i]);
    }
    for (size_t i = 0; i < tasks->workers.count; i++) {
        rk_semaphore_post(tasks->work_came);
    }
    rk_mutex_unlock(tasks->mutex);
}

void rk_tasks_stop(rk_tasks *tasks) {
    rk_tasks_close(tasks);
    rk_tasks_take_over(tasks);
    // No worker is added once the tasks are closed.
    for (size_t i = 0; i < tasks->workers.count; i++) {
        rk_thread_join(tasks->workers.items[i]);
    }
    rk_mutex_lock(tasks->mutex);
    tasks->workers.count = 0;
    while (run_errand(tasks, UINT64_MAX)) {
    }
    tasks->is_stopped = true;
    rk_mutex_unlock(tasks->mutex);
}
