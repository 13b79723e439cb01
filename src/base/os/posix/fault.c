// Once a fault has happened, nothing here allocates, takes a lock, or reads the heap.
#include "base/os/fault.h"

#include "base/os/clock.h"
#include "base/os/process.h"
#include <dirent.h>
#include <execinfo.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <ucontext.h>
#include <unistd.h>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define IS_SANITIZED true
#elif defined(__has_feature)
#define IS_SANITIZED (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))
#else
#define IS_SANITIZED false
#endif

enum {
    /// No memory lies below this, so an address there is a field of NULL.
    LOWEST_ADDRESS = 65536,
    /// An access this near the stack pointer faults only where the stack has run out.
    STACK_REACH = 65536,
    SAMPLING_NAPS = 500,
    SAMPLING_NAP_NS = 1000000,
};

static const int fault_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};

/// The start of a read-only mapping, which also has the lists and their strings.
typedef struct trap {
    rk_trap_desc desc;
    const char *const *environment;
    pid_t process;
    size_t size;
} trap;

// A signal handler can reach nothing but globals.
// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables)
static trap *the_trap;
static _Atomic pid_t faulting_thread;
static _Atomic uint32_t samples_taken;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

/// As much as fits, and a zero.
static void read_small_file(int folder, const char *path, char *text, size_t size) {
    const int file = openat(folder, path, O_RDONLY | O_CLOEXEC);
    size_t used = 0;
    for (ssize_t count = 1; file >= 0 && count > 0; used += count > 0 ? (size_t)count : 0) {
        count = read(file, text + used, size - 1 - used);
    }
    text[used] = '\0';
    if (file >= 0) {
        close(file);
    }
}

static bool has_debugger(void) {
    char status[1024];
    read_small_file(AT_FDCWD, "/proc/self/status", status, sizeof status);
    return strstr(status, "TracerPid:") != NULL && strstr(status, "TracerPid:\t0\n") == NULL;
}

typedef struct registers {
    uintptr_t instruction, stack;
} registers;

static registers registers_of(const ucontext_t *context) {
#ifdef __x86_64__
    return (registers){(uintptr_t)context->uc_mcontext.gregs[REG_RIP], (uintptr_t)context->uc_mcontext.gregs[REG_RSP]};
#else
    return (registers){context->uc_mcontext.pc, context->uc_mcontext.sp};
#endif
}

/// Only right at the first instruction of a function.
static uintptr_t return_address(const ucontext_t *context) {
#ifdef __x86_64__
    return *(const uintptr_t *)registers_of(context).stack; // NOLINT(performance-no-int-to-ptr)
#else
    return context->uc_mcontext.regs[30];
#endif
}

static rk_fault_kind kind_of(const siginfo_t *info, uintptr_t stack) {
    const uintptr_t address = (uintptr_t)info->si_addr;
    if (info->si_signo != SIGSEGV && info->si_signo != SIGBUS) {
        return info->si_signo == SIGFPE    ? RK_FAULT_DIVISION
               : info->si_signo == SIGABRT ? RK_FAULT_ABORT
                                           : RK_FAULT_TRAP;
    }
    // The processor gives no address for one that it cannot even form.
    if (info->si_code == SI_KERNEL || info->si_code <= 0) {
        return RK_FAULT_BAD_POINTER;
    }
    if (address + STACK_REACH - stack < 2 * (uintptr_t)STACK_REACH) {
        return RK_FAULT_STACK_OVERFLOW;
    }
    return address < LOWEST_ADDRESS ? RK_FAULT_NULL_POINTER : RK_FAULT_BAD_POINTER;
}

static rk_stack *note_thread(const ucontext_t *context) {
    rk_fault *fault = the_trap->desc.fault;
    rk_stack *stack = &fault->stacks[atomic_fetch_add(&fault->stack_count, 1) % RK_MOST_STACKS];
    prctl(PR_GET_NAME, stack->thread);
    stack->is_main_thread = gettid() == getpid();
    stack->instruction = registers_of(context).instruction;
    return stack;
}

static void note_the_rest(void) {
    const rk_trap_desc *desc = &the_trap->desc;
    read_small_file(AT_FDCWD, "/proc/self/maps", desc->fault->memory_map, sizeof desc->fault->memory_map);
    if (desc->last_words != NULL) {
        desc->last_words(desc->user);
    }
}

static _Noreturn void leave(void) {
    const char *const *successor = the_trap->desc.successor;
    if (successor != NULL) {
        sigset_t none;
        sigemptyset(&none);
        pthread_sigmask(SIG_SETMASK, &none, NULL);
        execve(successor[0], (char *const *)successor, (char *const *)the_trap->environment);
        static const char words[] = "retick: the game has crashed, and the program that would say where is gone\n";
        (void)!write(STDERR_FILENO, words, sizeof words - 1);
    }
    _exit(1);
}

static void on_fault(int number, siginfo_t *info, void *context) {
    // Whoever sends one from outside wants what it usually does, such as a core dump.
    if (getpid() != the_trap->process || (info->si_code <= 0 && info->si_pid != getpid())) {
        (void)signal(number, SIG_DFL);
        (void)raise(number);
        return;
    }
    pid_t first = 0;
    if (!atomic_compare_exchange_strong(&faulting_thread, &first, gettid())) {
        while (first != gettid()) {
            pause();
        }
        // The handler itself has faulted, on a stack that cannot be walked. What it has noted must do.
        leave();
    }
    rk_fault *fault = the_trap->desc.fault;
    fault->kind = kind_of(info, registers_of(context).stack);
    fault->address = info->si_code > 0 ? (uintptr_t)info->si_addr : 0;
    rk_stack *stack = note_thread(context);
    note_the_rest();
    if (number == SIGSEGV && fault->address == stack->instruction) {
        // A call through a bad pointer.
        stack->instruction = return_address(context) - 1;
    } else {
        backtrace(stack->returns, RK_DEEPEST_STACK);
    }
    leave();
}

static void on_sample(int number, siginfo_t *info, void *context) {
    (void)number;
    (void)info;
    backtrace(note_thread(context)->returns, RK_DEEPEST_STACK);
    atomic_fetch_add(&samples_taken, 1);
}

static void handle(int number, void (*handler)(int, siginfo_t *, void *)) {
    const struct sigaction action = {.sa_sigaction = handler,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART};
    sigaction(number, &action, NULL);
}

static bool is_running(int threads, const char *name) {
    char status[512];
    const int folder = openat(threads, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    read_small_file(folder, "status", status, sizeof status);
    close(folder);
    return strstr(status, "State:\tR") != NULL;
}

/// `sampled` has the thread of each stack so far.
static void sample(pid_t thread, pid_t sampled[RK_MOST_STACKS]) {
    const uint32_t before = atomic_load(&samples_taken);
    bool is_wanted = thread > 0 && thread != gettid() && before < RK_MOST_STACKS;
    for (uint32_t i = 0; is_wanted && i < before; i++) {
        is_wanted = sampled[i] != thread;
    }
    if (is_wanted && tgkill(getpid(), thread, SIGRTMIN) == 0) {
        sampled[before] = thread;
        for (int naps = 0; naps < SAMPLING_NAPS && atomic_load(&samples_taken) == before; naps++) {
            rk_sleep_ns(SAMPLING_NAP_NS);
        }
    }
}

static void sample_threads(bool only_running, pid_t sampled[RK_MOST_STACKS]) {
    const int threads = open("/proc/self/task", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    _Alignas(struct dirent64) char entries[4096];
    for (ssize_t size = 0; (size = getdents64(threads, entries, sizeof entries)) > 0;) {
        for (ssize_t at = 0; at < size;) {
            const struct dirent64 *entry = (const struct dirent64 *)(entries + at);
            if (!only_running || is_running(threads, entry->d_name)) {
                sample((pid_t)strtol(entry->d_name, NULL, 10), sampled);
            }
            at += entry->d_reclen;
        }
    }
    close(threads);
}

void rk_trap_spring(void) {
    if (has_debugger()) {
        return;
    }
    // Otherwise it is a handler that is stuck.
    if (atomic_exchange(&faulting_thread, gettid()) == 0) {
        the_trap->desc.fault->kind = RK_FAULT_STUCK;
        handle(SIGRTMIN, on_sample);
        // Those that run come first. Then all others, whatever they are doing by now.
        pid_t sampled[RK_MOST_STACKS] = {0};
        sample_threads(true, sampled);
        sample_threads(false, sampled);
        // That drops any that a thread has not taken, which would end the successor.
        (void)signal(SIGRTMIN, SIG_IGN);
        note_the_rest();
    }
    leave();
}

static size_t measure_list(const char *const *list, size_t *count) {
    size_t size = sizeof *list;
    for (*count = 0; list != NULL && list[*count] != NULL; ++*count) {
        size += sizeof *list + strlen(list[*count]) + 1;
    }
    return (size + sizeof *list - 1) / sizeof *list * sizeof *list;
}

/// `memory` is zeroed.
static const char *const *copy_list(void *memory, const char *const *list, size_t count) {
    const char **copy = memory;
    char *text = (char *)(copy + count + 1);
    for (size_t i = 0; i < count; i++) {
        copy[i] = text;
        text = stpcpy(text, list[i]) + 1;
    }
    return list != NULL ? copy : NULL;
}

static trap *make_trap(const rk_trap_desc *desc) {
    size_t argument_count = 0;
    size_t variable_count = 0;
    const size_t arguments_size = measure_list(desc->successor, &argument_count);
    const size_t size = sizeof(trap) + arguments_size + measure_list(rk_environment_list(), &variable_count);
    trap *made = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (made == MAP_FAILED) {
        return NULL;
    }
    *made = (trap){.desc = *desc, .process = getpid(), .size = size};
    made->desc.successor = copy_list(made + 1, desc->successor, argument_count);
    made->environment = copy_list((char *)(made + 1) + arguments_size, rk_environment_list(), variable_count);
    mprotect(made, size, PROT_READ);
    return made;
}

bool rk_trap_set(const rk_trap_desc *desc) {
    struct sigaction present;
    if (IS_SANITIZED || has_debugger() || sigaction(SIGSEGV, NULL, &present) != 0 || present.sa_handler != SIG_DFL) {
        return false;
    }
    the_trap = make_trap(desc);
    if (the_trap == NULL) {
        return false;
    }
    // Its first call loads a library.
    backtrace((void *[1]){0}, 1);
    rk_signal_stack_create();
    for (size_t i = 0; i < RK_COUNT(fault_signals); i++) {
        handle(fault_signals[i], on_fault);
    }
    return true;
}

void rk_trap_remove(void) {
    for (size_t i = 0; i < RK_COUNT(fault_signals); i++) {
        (void)signal(fault_signals[i], SIG_DFL);
    }
    munmap(the_trap, the_trap->size);
    the_trap = NULL;
}
