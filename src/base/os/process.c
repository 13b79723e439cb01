#include "base/os/process.h"

#include "base/codes.h"
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

/// Returns 0, or the system's reason for refusing.
static int spawn(const char *const *arguments, int output, pid_t *child) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    const int reason = posix_spawnp(child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return reason;
}

static void collect_output(int from, rk_text *output) {
    char buffer[4096];
    ssize_t size = 0;
    do {
        size = read(from, buffer, sizeof buffer);
        rk_text_append_bytes(output, buffer, size > 0 ? (size_t)size : 0);
    } while (size > 0 || (size < 0 && errno == EINTR));
}

static int wait_for_exit(pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

static bool fail_to_start(const char *program, int reason, rk_error *err) {
    return rk_fail(err, RK_CODE_PROGRAM_NOT_STARTED, (rk_place){0},
                   "cannot start '%s' (%s); check that it is installed and on PATH", program, strerror(reason));
}

bool rk_process_run(const char *const *arguments, rk_text *output, int *status, rk_error *err) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return fail_to_start(arguments[0], errno, err);
    }
    pid_t child = 0;
    const int reason = spawn(arguments, ends[1], &child);
    close(ends[1]);
    if (reason == 0) {
        collect_output(ends[0], output);
        *status = wait_for_exit(child);
    }
    close(ends[0]);
    return reason == 0 || fail_to_start(arguments[0], reason, err);
}

const char *rk_environment(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

const char *const *rk_environment_list(void) {
    static const char *const none[] = {NULL};
    return environ ? (const char *const *)environ : none;
}
