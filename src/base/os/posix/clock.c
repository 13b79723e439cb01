#include "base/os/clock.h"

#include <errno.h>
#include <stdio.h>
#include <time.h>

#define NS_PER_SECOND 1000000000u

uint64_t rk_clock_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * NS_PER_SECOND + (uint64_t)now.tv_nsec;
}

void rk_sleep_ns(uint64_t duration) {
    struct timespec left = {.tv_sec = (time_t)(duration / NS_PER_SECOND), .tv_nsec = (long)(duration % NS_PER_SECOND)};
    while (nanosleep(&left, &left) != 0 && errno == EINTR) {
    }
}

void rk_clock_date(char text[RK_DATE_TEXT_SIZE]) {
    const time_t now = time(NULL);
    struct tm parts = {0};
    gmtime_r(&now, &parts);
    if (strftime(text, RK_DATE_TEXT_SIZE, "%Y%m%d-%H%M%S", &parts) == 0) {
        text[0] = '\0';
    }
}

void rk_clock_timestamp(char text[RK_TIMESTAMP_SIZE]) {
    struct timespec now;
    struct tm parts = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    gmtime_r(&now.tv_sec, &parts);
    const size_t length = strftime(text, RK_TIMESTAMP_SIZE, "%Y-%m-%dT%H:%M:%S", &parts);
    (void)snprintf(text + length, RK_TIMESTAMP_SIZE - length, ".%03dZ", (int)(now.tv_nsec / 1000000));
}
