#include "base/os/child.h"

#include "base/codes.h"
#include "base/os/posix/environment.h"
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

enum { READ_SIZE = 16384 };

/// Returns 0, or the system's reason for refusing.
static int spawn(rk_child *child, const char *const *arguments, const char *const *changes, int output, int shared) {
    rk_strings environment = rk_environment_with(changes);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    if (shared != RK_NO_SHARED_FILE) {
        posix_spawn_file_actions_adddup2(&actions, shared, RK_CHILD_SHARED_FILE);
    }
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int reason = posix_spawn(&child->id, arguments[0], &actions, &attributes, (char *const *)arguments,
                                   (char *const *)environment.items);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    rk_array_free(&environment);
    return reason;
}

bool rk_child_start(rk_child *child, const char *const *arguments, const char *const *environment, int shared_file,
                    rk_error *err) {
    int ends[2] = {-1, -1};
    const int reason = pipe2(ends, O_CLOEXEC) == 0 ? spawn(child, arguments, environment, ends[1], shared_file) : errno;
    close(ends[1]);
    if (reason != 0) {
        close(ends[0]);
        *child = (rk_child){0};
        return rk_fail(err, RK_CODE_PROGRAM_NOT_STARTED, (rk_place){0},
                       "cannot start '%s' (%s); check that it is installed", arguments[0], strerror(reason));
    }
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    child->output = ends[0];
    return true;
}

bool rk_child_read(const rk_child *child, rk_text *output) {
    char piece[READ_SIZE];
    const ssize_t size = child->id != 0 ? read(child->output, piece, sizeof piece) : 0;
    if (size > 0) {
        rk_text_append_bytes(output, piece, (size_t)size);
    }
    return size > 0;
}

bool rk_child_has_exited(const rk_child *child) {
    siginfo_t news = {0};
    // It is not reaped yet, so that its id cannot come to name another process before its group is ended.
    return child->id == 0 || waitid(P_PID, (id_t)child->id, &news, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           news.si_pid != 0;
}

bool rk_child_is_suspended(const rk_child *child) {
    rk_text path = {0};
    rk_text status = {0};
    rk_text_printf(&path, "/proc/%d/stat", child->id);
    const char *name_end = rk_read_file(path.items, &status, NULL) ? strrchr(status.items, ')') : NULL;
    const bool is_suspended = name_end != NULL && (rk_starts_with(name_end, ") t") || rk_starts_with(name_end, ") T"));
    rk_array_free(&path);
    rk_array_free(&status);
    return is_suspended;
}

void rk_child_ask_to_quit(const rk_child *child) {
    if (child->id != 0) {
        kill(child->id, SIGTERM);
    }
}

int rk_child_end(rk_child *child) {
    if (child->id == 0) {
        return 0;
    }
    int status = 0;
    kill(-child->id, SIGKILL);
    while (waitpid(child->id, &status, 0) < 0 && errno == EINTR) {
    }
    close(child->output);
    *child = (rk_child){0};
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}
