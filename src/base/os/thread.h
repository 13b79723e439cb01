#pragma once
#include <retick/base.h>

typedef struct rk_thread rk_thread;
typedef void rk_thread_main(void *argument);

/// Returns NULL if the system refuses. `name`, of at most 15 bytes, shows in debuggers and profilers.
rk_thread *rk_thread_start(const char *name, rk_thread_main *run, void *argument);
/// The same for one that nobody waits for, which `name` must outlive. False if the system refuses.
bool rk_thread_start_alone(const char *name, rk_thread_main *run, void *argument);
/// Waits for the thread to end, and releases it.
void rk_thread_join(rk_thread *thread);
/// Lets another thread have this core.
void rk_thread_yield(void);
/// Tells the calling thread from every other living one. Never 0. Costs no system call.
uint64_t rk_thread_id(void);
#define RK_THREAD_NAME_SIZE 16
/// The calling thread's name.
void rk_thread_name(char name[RK_THREAD_NAME_SIZE]);
/// Asks for a higher priority for the calling thread and those that it starts later. False if that is not allowed.
bool rk_thread_raise_priority(void);
/// Gives up a raised priority that the calling thread asked for or inherited.
void rk_thread_drop_priority(void);

/// Gives the calling thread a second stack, on which a program's signal handler can run when the first has overflowed.
/// `rk_thread_start` does so for its threads. Returns NULL if it has one already.
void *rk_signal_stack_create(void);
/// On the same thread. NULL is fine.
void rk_signal_stack_destroy(void *stack);

/// For each turn of a loop that spins.
RK_INLINE void rk_thread_pause(void) {
#ifdef __x86_64__
    __builtin_ia32_pause();
#else
    __asm__ volatile("yield");
#endif
}

/// A count that starts at 0. Posting never blocks.
typedef struct rk_semaphore rk_semaphore;

rk_semaphore *rk_semaphore_create(void);
void rk_semaphore_destroy(rk_semaphore *semaphore);
void rk_semaphore_post(rk_semaphore *semaphore);
/// Sleeps until the count is above 0, then lowers it.
void rk_semaphore_wait(rk_semaphore *semaphore);
/// As `rk_semaphore_wait`, but returns false once `rk_clock_ns` reaches `deadline`.
bool rk_semaphore_wait_until(rk_semaphore *semaphore, uint64_t deadline);

/// The thread that holds one may lock it again.
typedef struct rk_mutex rk_mutex;

rk_mutex *rk_mutex_create(void);
void rk_mutex_destroy(rk_mutex *mutex);
void rk_mutex_lock(rk_mutex *mutex);
void rk_mutex_unlock(rk_mutex *mutex);
