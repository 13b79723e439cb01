#include "base/os/thread.h"

#include "base/check.h"
#include "base/os/clock.h"
#include "base/os/cpu.h"
#include "base/os/windows/timer.h"
#include "base/os/windows/wide.h"
#include <process.h>

// From Windows 10, version 1607. MinGW's headers lack them.
HRESULT WINAPI SetThreadDescription(HANDLE thread, PCWSTR description);
HRESULT WINAPI GetThreadDescription(HANDLE thread, PWSTR *description);

/// As on Linux, so that a game's recursion has the same room. Only what is used takes memory.
#define STACK_SIZE (8u << 20)
#define ROOM_FOR_A_FAULT (64u << 10)

typedef struct thread_start {
    rk_thread_main *run;
    void *argument;
    wchar_t name[RK_THREAD_NAME_SIZE];
} thread_start;

struct rk_thread {
    HANDLE handle;
};

struct rk_semaphore {
    HANDLE handle;
};

struct rk_mutex {
    CRITICAL_SECTION section;
};

uint32_t rk_cpu_count(void) {
    DWORD_PTR allowed = 0;
    DWORD_PTR present = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present);
    return allowed != 0 ? (uint32_t)__builtin_popcountll(allowed) : 1;
}

// The system keeps the end of the thread's own stack for this.
void *rk_signal_stack_create(void) {
    SetThreadStackGuarantee(&(ULONG){ROOM_FOR_A_FAULT});
    return NULL;
}

void rk_signal_stack_destroy(void *stack) {
    (void)stack;
}

static unsigned __stdcall run_thread(void *argument) {
    const thread_start start = *(thread_start *)argument;
    free(argument);
    SetThreadDescription(GetCurrentThread(), start.name);
    rk_signal_stack_create();
    start.run(start.argument);
    return 0;
}

static HANDLE start_thread(const char *name, rk_thread_main *run, void *argument) {
    thread_start *start = RK_NEW(thread_start, 1);
    *start = (thread_start){run, argument};
    MultiByteToWideChar(CP_UTF8, 0, name, -1, start->name, RK_THREAD_NAME_SIZE);
    HANDLE handle =
        (HANDLE)_beginthreadex(NULL, STACK_SIZE, run_thread, start, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (handle == NULL) {
        free(start);
    }
    return handle;
}

rk_thread *rk_thread_start(const char *name, rk_thread_main *run, void *argument) {
    HANDLE handle = start_thread(name, run, argument);
    if (handle == NULL) {
        return NULL;
    }
    // A new thread would start with the usual priority.
    SetThreadPriority(handle, GetThreadPriority(GetCurrentThread()));
    rk_thread *thread = RK_NEW(rk_thread, 1);
    thread->handle = handle;
    return thread;
}

bool rk_thread_start_alone(const char *name, rk_thread_main *run, void *argument) {
    HANDLE handle = start_thread(name, run, argument);
    return handle != NULL && CloseHandle(handle);
}

void rk_thread_join(rk_thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    free(thread);
}

void rk_thread_yield(void) {
    SwitchToThread();
}

uint64_t rk_thread_id(void) {
    return GetCurrentThreadId();
}

void rk_thread_name(char name[RK_THREAD_NAME_SIZE]) {
    wchar_t *wide = NULL;
    if (FAILED(GetThreadDescription(GetCurrentThread(), &wide)) ||
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, name, RK_THREAD_NAME_SIZE, NULL, NULL) == 0) {
        name[0] = '\0';
    }
    LocalFree(wide);
}

bool rk_thread_raise_priority(void) {
    return SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_ABOVE_NORMAL);
}

void rk_thread_drop_priority(void) {
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_NORMAL);
}

rk_semaphore *rk_semaphore_create(void) {
    rk_semaphore *semaphore = RK_NEW(rk_semaphore, 1);
    semaphore->handle = CreateSemaphoreW(NULL, 0, MAXLONG, NULL);
    RK_ASSERT(semaphore->handle != NULL);
    return semaphore;
}

void rk_semaphore_destroy(rk_semaphore *semaphore) {
    CloseHandle(semaphore->handle);
    free(semaphore);
}

void rk_semaphore_post(rk_semaphore *semaphore) {
    ReleaseSemaphore(semaphore->handle, 1, NULL);
}

void rk_semaphore_wait(rk_semaphore *semaphore) {
    WaitForSingleObject(semaphore->handle, INFINITE);
}

bool rk_semaphore_wait_until(rk_semaphore *semaphore, uint64_t deadline) {
    const uint64_t now = rk_clock_ns();
    HANDLE timer = deadline > now ? rk_timer_start(deadline - now) : NULL;
    if (timer == NULL) {
        return WaitForSingleObject(semaphore->handle, 0) == WAIT_OBJECT_0;
    }
    const HANDLE both[] = {semaphore->handle, timer};
    const bool is_taken = WaitForMultipleObjects(RK_COUNT(both), both, FALSE, INFINITE) == WAIT_OBJECT_0;
    CloseHandle(timer);
    return is_taken;
}

rk_mutex *rk_mutex_create(void) {
    rk_mutex *mutex = RK_NEW(rk_mutex, 1);
    InitializeCriticalSection(&mutex->section);
    return mutex;
}

void rk_mutex_destroy(rk_mutex *mutex) {
    DeleteCriticalSection(&mutex->section);
    free(mutex);
}

void rk_mutex_lock(rk_mutex *mutex) {
    EnterCriticalSection(&mutex->section);
}

void rk_mutex_unlock(rk_mutex *mutex) {
    LeaveCriticalSection(&mutex->section);
}
