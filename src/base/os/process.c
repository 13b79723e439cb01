#include "base/os/process.h"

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
