#include "base/os/this_process.h"

#include "base/os/interrupt.h"
#include "base/os/process.h"
#include "base/os/windows/succession.h"
#include "base/os/windows/wide.h"
#include <fcntl.h>
#include <io.h>
#include <mmsystem.h>
#include <shellapi.h>
#include <stdio.h>

enum { LONGEST_WAIT_FOR_PREDECESSOR_MS = 10000 };

void rk_this_process_arguments(rk_arena *arena, rk_strings *arguments) {
    int count = 0;
    wchar_t **words = CommandLineToArgvW(GetCommandLineW(), &count);
    for (int i = 0; words != NULL && i < count; i++) {
        rk_array_push(arguments, rk_narrow(arena, words[i]));
    }
    LocalFree(words);
}

uint32_t rk_this_process_id(void) {
    return GetCurrentProcessId();
}

static uint64_t ns_of(FILETIME time) {
    return ((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) * 100;
}

uint64_t rk_this_process_work_ns(void) {
    FILETIME unused;
    FILETIME in_system = {0};
    FILETIME in_program = {0};
    GetProcessTimes(GetCurrentProcess(), &unused, &unused, &in_system, &in_program);
    return ns_of(in_system) + ns_of(in_program);
}

// Only a probe has a parent to follow, and an export starts none.
void rk_this_process_follow_parent(void) {
}

// Windows sends no signal for it.
void rk_this_process_survive_broken_pipes(void) {
}

static bool leads_anywhere(DWORD stream) {
    HANDLE handle = GetStdHandle(stream);
    return handle != NULL && handle != INVALID_HANDLE_VALUE && GetFileType(handle) != FILE_TYPE_UNKNOWN;
}

/// A program with windows gets no console, not even that of the shell which has started it.
static void join_console(DWORD process) {
    const bool has_output = leads_anywhere(STD_OUTPUT_HANDLE);
    const bool has_errors = leads_anywhere(STD_ERROR_HANDLE);
    if (process != 0 && AttachConsole(process)) {
        SetConsoleOutputCP(CP_UTF8);
        (void)(has_output || freopen("CONOUT$", "w", stdout) != NULL);
        (void)(has_errors || freopen("CONOUT$", "w", stderr) != NULL);
    }
    // Lines end as they do on every other system.
    (void)(_fileno(stdout) >= 0 && _setmode(_fileno(stdout), _O_BINARY) >= 0);
    (void)(_fileno(stderr) >= 0 && _setmode(_fileno(stderr), _O_BINARY) >= 0);
}

void rk_this_process_start(void) {
    const char *predecessor = rk_environment(RK_PREDECESSOR_VARIABLE);
    DWORD console_user = ATTACH_PARENT_PROCESS;
    if (predecessor != NULL) {
        char *rest = NULL;
        WaitForSingleObject((HANDLE)(intptr_t)strtol(predecessor, &rest, 10), LONGEST_WAIT_FOR_PREDECESSOR_MS);
        console_user = strtoul(rest, NULL, 10);
    }
    join_console(console_user);
    // This C library holds back what goes to a file or a pipe, and a crash would lose it.
    (void)setvbuf(stderr, NULL, _IONBF, 0);
    // Otherwise `abort` shows a box of its own, and waits there, before its handler is called.
    _set_error_mode(_OUT_TO_STDERR);
    // Otherwise a wait for a packet takes up to 16 ms, which is 8 ticks.
    timeBeginPeriod(1);
    SetErrorMode(SEM_FAILCRITICALERRORS);
}

void rk_this_process_alert(const char *title, const char *text) {
    rk_arena arena = {0};
    if (!leads_anywhere(STD_ERROR_HANDLE)) {
        MessageBoxW(NULL, rk_wide(&arena, text), rk_wide(&arena, title), MB_OK | MB_ICONERROR | MB_SETFOREGROUND);
    }
    rk_arena_free(&arena);
}

// The one mutable global: the system's handler can reach nothing else.
static volatile struct {
    sig_atomic_t count, most;
} interrupts; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

static BOOL WINAPI on_interrupt(DWORD kind) {
    interrupts.count++;
    return (kind == CTRL_C_EVENT || kind == CTRL_BREAK_EVENT) && interrupts.count <= interrupts.most;
}

const volatile sig_atomic_t *rk_catch_interrupts(int most) {
    interrupts.most = most;
    SetConsoleCtrlHandler(on_interrupt, TRUE);
    return &interrupts.count;
}
