#include "base/os/thread.h"

#include "base/check.h"
#include "base/memory.h"
#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdlib.h>

struct rk_thread {
    pthread_t handle;
    rk_thread_main *run;
    void *argument;
};

struct rk_semaphore {
    sem_t handle;
};

static void *run_thread(void *argument) {
    const rk_thread *thread = argument;
    thread->run(thread->argument);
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

void rk_thread_join(rk_thread *thread) {
    pthread_join(thread->handle, NULL);
    free(thread);
}

void rk_thread_yield(void) {
    sched_yield();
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
