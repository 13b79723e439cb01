// The steps of a frame, and frame systems.
#include "rig.h"
#include "show.h"
#include <show_module.h>

typedef struct step {
    rig *r;
    const char *name;
} step;

static void note_step(void *user) {
    const step *s = user;
    rig_note(s->r, "%s", s->name);
}

static void note_phase(void *user, const rk_frame *frame) {
    (void)frame;
    note_step(user);
}

static step *new_step(rig *r, const char *name) {
    step *s = RK_ARENA_NEW(&r->space->arena, step, 1);
    *s = (step){r, name};
    return s;
}

static void add_noting_hook(rig *r, rk_phase phase, const char *name) {
    rk_builder_add_hook(r->builder,
                        &(rk_hook_desc){.name = name, .phase = phase, .run = note_phase, .user = new_step(r, name)});
}

RK_EVENT(bell, { char unused; });

static void note_bell(void *user, const bell *event, rk_delivery *delivery) {
    (void)event;
    (void)delivery;
    rig_note(user, "event");
}

static void note_key(void *user, const rk_key_changed *event, rk_delivery *delivery) {
    (void)delivery;
    rig_note(user, "%s:%s", event->is_down ? "down" : "up", event->key == RK_KEY_A ? "A" : "other");
}

static void note_update(rk_scene *scene, const rk_frame *frame) {
    rig_note(RK_SERVICE(frame->services, rig, NULL), "%s-update", rk_scene_name(scene));
}

static void note_render(rk_scene *scene, const rk_frame *frame) {
    rig_note(RK_SERVICE(frame->services, rig, NULL), "%s-render", rk_scene_name(scene));
}

typedef struct noting_source {
    rk_input_source source;
    rig *r;
} noting_source;

static void note_tick(rk_input_source *self, uint64_t tick, uint32_t player, int16_t *levels) {
    (void)player;
    (void)levels;
    rig_note(((noting_source *)self)->r, "tick%d", (int)tick);
}

static void a_frame_takes_its_steps_in_order(void **state) {
    rig *r = *state;
    add_noting_hook(r, RK_PHASE_PUBLISH, "publish");
    add_noting_hook(r, RK_PHASE_PRE_RENDER, "pre-render");
    add_noting_hook(r, RK_PHASE_LATE_UPDATE, "late");
    add_noting_hook(r, RK_PHASE_UPDATE, "update");
    add_noting_hook(r, RK_PHASE_CAPTURE, "capture");
    add_noting_hook(r, RK_PHASE_PRE_UPDATE, "pre-update");
    add_noting_hook(r, RK_PHASE_AUDIO, "audio");
    noting_source source = {{note_tick}, r};
    rk_builder_add_service(r->builder, &(rk_service_desc){.name = "rk_input_source", .instance = &source});
    rk_builder_add_scene(r->builder, &(rk_scene_desc){.name = "hall", .update = note_update, .render = note_render});
    START(r, .scene.name = "hall");
    RK_SUBSCRIBE(r->events, bell, note_bell, .user = r);
    RK_SUBSCRIBE(r->events, rk_key_changed, note_key, .user = r);
    rig_take_notes(r);

    rk_timers_next_frame(RK_SERVICE(rk_game_services(r->game), rk_timers, NULL), note_step, new_step(r, "timer"), NULL);
    RK_QUEUE(r->events, bell, &(bell){0});
    rk_game_send_key(r->game, RK_KEY_A, true, r->now);
    rk_tasks_post(r->tasks, note_step, new_step(r, "post"));
    rig_frame(r, 30 * MS);
    assert_notes(r, "post down:A event audio timer pre-update tick0 tick1 capture tick2 update hall-update late "
                    "pre-render hall-render publish ");

    rk_game_set_mode(r->game, RK_MODE_EDIT);
    rig_frame(r, 30 * MS);
    assert_notes(r, "pre-render hall-render publish ");
}

static void start_and_stop_hooks_run_once_for_the_game_and_for_each_scene(void **state) {
    rig *r = *state;
    add_noting_hook(r, RK_PHASE_GAME_STOP, "game-stop");
    add_noting_hook(r, RK_PHASE_SCENE_STOP, "stop");
    add_noting_hook(r, RK_PHASE_SCENE_START, "start");
    add_noting_hook(r, RK_PHASE_GAME_START, "game-start");
    START(r);
    assert_notes(r, "initialise:first game-start start ");
    LOAD_ROOM(r, "id=b");
    rig_finish_loading(r);
    assert_notes(r, "initialise:b stop unload:first start ");
    rig_stop(r);
    assert_notes(r, "stop game-stop unload:b ");
}

static void frames_hear_of_each_key_and_lost_focus_releases_them(void **state) {
    rig *r = *state;
    START(r);
    RK_SUBSCRIBE(r->events, rk_key_changed, note_key, .user = r);
    rig_take_notes(r);
    rk_game_send_key(r->game, RK_KEY_A, true, r->now);
    rk_game_send_key(r->game, RK_KEY_A, true, r->now);
    rk_game_send_key(r->game, RK_KEY_COUNT, true, r->now);
    rig_frame(r, MS);
    assert_true(rk_game_key_is_down(r->game, RK_KEY_A));
    rk_game_send_focus_lost(r->game, r->now);
    rig_frame(r, MS);
    assert_false(rk_game_key_is_down(r->game, RK_KEY_A));
    assert_notes(r, "down:A up:A ");
}

static void *create_ticket(rk_services *services, void *user, rk_error *err) {
    (void)services;
    (void)err;
    ++*(int *)user;
    ticket *made = RK_NEW(ticket, 1);
    made->number = 1;
    return made;
}

static void destroy_ticket(void *instance, void *user) {
    --*(int *)user;
    free(instance);
}

typedef struct show {
    scoreboard board;
    int tickets_alive;
} show;

static show *add_show(rig *r) {
    show *s = RK_ARENA_NEW(&r->space->arena, show, 1);
    assert_true(rk_builder_add_module(r->builder, &show_module));
    rk_builder_add_service(r->builder, &(rk_service_desc){.name = "scoreboard", .instance = &s->board});
    rk_builder_add_service(r->builder, &(rk_service_desc){"ticket", RK_LIFETIME_TRANSIENT, create_ticket,
                                                          destroy_ticket, &s->tickets_alive});
    return s;
}

static void systems_get_their_services_and_keep_to_their_order_and_modes(void **state) {
    rig *r = *state;
    const show *s = add_show(r);
    START(r);
    rig_frames(r, 2, 30 * MS);
    assert_string_equal(s->board.order, "dcba");
    assert_int_equal(s->tickets_alive, 0);

    rk_game_set_mode(r->game, RK_MODE_PREVIEW);
    rig_frames(r, 4, 30 * MS);
    rk_game_set_mode(r->game, RK_MODE_EDIT);
    rig_frame(r, 30 * MS);
    assert_int_equal(s->board.frames, 3);
    assert_int_equal(s->board.previews, 4);
    assert_int_equal(s->board.drawings, 8);
    assert_int_equal(rig_tally(r).ticks, 6);
}

static float number_of(rig *r, rk_entity entity, const rk_type *type) {
    float number = 0;
    assert_true(rk_world_get(rig_world(r), entity, type, &number));
    return number;
}

static void systems_write_volatile_components_and_local_entities_only(void **state) {
    rig *r = *state;
    add_show(r);
    START(r);
    const rk_value values[] = {RK_VALUE(Heat, .degrees = 20), RK_VALUE(Glow), RK_VALUE(Shaded)};
    const rk_entity simulated = rk_world_spawn(rig_world(r), values, 2, NULL);
    const rk_entity shaded = rk_world_spawn(rig_world(r), values, 3, NULL);
    const rk_entity dull = rk_world_spawn(rig_world(r), values, 1, NULL);
    const rk_entity local = rk_world_spawn_local(rig_world(r), values, 2, NULL);
    const uint64_t hash = rk_world_hash(rig_world(r));

    rig_frames(r, 2, 0);

    assert_true(number_of(r, simulated, RK_TYPE(Glow)) == 120 && number_of(r, simulated, RK_TYPE(Heat)) == 20);
    assert_true(number_of(r, local, RK_TYPE(Glow)) == 119 && number_of(r, local, RK_TYPE(Heat)) == 18);
    assert_true(number_of(r, shaded, RK_TYPE(Glow)) == 0);
    assert_false(rk_world_has(rig_world(r), dull, RK_TYPE(Glow)));
    assert_int_equal(rk_world_hash(rig_world(r)), hash);
}

static void a_system_that_fails_three_frames_running_is_off_until_the_next_scene(void **state) {
    rig *r = *state;
    scoreboard *board = &add_show(r)->board;
    START(r);
    for (int round = 0; round < 2; round++) {
        board->shakes = true;
        rig_frames(r, 2, 0);
        board->shakes = false;
        rig_frame(r, 0);
    }
    board->shakes = true;
    rig_frames(r, 10, 0);
    assert_int_equal(board->shaky_runs, 1 + 6 + 3);
    assert_int_equal(board->frames, 1 + 6 + 10);
    assert_contains(r->log.items, "[error frame] shaky failed in frame 9: run 10\n");
    assert_int_equal(rig_occurrences(rig_problems(r), "RK1021: shaky has failed three times"), 1);

    LOAD_ROOM(r, "id=b");
    rig_finish_loading(r);
    assert_int_equal(board->shaky_runs, 11);
}

static void a_system_whose_service_is_missing_fails_and_names_it(void **state) {
    rig *r = *state;
    scoreboard board = {0};
    assert_true(rk_builder_add_module(r->builder, &show_module));
    rk_builder_add_service(r->builder, &(rk_service_desc){.name = "scoreboard", .instance = &board});
    START(r);
    rig_frames(r, 10, 0);
    assert_int_equal(board.frames, 0);
    assert_int_equal(rig_occurrences(rig_problems(r), "RK1100: there is no service 'ticket'"), 1);
}

typedef struct vandal {
    rk_input_source source;
    rig *r;
    uint32_t tries, successes;
} vandal;

static void vandalise(void *user) {
    vandal *v = user;
    rk_world *world = rig_world(v->r);
    const rk_entity victim = rk_world_next(world, (rk_entity){0});
    v->tries++;
    v->successes += rk_world_is_alive(world, rk_world_spawn(world, &RK_VALUE(Newborn), 1, NULL));
    v->successes += rk_world_set_resource(world, RK_VALUE(Plan, .bonus = 9), NULL);
    v->successes += rk_world_set(world, victim, RK_VALUE(rk_transform, .rotation = 1), NULL);
    v->successes += rk_world_add(world, victim, RK_VALUE(Newborn), NULL);
    v->successes += rk_world_remove(world, victim, RK_TYPE(rk_transform), NULL);
    v->successes += rk_world_despawn(world, victim, NULL);
}

static void vandalise_in_phase(void *user, const rk_frame *frame) {
    vandal *v = user;
    v->r->game = frame->game;
    vandalise(v);
}

static void vandalise_in_input(rk_input_source *self, uint64_t tick, uint32_t player, int16_t *levels) {
    (void)tick;
    (void)player;
    (void)levels;
    vandalise(self);
}

static void nothing_on_the_frame_side_can_change_simulated_state_in_play(void **state) {
    rig *r = *state;
    vandal v = {{vandalise_in_input}, r};
    for (rk_phase phase = 0; phase < RK_PHASE_COUNT; phase++) {
        rk_builder_add_hook(r->builder,
                            &(rk_hook_desc){.name = "vandal", .phase = phase, .run = vandalise_in_phase, .user = &v});
    }
    rk_builder_add_service(r->builder, &(rk_service_desc){.name = "rk_input_source", .instance = &v});
    START(r, .scene = {"scene", RK_STRINGS("path=main.scene")});
    rk_tasks_post(r->tasks, vandalise, &v);
    rig_frame(r, 10 * MS);
    rk_game_destroy(r->game);
    r->game = NULL;
    // Four start and stop hooks, six phases in each frame, and the capture, the input and the post.
    assert_int_equal(v.tries, 4 + 2 * 6 + 3);
    assert_int_equal(v.successes, 0);
}

static void an_editor_can_change_simulated_state_from_a_frame(void **state) {
    rig *r = *state;
    vandal v = {.r = r};
    START(r, .scene = {"scene", RK_STRINGS("path=main.scene")}, .mode = RK_MODE_EDIT);
    rk_tasks_post(r->tasks, vandalise, &v);
    rig_frame(r, 0);
    assert_int_equal(v.successes, 6);
}

static void despawn_all_by_command(void *user, const rk_frame *frame) {
    rk_commands *commands = rk_world_commands(frame->world);
    rk_despawn(commands, rk_world_next(frame->world, (rk_entity){0}));
    rk_add(commands, rk_spawn(commands, RK_VALUE(Clerk)), RK_VALUE(Newborn));
    const rk_query_desc locals = {.scope = RK_SCOPE_LOCAL};
    for (rk_rows rows = rk_query_begin(frame->world, &locals); rk_query_next(&rows);) {
        rk_despawn(commands, rk_rows_entity(&rows, 0));
    }
    assert_false(rk_world_flush(frame->world, user));
}

static void the_commands_of_a_frame_reach_local_entities_only(void **state) {
    rig *r = *state;
    rk_error err = {0};
    rk_builder_add_hook(
        r->builder,
        &(rk_hook_desc){.name = "sweep", .phase = RK_PHASE_UPDATE, .run = despawn_all_by_command, .user = &err});
    START(r);
    const rk_entity local = rk_world_spawn_local(rig_world(r), &RK_VALUE(Newborn), 1, NULL);
    const uint64_t hash = rk_world_hash(rig_world(r));

    rig_frame(r, 0);

    assert_false(rk_world_is_alive(rig_world(r), local));
    assert_contains(err.message, "a frame cannot change simulated");
    assert_true(rk_world_flush(rig_world(r), NULL));
    assert_int_equal(rk_world_hash(rig_world(r)), hash);
}

static void note_change(void *user, const rk_world_changed *event, rk_delivery *delivery) {
    (void)delivery;
    const bool is_there = rk_world_has(rig_world(user), event->change.entity, RK_TYPE(Newborn));
    if (event->change.kind == RK_CHANGE_SPAWNED) {
        rig_note(user, "spawned:%s", is_there ? rig_room(user) : "nowhere");
    } else if (event->change.kind == RK_CHANGE_ADDED && !is_there) {
        rig_note(user, "added:%s", event->change.type->name);
    }
}

static void structural_changes_are_told_of_the_running_scene_from_its_first_tick(void **state) {
    rig *r = *state;
    START(r, .waits_for_scenes = true, .settings = RK_STRINGS("resources.Plan.spawn_at=1"));
    RK_SUBSCRIBE(r->events, rk_world_changed, note_change, .user = r);
    rig_take_notes(r);
    rig_frame(r, 10 * MS);
    assert_notes(r, "");
    rig_frame(r, 0);
    assert_notes(r, "spawned:first ");

    // The scene ends in the frame of this spawn, and the next one spawns before that frame is over.
    r->gate_is_open = true;
    rig_plan(r, (Plan){.spawn_at = 2, .slow_room_at = 2});
    rig_frame(r, 20 * MS);
    rig_frame(r, 0);
    assert_notes(r, "initialise:slow unload:first spawned:slow ");
}

static void writing_a_component_is_no_structural_change(void **state) {
    rig *r = *state;
    add_show(r);
    START(r);
    rk_world_spawn_local(rig_world(r), &RK_VALUE(Heat), 1, NULL);
    RK_SUBSCRIBE(r->events, rk_world_changed, note_change, .user = r);
    rig_take_notes(r);
    rig_frames(r, 3, 0);
    assert_notes(r, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_RIG(a_frame_takes_its_steps_in_order),
        TEST_IN_RIG(start_and_stop_hooks_run_once_for_the_game_and_for_each_scene),
        TEST_IN_RIG(frames_hear_of_each_key_and_lost_focus_releases_them),
        TEST_IN_RIG(systems_get_their_services_and_keep_to_their_order_and_modes),
        TEST_IN_RIG(systems_write_volatile_components_and_local_entities_only),
        TEST_IN_RIG(a_system_that_fails_three_frames_running_is_off_until_the_next_scene),
        TEST_IN_RIG(a_system_whose_service_is_missing_fails_and_names_it),
        TEST_IN_RIG(nothing_on_the_frame_side_can_change_simulated_state_in_play),
        TEST_IN_RIG(the_commands_of_a_frame_reach_local_entities_only),
        TEST_IN_RIG(an_editor_can_change_simulated_state_from_a_frame),
        TEST_IN_RIG(structural_changes_are_told_of_the_running_scene_from_its_first_tick),
        TEST_IN_RIG(writing_a_component_is_no_structural_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
