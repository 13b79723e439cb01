#include "base/os/this_process.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <time.h>
#include <unistd.h>

void rk_this_process_arguments(rk_arena *arena, rk_strings *arguments) {
    FILE *file = fopen("/proc/self/cmdline", "re");
    if (file == NULL) {
        return;
    }
    char *argument = NULL;
    size_t capacity = 0;
    while (getdelim(&argument, &capacity, '\0', file) > 0) {
        rk_array_push(arguments, rk_arena_string(arena, argument));
    }
    free(argument);
    (void)fclose(file);
}

uint32_t rk_this_process_id(void) {
    return (uint32_t)getpid();
}

uint32_t rk_this_process_parent_id(void) {
    return (uint32_t)getppid();
}

uint64_t rk_this_process_work_ns(void) {
    struct timespec time = {0};
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

void rk_this_process_follow_parent(void) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

void rk_this_process_survive_file_limit(void) {
    (void)signal(SIGXFSZ, SIG_IGN);
}

void rk_this_process_survive_broken_pipes(void) {
    (void)signal(SIGPIPE, SIG_IGN);
}

const char *rk_this_process_become(const char *const *arguments) {
    execv(arguments[0], (char *const *)arguments);
    return strerror(errno);
}

void rk_this_process_start(void) {
    rk_this_process_survive_file_limit();
}

void rk_this_process_alert(const char *title, const char *text) {
    (void)title;
    (void)text;
}
