// Games beside each other, and stopping one that other threads are using.
#include "rig.h"
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROUNDS = 40 };

typedef struct player {
    rig *r;
    uint32_t number;
    uint64_t hash;
} player;

static void start_playing(player *p) {
    START(p->r, .seed = p->number, .waits_for_scenes = true,
          .settings = RK_STRINGS(p->number == 0 ? "tick_rate=60" : "tick_rate=480", "resources.Plan.document_at=17"));
}

static void play_round(player *p, uint32_t round) {
    rk_game_send_key(p->r->game, RK_KEY_SPACE, (round + p->number) % 2 == 0, p->r->now);
    rig_frame(p->r, 30 * MS);
    p->hash = p->hash * 31 + rk_sim_hash(rk_game_sim(p->r->game));
}

static void play_alone(void *argument) {
    player *p = argument;
    start_playing(p);
    for (uint32_t round = 0; round < ROUNDS; round++) {
        play_round(p, round);
    }
    rig_stop(p->r);
    rig_begin(p->r);
}

static void two_games_in_one_process_play_as_each_does_alone(void **state) {
    void *other = NULL;
    rig_create(&other);
    player alone[] = {{*state, 0}, {other, 1}};
    player threaded[] = {{*state, 0}, {other, 1}};
    player interleaved[] = {{*state, 0}, {other, 1}};
    play_alone(&alone[0]);
    play_alone(&alone[1]);

    rk_thread *thread = rk_thread_start("other game", play_alone, &threaded[1]);
    play_alone(&threaded[0]);
    rk_thread_join(thread);

    start_playing(&interleaved[0]);
    start_playing(&interleaved[1]);
    for (uint32_t turn = 0; turn < 2 * ROUNDS; turn++) {
        play_round(&interleaved[turn % 2], turn / 2);
    }
    rk_game_quit(interleaved[1].r->game, 3);
    rig_destroy(&other);
    assert_false(rk_game_is_over(interleaved[0].r->game));

    assert_int_not_equal(alone[0].hash, alone[1].hash);
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(threaded[i].hash, alone[i].hash);
        assert_int_equal(interleaved[i].hash, alone[i].hash);
    }
}

static void stopping_cancels_a_load_and_unloads_both_scenes(void **state) {
    rig *r = *state;
    START(r);
    LOAD_ROOM(r, "id=slow", "gate=shut");
    AWAIT(r->loads_at_gate == 1, (void)0)
    assert_int_equal(rig_stop(r), 0);
    const char *notes = rig_take_notes(r);
    assert_int_equal(rig_occurrences(notes, "unload:first"), 1);
    assert_int_equal(rig_occurrences(notes, "unload:slow"), 1);
}

static void count_call(void *user) {
    ++*(atomic_int *)user;
}

static bool invoke_until_refused(rk_scene *scene, rk_report *report) {
    (void)report;
    rig *r = RK_SERVICE(rk_scene_services(scene), rig, NULL);
    while (rk_tasks_invoke(r->tasks, count_call, &r->loads_at_gate)) {
    }
    return true;
}

static void stopping_does_not_wait_for_a_load_that_waits_for_the_game_thread(void **state) {
    rig *r = *state;
    rk_builder_add_scene(r->builder, &(rk_scene_desc){.name = "nag", .load = invoke_until_refused});
    START(r);
    rk_game_load_scene(r->game, &(rk_scene_request){"nag"});
    AWAIT(r->loads_at_gate >= 3, rig_frame(r, MS))
    assert_int_equal(rig_stop(r), 0);
}

typedef struct nag {
    rig *r;
    rk_thread *thread;
    atomic_int calls;
    atomic_bool has_ended;
} nag;

static void run_nag(void *argument) {
    nag *n = argument;
    while (rk_tasks_invoke(n->r->tasks, count_call, &n->calls)) {
    }
    n->has_ended = true;
}

static void join_nag(void *user, const rk_frame *frame) {
    (void)frame;
    nag *n = user;
    AWAIT(n->has_ended, (void)0)
    rk_thread_join(n->thread);
}

static void a_stop_hook_can_join_a_thread_that_invokes(void **state) {
    nag n = {.r = *state};
    rk_builder_add_hook(n.r->builder, &(rk_hook_desc){"join", RK_PHASE_GAME_STOP, .run = join_nag, &n});
    START(n.r);
    n.thread = rk_thread_start("nag", run_nag, &n);
    AWAIT(n.calls >= 3, rig_frame(n.r, MS))
    rig_stop(n.r);
    assert_true(n.has_ended);
}

static void note_scene(void *user) {
    rig *r = user;
    rig_note(r, "post:%s", rk_game_scene(r->game) != NULL ? rig_room(r) : "nowhere");
}

static void a_post_that_no_frame_took_still_finds_the_scene(void **state) {
    rig *r = *state;
    START(r);
    assert_true(rk_tasks_post(r->tasks, note_scene, r));
    rig_stop(r);
    assert_notes(r, "initialise:first post:first unload:first ");
}

static void pause_game(void *argument) {
    rk_game_set_paused(argument, true);
}

static void a_debug_build_names_a_call_from_the_wrong_thread(void **state) {
#ifdef NDEBUG
    skip();
#endif
    rig *r = *state;
    START(r);
    const char *path = test_write(r->space, "errors.txt", "");
    const pid_t child = fork();
    if (child == 0) {
        (void)signal(SIGABRT, SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        if (freopen(path, "w", stderr) != NULL && setvbuf(stderr, NULL, _IONBF, 0) == 0) {
            rk_thread_join(rk_thread_start("stranger", pause_game, r->game));
        }
        _exit(0);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status));
    assert_contains(test_read(r->space, path), "rk_game_set_paused belongs to the game thread");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_RIG(a_debug_build_names_a_call_from_the_wrong_thread),
        TEST_IN_RIG(two_games_in_one_process_play_as_each_does_alone),
        TEST_IN_RIG(stopping_cancels_a_load_and_unloads_both_scenes),
        TEST_IN_RIG(stopping_does_not_wait_for_a_load_that_waits_for_the_game_thread),
        TEST_IN_RIG(a_post_that_no_frame_took_still_finds_the_scene),
        TEST_IN_RIG(a_stop_hook_can_join_a_thread_that_invokes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
