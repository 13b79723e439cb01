#include "base/os/windows/sampling.h"

#include "base/os/windows/wide.h"
#include <tlhelp32.h>

static void unwind(CONTEXT *context, rk_stack *stack) {
    stack->instruction = context->Rip;
    for (size_t i = 0; i < RK_DEEPEST_STACK - 1 && context->Rip != 0; i++) {
        DWORD64 base = 0;
        RUNTIME_FUNCTION *function = RtlLookupFunctionEntry(context->Rip, &base, NULL);
        stack->returns[i] = (void *)context->Rip;
        if (function != NULL) {
            RtlVirtualUnwind(UNW_FLAG_NHANDLER, base, context->Rip, function, context, &(void *){NULL}, &(DWORD64){0},
                             NULL);
        } else if (i == 0) {
            // A function that calls none and keeps nothing on the stack needs no entry.
            context->Rip = *(const DWORD64 *)context->Rsp;
            context->Rsp += sizeof context->Rip;
        } else {
            return;
        }
    }
}

/// Returns false if the thread has ended.
static bool sample(DWORD id, rk_stack *stack) {
    HANDLE thread = OpenThread(THREAD_SUSPEND_RESUME | THREAD_GET_CONTEXT, FALSE, id);
    if (thread == NULL) {
        return false;
    }
    CONTEXT context = {.ContextFlags = CONTEXT_FULL};
    const bool is_sampled = SuspendThread(thread) != (DWORD)-1 && GetThreadContext(thread, &context);
    if (is_sampled) {
        unwind(&context, stack);
    }
    // It may hold a lock that starting the successor needs.
    ResumeThread(thread);
    CloseHandle(thread);
    return is_sampled;
}

/// A thread waits inside ntdll.dll.
static bool is_waiting(const rk_stack *stack) {
    void *module = NULL;
    return RtlPcToFileHeader(stack->returns[0], &module) == GetModuleHandleW(L"ntdll.dll");
}

void rk_sample_threads(rk_fault *fault, uint32_t main_thread) {
    HANDLE threads = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
    THREADENTRY32 entry = {.dwSize = sizeof entry};
    for (BOOL has_entry = Thread32First(threads, &entry); has_entry && fault->stack_count < RK_MOST_STACKS;
         has_entry = Thread32Next(threads, &entry)) {
        rk_stack stack = {.is_main_thread = entry.th32ThreadID == main_thread};
        if (entry.th32OwnerProcessID == GetCurrentProcessId() && entry.th32ThreadID != GetCurrentThreadId() &&
            sample(entry.th32ThreadID, &stack) && (stack.is_main_thread || !is_waiting(&stack))) {
            fault->stacks[fault->stack_count++] = stack;
        }
    }
    CloseHandle(threads);
}
