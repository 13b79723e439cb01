#pragma once
#include <retick/base.h>

/// Carries work to the game thread and away from it. Any thread may call these, except where one says otherwise.
typedef struct rk_tasks rk_tasks;

typedef struct rk_tasks_desc {
    uint32_t worker_count; ///< The most background threads, which start as work needs them. 0 means 4.
} rk_tasks_desc;

/// For replacing a game's own. They serve one game at a time; until then the calling thread counts as the game's. A
/// game that ends cancels all work and runs the posts that wait, and then leaves lent tasks open.
RK_API rk_tasks *rk_tasks_create(const rk_tasks_desc *desc);
/// Cancels all work and waits for it, then runs the posts and `resume`s that are left. NULL is fine.
RK_API void rk_tasks_destroy(rk_tasks *tasks);

/// Runs `run` on the game thread at the start of the next frame, in order with other posts. Returns false, and never
/// runs it, if the game is stopping. What is accepted always runs.
RK_API bool rk_tasks_post(rk_tasks *tasks, void (*run)(void *user), void *user);
/// As `rk_tasks_post`, but waits until `run` has returned, so that it can leave a result in `user`. On the game thread
/// it runs at once. Returns false, and never runs it, if the game stops first.
RK_API bool rk_tasks_invoke(rk_tasks *tasks, void (*run)(void *user), void *user);

/// Background work, as its `run` sees it.
typedef struct rk_work rk_work;

/// Names background work. A finished or zero one is harmless.
typedef struct rk_work_id {
    uint64_t id;
} rk_work_id;

typedef struct rk_work_desc {
    /// Runs on another thread, unless it is cancelled first.
    void (*run)(void *user, const rk_work *work);
    /// Then runs on the game thread, exactly once whatever happens, so it can free `user`. May be NULL.
    void (*resume)(void *user, bool cancelled);
    void *user;
    const void *owner; ///< For `rk_tasks_drop_owner`. The engine drops a scene when it ends. May be NULL.
} rk_work_desc;

/// `desc` is not kept. Once the game has stopped, `resume` runs at once on the calling thread, as cancelled.
RK_API rk_work_id rk_tasks_start(rk_tasks *tasks, const rk_work_desc *desc);
/// Asks the work to end early, without waiting. If it has not resumed yet, it resumes as cancelled.
RK_API void rk_tasks_cancel(rk_tasks *tasks, rk_work_id work);
/// Long work asks this now and then, because a scene cannot end, nor the game stop, before its work has.
RK_API bool rk_work_is_cancelled(const rk_work *work);
/// Game thread. Cancels all work of `owner`, and waits until it has resumed. Posts may run meanwhile.
RK_API void rk_tasks_drop_owner(rk_tasks *tasks, const void *owner);

RK_API bool rk_tasks_is_game_thread(const rk_tasks *tasks);
/// Off the game thread, ends the program with a message that names `function`. Passes if `tasks` is NULL.
RK_API void rk_tasks_require_game_thread(const rk_tasks *tasks, const char *function);
/// That check for the function around it, in builds without NDEBUG.
#ifdef NDEBUG
#define RK_CHECK_GAME_THREAD(tasks) ((void)sizeof(tasks))
#else
#define RK_CHECK_GAME_THREAD(tasks) rk_tasks_require_game_thread((tasks), __func__)
#endif

/// Hands the newest value of a struct from one thread to one other, such as the game's state to a UI. Neither waits.
typedef struct rk_latest rk_latest;

/// `size` is in bytes. The value starts as zeros. The caller destroys it, once neither side uses it.
RK_API rk_latest *rk_latest_create(size_t size);
RK_API void rk_latest_destroy(rk_latest *latest);
/// The writing thread. Copies `value`.
RK_API void rk_latest_publish(rk_latest *latest, const void *value);
/// The reading thread. Copies the newest value into `value`, and returns whether it was published since the last read.
RK_API bool rk_latest_read(rk_latest *latest, void *value);
