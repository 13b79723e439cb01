// A thread that faults only takes notes, since its stack may be spent. One that has waited for this does the rest.
#include "base/os/fault.h"

#include "base/os/windows/sampling.h"
#include "base/os/windows/succession.h"
#include "base/os/windows/wide.h"
#include "base/text.h"
#include <signal.h>
#include <stdio.h>

enum {
    /// No memory lies below this, so an address there is a field of NULL.
    LOWEST_ADDRESS = 65536,
    /// The fault may have left a lock taken that starting a program needs.
    PATIENCE_MS = 10000,
    MOST_CONSOLE_USERS = 64,
};

typedef struct trap {
    rk_trap_desc desc;
    wchar_t *program, *command_line;
    DWORD main_thread;
    rk_semaphore *sprung;
    rk_thread *undertaker;
    atomic_bool has_fault;
    LPTOP_LEVEL_EXCEPTION_FILTER filter_before;
    rk_arena arena;
} trap;

// The system's handler can reach nothing but globals.
static trap *the_trap; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

/// Adds the line of the library that holds `address`, in the form that `rk_fault_locate` reads.
static void note_library(rk_fault *fault, const void *address) {
    HMODULE module = NULL;
    char path[MAX_PATH] = "";
    if (!GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                            address, &module) ||
        GetModuleFileNameA(module, path, sizeof path) == 0) {
        return;
    }
    const char *name = strrchr(path, '\\');
    const size_t used = strlen(fault->memory_map);
    (void)snprintf(fault->memory_map + used, sizeof fault->memory_map - used, "%llx-%llx r-xp 0 /%s\n",
                   (uintptr_t)module, (uintptr_t)address + 1, name != NULL ? name + 1 : path);
}

/// Returns 0 if there is none.
static DWORD other_user_of_console(void) {
    DWORD users[MOST_CONSOLE_USERS] = {0};
    GetConsoleProcessList(users, MOST_CONSOLE_USERS);
    return users[0] != GetCurrentProcessId() ? users[0] : users[1];
}

static void start_successor(void) {
    char numbers[32];
    HANDLE self = OpenProcess(SYNCHRONIZE, TRUE, GetCurrentProcessId());
    (void)snprintf(numbers, sizeof numbers, "%d %lu", (int)(intptr_t)self, other_user_of_console());
    SetEnvironmentVariableA(RK_PREDECESSOR_VARIABLE, numbers);
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                          .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    CreateProcessW(the_trap->program, the_trap->command_line, NULL, NULL, TRUE, 0, NULL, NULL, &start,
                   &(PROCESS_INFORMATION){0});
}

static void undertake(void *argument) {
    const trap *self = argument;
    rk_semaphore_wait(self->sprung);
    if (!self->has_fault) {
        return;
    }
    rk_fault *fault = self->desc.fault;
    if (fault->kind == RK_FAULT_STUCK) {
        rk_sample_threads(fault, self->main_thread);
    }
    for (const rk_stack *stack = fault->stacks; stack < fault->stacks + fault->stack_count; stack++) {
        note_library(fault, (const void *)stack->instruction);
        for (size_t i = 0; i < RK_DEEPEST_STACK && stack->returns[i] != NULL; i++) {
            note_library(fault, stack->returns[i]);
        }
    }
    if (self->desc.last_words != NULL) {
        self->desc.last_words(self->desc.user);
    }
    if (self->program != NULL) {
        start_successor();
    }
    TerminateProcess(GetCurrentProcess(), 1);
}

// On Windows, `abort` calls its handler as it would any function.
// NOLINTBEGIN(bugprone-signal-handler,cert-sig30-c)
/// `instruction` is NULL where the system gives none.
static _Noreturn void spring(rk_fault_kind kind, uintptr_t address, const void *instruction) {
    if (!atomic_exchange(&the_trap->has_fault, true)) {
        rk_fault *fault = the_trap->desc.fault;
        rk_stack *stack = &fault->stacks[0];
        fault->kind = kind;
        fault->address = address;
        // The watchdog's own stack says nothing.
        fault->stack_count = kind != RK_FAULT_STUCK;
        RtlCaptureStackBackTrace(0, RK_DEEPEST_STACK - 1, stack->returns, NULL);
        stack->instruction = (uintptr_t)(instruction != NULL ? instruction : stack->returns[0]);
        stack->is_main_thread = GetCurrentThreadId() == the_trap->main_thread;
        rk_thread_name(stack->thread);
        rk_semaphore_post(the_trap->sprung);
    }
    Sleep(PATIENCE_MS);
    TerminateProcess(GetCurrentProcess(), 1);
    __builtin_unreachable();
}
// NOLINTEND(bugprone-signal-handler,cert-sig30-c)

static LONG WINAPI on_exception(EXCEPTION_POINTERS *pointers) {
    const EXCEPTION_RECORD *record = pointers->ExceptionRecord;
    const uintptr_t address = record->NumberParameters >= 2 ? record->ExceptionInformation[1] : 0;
    switch (record->ExceptionCode) {
    case EXCEPTION_ACCESS_VIOLATION:
    case EXCEPTION_IN_PAGE_ERROR:
        spring(address < LOWEST_ADDRESS ? RK_FAULT_NULL_POINTER : RK_FAULT_BAD_POINTER, address,
               record->ExceptionAddress);
    case EXCEPTION_STACK_OVERFLOW:
        spring(RK_FAULT_STACK_OVERFLOW, 0, record->ExceptionAddress);
    case EXCEPTION_INT_DIVIDE_BY_ZERO:
    case EXCEPTION_INT_OVERFLOW:
        spring(RK_FAULT_DIVISION, 0, record->ExceptionAddress);
    default:
        spring(RK_FAULT_TRAP, 0, record->ExceptionAddress);
    }
}

static void on_abort(int number) {
    (void)number;
    spring(RK_FAULT_ABORT, 0, NULL);
}

void rk_trap_spring(void) {
    if (!IsDebuggerPresent()) {
        spring(RK_FAULT_STUCK, 0, NULL);
    }
}

/// As CommandLineToArgvW reads it, for which backslashes are only special before a quote.
static void append_quoted(rk_text *line, const char *word) {
    rk_text_append(line, line->count > 0 ? " \"" : "\"");
    for (const char *at = word; *at != '\0'; at++) {
        const char after_backslashes = at[strspn(at, "\\")];
        rk_text_append(line, after_backslashes == '"' || after_backslashes == '\0' ? "\\" : "");
        rk_text_append_bytes(line, at, 1);
    }
    rk_text_append(line, "\"");
}

bool rk_trap_set(const rk_trap_desc *desc) {
    if (IsDebuggerPresent()) {
        return false;
    }
    the_trap = RK_NEW(trap, 1);
    the_trap->desc = *desc;
    the_trap->main_thread = GetCurrentThreadId();
    the_trap->sprung = rk_semaphore_create();
    if (desc->successor != NULL) {
        rk_text line = {0};
        for (const char *const *word = desc->successor; *word != NULL; word++) {
            append_quoted(&line, *word);
        }
        the_trap->program = rk_wide_path(&the_trap->arena, desc->successor[0]);
        the_trap->command_line = rk_wide(&the_trap->arena, rk_text_string(&line));
        rk_array_free(&line);
    }
    the_trap->undertaker = rk_thread_start("retick-crash", undertake, the_trap);
    rk_signal_stack_create();
    the_trap->filter_before = SetUnhandledExceptionFilter(on_exception);
    (void)signal(SIGABRT, on_abort);
    return true;
}

void rk_trap_remove(void) {
    (void)signal(SIGABRT, SIG_DFL);
    SetUnhandledExceptionFilter(the_trap->filter_before);
    rk_semaphore_post(the_trap->sprung);
    if (the_trap->undertaker != NULL) {
        rk_thread_join(the_trap->undertaker);
    }
    rk_semaphore_destroy(the_trap->sprung);
    rk_arena_free(&the_trap->arena);
    free(the_trap);
    the_trap = NULL;
}
