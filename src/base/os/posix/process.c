#include "base/os/process.h"

#include "base/os/posix/environment.h"
#include "base/os/timed_process.h"
#include <unistd.h>

bool rk_process_run(const char *const *arguments, rk_text *output, int *status, rk_error *err) {
    // So that it is a string even if the program says nothing.
    rk_text_append(output, "");
    return rk_timed_process_run(&(rk_timed_process){arguments}, output, status, err);
}

const char *rk_environment(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

const char *const *rk_environment_list(void) {
    static const char *const none[] = {NULL};
    return environ ? (const char *const *)environ : none;
}

rk_strings rk_environment_with(const char *const *changes) {
    rk_strings all = {0};
    for (const char *const *change = changes; change != NULL && *change != NULL; change++) {
        rk_array_push(&all, *change);
    }
    const size_t change_count = all.count;
    for (const char *const *own = rk_environment_list(); *own != NULL; own++) {
        bool is_changed = false;
        for (size_t i = 0; i < change_count; i++) {
            is_changed |= strncmp(all.items[i], *own, strcspn(*own, "=") + 1) == 0;
        }
        if (!is_changed) {
            rk_array_push(&all, *own);
        }
    }
    rk_array_push(&all, NULL);
    return all;
}
