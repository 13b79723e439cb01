#include "base/os/thread.h"

#include "base/check.h"
#include "base/memory.h"
#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>
#endif

#define NS_PER_SECOND 1000000000u
#define RAISED_NICENESS (-5)
#define SIGNAL_STACK_SIZE ((size_t)128 << 10)

struct rk_thread {
    pthread_t handle;
    rk_thread_main *run;
    void *argument;
    const char *name; ///< Of one that is alone.
};

struct rk_semaphore {
    sem_t handle;
};

struct rk_mutex {
    pthread_mutex_t handle;
};

void *rk_signal_stack_create(void) {
    stack_t present;
    if (sigaltstack(NULL, &present) != 0 || (present.ss_flags & SS_DISABLE) == 0) {
        return NULL;
    }
    void *stack = mmap(NULL, SIGNAL_STACK_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (stack == MAP_FAILED) {
        return NULL;
    }
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = SIGNAL_STACK_SIZE}, NULL);
    return stack;
}

void rk_signal_stack_destroy(void *stack) {
    if (stack != NULL) {
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
        munmap(stack, SIGNAL_STACK_SIZE);
    }
}

static void *run_thread(void *argument) {
    const rk_thread *thread = argument;
    void *signal_stack = rk_signal_stack_create();
    thread->run(thread->argument);
    rk_signal_stack_destroy(signal_stack);
    return NULL;
}

rk_thread *rk_thread_start(const char *name, rk_thread_main *run, void *argument) {
    rk_thread *thread = RK_NEW(rk_thread, 1);
    thread->run = run;
    thread->argument = argument;
    if (pthread_create(&thread->handle, NULL, run_thread, thread) != 0) {
        free(thread);
        return NULL;
    }
    pthread_setname_np(thread->handle, name);
    return thread;
}

static void *run_alone(void *argument) {
    rk_thread *thread = argument;
    pthread_setname_np(pthread_self(), thread->name);
    run_thread(thread);
    free(thread);
    return NULL;
}

bool rk_thread_start_alone(const char *name, rk_thread_main *run, void *argument) {
    rk_thread *thread = RK_NEW(rk_thread, 1);
    *thread = (rk_thread){.run = run, .argument = argument, .name = name};
    pthread_t handle;
    if (pthread_create(&handle, NULL, run_alone, thread) != 0) {
        free(thread);
        return false;
    }
    pthread_detach(handle);
    return true;
}

void rk_thread_join(rk_thread *thread) {
    pthread_join(thread->handle, NULL);
    free(thread);
}

void rk_thread_yield(void) {
    sched_yield();
}

uint64_t rk_thread_id(void) {
    return (uint64_t)pthread_self();
}

void rk_thread_name(char name[RK_THREAD_NAME_SIZE]) {
    if (pthread_getname_np(pthread_self(), name, RK_THREAD_NAME_SIZE) != 0) {
        name[0] = '\0';
    }
}

bool rk_thread_raise_priority(void) {
    // On Linux each thread has its own niceness.
    const id_t thread = (id_t)gettid();
    return getpriority(PRIO_PROCESS, thread) <= RAISED_NICENESS ||
           setpriority(PRIO_PROCESS, thread, RAISED_NICENESS) == 0;
}

void rk_thread_drop_priority(void) {
    const id_t thread = (id_t)gettid();
    if (getpriority(PRIO_PROCESS, thread) < 0) {
        setpriority(PRIO_PROCESS, thread, 0);
    }
}

rk_semaphore *rk_semaphore_create(void) {
    rk_semaphore *semaphore = RK_NEW(rk_semaphore, 1);
    const int status = sem_init(&semaphore->handle, 0, 0);
    RK_ASSERT(status == 0);
    return semaphore;
}

void rk_semaphore_destroy(rk_semaphore *semaphore) {
    sem_destroy(&semaphore->handle);
    free(semaphore);
}

void rk_semaphore_post(rk_semaphore *semaphore) {
    sem_post(&semaphore->handle);
}

void rk_semaphore_wait(rk_semaphore *semaphore) {
    while (sem_wait(&semaphore->handle) != 0 && errno == EINTR) {
    }
}

bool rk_semaphore_wait_until(rk_semaphore *semaphore, uint64_t deadline) {
    const struct timespec until = {(time_t)(deadline / NS_PER_SECOND), (long)(deadline % NS_PER_SECOND)};
    while (sem_clockwait(&semaphore->handle, CLOCK_MONOTONIC, &until) != 0) {
        if (errno != EINTR) {
            return false;
        }
    }
#ifdef __SANITIZE_THREAD__
    // ThreadSanitizer knows sem_post but not sem_clockwait.
    __tsan_acquire(&semaphore->handle);
#endif
    return true;
}

rk_mutex *rk_mutex_create(void) {
    rk_mutex *mutex = RK_NEW(rk_mutex, 1);
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
    const int status = pthread_mutex_init(&mutex->handle, &attributes);
    RK_ASSERT(status == 0);
    pthread_mutexattr_destroy(&attributes);
    return mutex;
}

void rk_mutex_destroy(rk_mutex *mutex) {
    pthread_mutex_destroy(&mutex->handle);
    free(mutex);
}

void rk_mutex_lock(rk_mutex *mutex) {
    pthread_mutex_lock(&mutex->handle);
}

void rk_mutex_unlock(rk_mutex *mutex) {
    pthread_mutex_unlock(&mutex->handle);
}
