#include "base/os/timed_process.h"

#include "base/codes.h"
#include "base/os/clock.h"
#include "base/os/posix/environment.h"
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_OUTPUT = 64 << 20, NAP_MS = 100, CLOSING_NAP_NS = 200000 };

/// Returns 0, or the system's reason for refusing.
static int spawn(const rk_timed_process *process, int output, pid_t *child) {
    rk_strings environment = rk_environment_with(process->environment);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    const int reason = posix_spawnp(child, process->arguments[0], &actions, NULL, (char *const *)process->arguments,
                                    (char *const *)environment.items);
    posix_spawn_file_actions_destroy(&actions);
    rk_array_free(&environment);
    return reason;
}

static bool is_overdue(const rk_timed_process *process, uint64_t last_beat) {
    return process->patience_ns != 0 && rk_clock_ns() - last_beat > process->patience_ns;
}

/// Returns when it last heard a heartbeat.
static uint64_t collect(const rk_timed_process *process, int from, rk_text *output) {
    char buffer[16384];
    uint64_t last_beat = rk_clock_ns();
    while (!is_overdue(process, last_beat)) {
        if (poll(&(struct pollfd){from, POLLIN}, 1, NAP_MS) <= 0) {
            continue;
        }
        const ssize_t size = read(from, buffer, sizeof buffer);
        if (size < 0 && errno == EINTR) {
            continue;
        }
        if (size <= 0) {
            break;
        }
        last_beat = memchr(buffer, process->heartbeat, (size_t)size) != NULL ? rk_clock_ns() : last_beat;
        if (process->patience_ns != 0 && output->count > MOST_OUTPUT) {
            rk_array_remove(output, 0, (size_t)MOST_OUTPUT / 2);
        }
        rk_text_append_bytes(output, buffer, (size_t)size);
    }
    return last_beat;
}

static int wait_for_exit(const rk_timed_process *process, pid_t child, uint64_t last_beat) {
    int status = 0;
    const int flags = process->patience_ns != 0 ? WNOHANG : 0;
    for (pid_t ended = 0; (ended = waitpid(child, &status, flags)) == 0 || (ended < 0 && errno == EINTR);) {
        if (is_overdue(process, last_beat)) {
            kill(child, SIGKILL);
            while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
            }
            return RK_PROCESS_TIMED_OUT;
        }
        rk_sleep_ns(CLOSING_NAP_NS);
    }
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

bool rk_timed_process_run(const rk_timed_process *process, rk_text *output, int *status, rk_error *err) {
    int ends[2] = {-1, -1};
    pid_t child = 0;
    const int reason = pipe2(ends, O_CLOEXEC) == 0 ? spawn(process, ends[1], &child) : errno;
    close(ends[1]);
    if (reason == 0) {
        *status = wait_for_exit(process, child, collect(process, ends[0], output));
    }
    close(ends[0]);
    return reason == 0 || rk_fail(err, RK_CODE_PROGRAM_NOT_STARTED, (rk_place){0},
                                  "cannot start '%s' (%s); check that it is installed and on PATH",
                                  process->arguments[0], strerror(reason));
}
