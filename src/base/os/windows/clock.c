#include "base/os/clock.h"

#include "base/os/windows/timer.h"
#include <stdio.h>

#define NS_PER_SECOND UINT64_C(1000000000)
/// From Windows 10, version 1803. Other timers keep to the period that `rk_this_process_start` asks for.
#define HIGH_RESOLUTION 2

uint64_t rk_clock_ns(void) {
    LARGE_INTEGER count;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    const uint64_t steps = (uint64_t)count.QuadPart;
    const uint64_t rate = (uint64_t)frequency.QuadPart;
    return steps / rate * NS_PER_SECOND + steps % rate * NS_PER_SECOND / rate;
}

HANDLE rk_timer_start(uint64_t duration_ns) {
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    timer = timer != NULL ? timer : CreateWaitableTimerExW(NULL, NULL, 0, TIMER_ALL_ACCESS);
    if (timer != NULL) {
        // In steps of 100 ns, and negative for a time from now.
        SetWaitableTimer(timer, &(LARGE_INTEGER){.QuadPart = -(LONGLONG)(duration_ns / 100 + 1)}, 0, NULL, NULL, FALSE);
    }
    return timer;
}

void rk_sleep_ns(uint64_t duration) {
    HANDLE timer = duration > 0 ? rk_timer_start(duration) : NULL;
    if (timer != NULL) {
        WaitForSingleObject(timer, INFINITE);
        CloseHandle(timer);
    } else {
        Sleep((DWORD)(duration / 1000000));
    }
}

void rk_clock_date(char text[RK_DATE_TEXT_SIZE]) {
    SYSTEMTIME now;
    GetSystemTime(&now);
    (void)snprintf(text, RK_DATE_TEXT_SIZE, "%04u%02u%02u-%02u%02u%02u", now.wYear % 10000u, now.wMonth % 100u,
                   now.wDay % 100u, now.wHour % 100u, now.wMinute % 100u, now.wSecond % 100u);
}

void rk_clock_timestamp(char text[RK_TIMESTAMP_SIZE]) {
    SYSTEMTIME now;
    GetSystemTime(&now);
    (void)snprintf(text, RK_TIMESTAMP_SIZE, "%04u-%02u-%02uT%02u:%02u:%02u.%03uZ", now.wYear, now.wMonth % 100u,
                   now.wDay % 100u, now.wHour % 100u, now.wMinute % 100u, now.wSecond % 100u,
                   now.wMilliseconds % 1000u);
}
