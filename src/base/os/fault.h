#pragma once
#include "base/os/thread.h"
#include <stdatomic.h>

// Catches the faults of this process. It installs signal handlers, so it is for programs, and never for the library.

typedef enum rk_fault_kind {
    RK_FAULT_NONE,
    RK_FAULT_NULL_POINTER,
    RK_FAULT_BAD_POINTER,
    RK_FAULT_STACK_OVERFLOW,
    RK_FAULT_DIVISION,
    RK_FAULT_TRAP, ///< An illegal instruction, which is what a compiler makes of code that it knows to be undefined.
    RK_FAULT_ABORT,
    RK_FAULT_STUCK,
} rk_fault_kind;

enum { RK_DEEPEST_STACK = 64, RK_MOST_STACKS = 8, RK_MEMORY_MAP_SIZE = 256 << 10 };

typedef struct rk_stack {
    char thread[RK_THREAD_NAME_SIZE];
    bool is_main_thread;
    uintptr_t instruction;
    /// Innermost first, up to a NULL. Those up to `instruction` are the handler's own.
    void *returns[RK_DEEPEST_STACK];
} rk_stack;

/// What a process notes of its own end. Keep it in a shared file.
typedef struct rk_fault {
    rk_fault_kind kind;
    uintptr_t address;
    _Atomic uint32_t stack_count; ///< One, but for a process that is stuck. It may exceed those that there are.
    rk_stack stacks[RK_MOST_STACKS];
    char memory_map[RK_MEMORY_MAP_SIZE]; ///< As /proc/self/maps has it.
} rk_fault;

typedef struct rk_trap_desc {
    rk_fault *fault;
    /// May be NULL. It runs in the handler, so it must not allocate or lock. If it faults, the handler goes on.
    void (*last_words)(void *user);
    void *user;
    /// What this process then becomes: a program's path, its arguments and a NULL. With NULL, it exits with status 1.
    const char *const *successor;
} rk_trap_desc;

/// Call it on the main thread. `desc` is copied. Returns false, and sets none, where a sanitizer, a debugger or another
/// handler is there to tell of faults.
bool rk_trap_set(const rk_trap_desc *desc);
void rk_trap_remove(void);
/// For a watchdog: notes where the other threads are, and ends as a fault does. It returns only under a debugger.
void rk_trap_spring(void);

/// Fills `path` with the file whose code lay at `address` and returns the address as that file has it, or 0.
uint64_t rk_fault_locate(const rk_fault *fault, uintptr_t address, char *path, size_t path_size);
