#include "background.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

test_background test_background_start(const char *const *arguments) {
    int ends[2];
    assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
    const pid_t id = fork();
    assert_true(id >= 0);
    if (id == 0) {
        (void)prctl(PR_SET_PDEATHSIG, SIGKILL);
        (void)dup2(ends[1], STDOUT_FILENO);
        (void)dup2(ends[1], STDERR_FILENO);
        // execv promises not to change them, but cannot say so in C.
        char *const *list;
        memcpy(&list, &arguments, sizeof list);
        (void)execv(arguments[0], list);
        _exit(127);
    }
    (void)close(ends[1]);
    return (test_background){id, ends[0]};
}

static bool read_letter(const test_background *program, char *letter) {
    struct pollfd output = {.fd = program->output, .events = POLLIN};
    assert_int_equal(poll(&output, 1, 30000), 1);
    return read(program->output, letter, 1) == 1;
}

const char *test_background_read_line(const test_background *program, rk_arena *arena) {
    rk_text line = {0};
    for (char letter; read_letter(program, &letter) && letter != '\n';) {
        rk_text_append_bytes(&line, &letter, 1);
    }
    const char *kept = rk_arena_string(arena, rk_text_string(&line));
    rk_array_free(&line);
    return kept;
}

int test_background_stop(test_background *program, int signal_number, rk_text *rest) {
    assert_true(program->id > 0);
    assert_int_equal(kill(program->id, signal_number), 0);
    for (char letter; read_letter(program, &letter);) {
        if (rest != NULL) {
            rk_text_append_bytes(rest, &letter, 1);
        }
    }
    int status = 0;
    assert_int_equal(waitpid(program->id, &status, 0), program->id);
    (void)close(program->output);
    *program = (test_background){0};
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
