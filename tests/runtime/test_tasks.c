#include "base/os/clock.h"
#include "base/os/thread.h"
#include "runtime/tasks.h"
#include "support.h"
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct job {
    rk_tasks *tasks;
    atomic_bool has_begun;
    bool ran_on_game_thread, was_invoked, was_cancelled;
    int calls, resumptions;
} job;

static void count_call(void *user) {
    job *self = user;
    assert_true(rk_tasks_is_game_thread(self->tasks));
    self->calls++;
}

static void resume(void *user, bool cancelled) {
    job *self = user;
    assert_true(rk_tasks_is_game_thread(self->tasks));
    self->resumptions++;
    self->was_cancelled = cancelled;
}

static void invoke_once(void *user, const rk_work *work) {
    (void)work;
    job *self = user;
    self->ran_on_game_thread = rk_tasks_is_game_thread(self->tasks);
    self->has_begun = true;
    self->was_invoked = rk_tasks_invoke(self->tasks, count_call, self);
}

static void run_until_cancelled(void *user, const rk_work *work) {
    ((job *)user)->has_begun = true;
    while (!rk_work_is_cancelled(work)) {
        rk_thread_yield();
    }
}

static rk_work_id start(job *self, void (*run)(void *user, const rk_work *work)) {
    return rk_tasks_start(self->tasks, &(rk_work_desc){run, resume, self, self});
}

static rk_work_id begin(job *self, void (*run)(void *user, const rk_work *work)) {
    const rk_work_id id = start(self, run);
    while (!self->has_begun) {
        rk_thread_yield();
    }
    return id;
}

static void post_again(void *user) {
    job *self = user;
    self->calls *= 10;
    rk_tasks_post(self->tasks, count_call, self);
}

static void posts_run_in_order_and_none_is_lost_at_a_stop(void **state) {
    (void)state;
    job self = {rk_tasks_create(&(rk_tasks_desc){0})};
    rk_tasks_post(self.tasks, count_call, &self);
    rk_tasks_post(self.tasks, post_again, &self);
    assert_true(rk_tasks_invoke(self.tasks, count_call, &self));
    assert_int_equal(self.calls, 1);
    rk_tasks_drain(self.tasks);
    assert_int_equal(self.calls, 20);
    rk_tasks_stop(self.tasks);
    assert_false(rk_tasks_post(self.tasks, count_call, &self));
    start(&self, invoke_once);
    assert_true(self.resumptions == 1 && self.was_cancelled && !self.has_begun);
    rk_tasks_destroy(self.tasks);
    assert_int_equal(self.calls, 21);
}

static void waiting_for_work_serves_its_invocations(void **state) {
    (void)state;
    job self = {rk_tasks_create(&(rk_tasks_desc){0})};
    const rk_work_id id = begin(&self, invoke_once);
    rk_tasks_wait(self.tasks, id);
    assert_true(self.was_invoked && !self.ran_on_game_thread && !self.was_cancelled);
    rk_tasks_wait(self.tasks, id);
    rk_tasks_cancel(self.tasks, id);
    assert_true(self.calls == 1 && self.resumptions == 1);
    rk_tasks_destroy(self.tasks);
}

static void a_busy_pool_delays_neither_a_wait_nor_a_cancellation(void **state) {
    (void)state;
    rk_tasks *tasks = rk_tasks_create(&(rk_tasks_desc){.worker_count = 1});
    job hog = {tasks};
    job awaited = {tasks};
    job unwanted = {tasks};
    begin(&hog, run_until_cancelled);
    rk_tasks_cancel(tasks, start(&unwanted, invoke_once));
    rk_tasks_wait(tasks, start(&awaited, invoke_once));
    assert_true(awaited.ran_on_game_thread && awaited.resumptions == 1);
    assert_true(unwanted.was_cancelled && !unwanted.has_begun && hog.resumptions == 0);
    rk_tasks_drop_owner(tasks, &hog);
    assert_true(hog.was_cancelled && hog.resumptions == 1);
    rk_tasks_destroy(tasks);
}

static void drop_self(void *user) {
    job *self = user;
    rk_tasks_drop_owner(self->tasks, self);
}

static void invoke_own_end(void *user, const rk_work *work) {
    (void)work;
    job *self = user;
    self->has_begun = true;
    self->was_invoked = rk_tasks_invoke(self->tasks, drop_self, self);
}

static void work_that_drops_its_own_owner_does_not_deadlock(void **state) {
    (void)state;
    job self = {rk_tasks_create(&(rk_tasks_desc){0})};
    rk_tasks_wait(self.tasks, begin(&self, invoke_own_end));
    assert_true(self.was_invoked && self.was_cancelled && self.resumptions == 1);
    rk_tasks_destroy(self.tasks);
}

static void a_stop_at_any_moment_fails_invocations_and_resumes_everything_once(void **state) {
    (void)state;
    for (size_t round = 0; round < 60; round++) {
        rk_tasks *tasks = rk_tasks_create(&(rk_tasks_desc){.worker_count = 3});
        job jobs[8] = {0};
        for (size_t i = 0; i < RK_COUNT(jobs); i++) {
            jobs[i].tasks = tasks;
            start(&jobs[i], i == round % 8 ? run_until_cancelled : invoke_once);
        }
        for (size_t frame = 0; frame < round % 5; frame++) {
            rk_tasks_drain(tasks);
            rk_sleep_ns(50000);
        }
        rk_tasks_destroy(tasks);
        for (size_t i = 0; i < RK_COUNT(jobs); i++) {
            assert_int_equal(jobs[i].resumptions, 1);
            assert_int_equal(jobs[i].calls, jobs[i].was_invoked);
            assert_true(jobs[i].was_invoked || jobs[i].was_cancelled);
        }
    }
}

static void take_over(void *tasks) {
    rk_tasks_take_over(tasks);
}

static void after_a_handover_the_old_thread_fails_the_check(void **state) {
    test_space *space = *state;
    rk_tasks *tasks = rk_tasks_create(&(rk_tasks_desc){0});
    rk_tasks_require_game_thread(tasks, "jump");
    rk_thread_join(rk_thread_start("game", take_over, tasks));
    const char *path = test_write(space, "stderr", "");
    const pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        dup2(open(path, O_WRONLY), STDERR_FILENO);
        rk_tasks_require_game_thread(tasks, "jump");
        _exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
    assert_contains(test_read(space, path), "jump belongs to the game thread");
    rk_tasks_destroy(tasks);
}

enum { LAST_SCORE = 20000 };

typedef struct scoreboard {
    int scores[32];
} scoreboard;

static void publish_scores(void *latest) {
    for (int score = 1; score <= LAST_SCORE; score++) {
        scoreboard board;
        for (size_t i = 0; i < RK_COUNT(board.scores); i++) {
            board.scores[i] = score;
        }
        rk_latest_publish(latest, &board);
    }
}

static void the_latest_value_is_whole_and_never_older(void **state) {
    (void)state;
    rk_latest *latest = rk_latest_create(sizeof(scoreboard));
    rk_thread *game = rk_thread_start("game", publish_scores, latest);
    for (int seen = 0; seen < LAST_SCORE;) {
        scoreboard board;
        const bool is_new = rk_latest_read(latest, &board);
        assert_true(is_new ? board.scores[0] > seen : board.scores[0] == seen);
        seen = board.scores[0];
        assert_int_equal(board.scores[31], seen);
    }
    rk_thread_join(game);
    rk_latest_destroy(latest);
}

static void a_timed_wait_ends_at_a_post_or_at_its_deadline(void **state) {
    (void)state;
    rk_semaphore *semaphore = rk_semaphore_create();
    const uint64_t deadline = rk_clock_ns() + 2000000;
    assert_false(rk_semaphore_wait_until(semaphore, deadline));
    assert_true(rk_clock_ns() >= deadline);
    rk_semaphore_post(semaphore);
    assert_true(rk_semaphore_wait_until(semaphore, UINT64_MAX));
    rk_semaphore_destroy(semaphore);
}

static void spin_until_cancelled(void *user, const rk_work *work) {
    (void)user;
    while (!rk_work_is_cancelled(work)) {
        rk_thread_yield();
    }
}

static void catching_up_gives_up_on_work_that_never_ends(void **state) {
    (void)state;
    rk_tasks *tasks = rk_tasks_create(&(rk_tasks_desc){0});
    const rk_work_id endless = rk_tasks_start(tasks, &(rk_work_desc){.run = spin_until_cancelled});
    uint64_t patience_ns = 1000000;
    assert_true(rk_tasks_catch_up(tasks, endless, &patience_ns));
    assert_false(rk_tasks_catch_up(tasks, (rk_work_id){0}, &patience_ns));
    assert_int_equal(patience_ns, 0);
    rk_tasks_destroy(tasks);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(catching_up_gives_up_on_work_that_never_ends),
        cmocka_unit_test(posts_run_in_order_and_none_is_lost_at_a_stop),
        cmocka_unit_test(waiting_for_work_serves_its_invocations),
        cmocka_unit_test(a_busy_pool_delays_neither_a_wait_nor_a_cancellation),
        cmocka_unit_test(work_that_drops_its_own_owner_does_not_deadlock),
        cmocka_unit_test(a_stop_at_any_moment_fails_invocations_and_resumes_everything_once),
        TEST_IN_SPACE(after_a_handover_the_old_thread_fails_the_check),
        cmocka_unit_test(the_latest_value_is_whole_and_never_older),
        cmocka_unit_test(a_timed_wait_ends_at_a_post_or_at_its_deadline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
