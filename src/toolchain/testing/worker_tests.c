// <retick/test.h>
#include "base/numbers.h"
#include "base/os/path.h"
#include "sim/diff.h"
#include "toolchain/testing/worker.h"
#include <setjmp.h>

enum { FRAMES_PER_SECOND = 60 };
#define SECOND_NS UINT64_C(1000000000)

struct rk_test {
    rk_input_source input; ///< First, so that it leads to the test.
    int16_t levels[RK_MAX_PLAYERS][RK_MAX_ACTIONS];
    rk_worker *worker;
    rk_place place;
    uint64_t ticks_passed;
    rk_arena arena;
    jmp_buf end;
};

void rk_test_add_(rk_builder *builder, const char *name, rk_place place, void (*body)(rk_test *test)) {
    rk_worker *worker = builder->test_worker;
    if (worker != NULL) {
        rk_array_push(&worker->tests, (rk_listed_test){name, place, body});
    }
}

static const char *full_name(rk_arena *arena, const rk_listed_test *test) {
    const char *file = test->place.file;
    const char *inside = rk_starts_with(file, "tests/") ? file + strlen("tests/") : rk_path_name(file);
    return rk_arena_format(arena, "%s/%s", inside, test->name);
}

void rk_worker_list_tests(const rk_worker *worker) {
    rk_arena arena = {0};
    for (size_t i = 0; i < worker->tests.count; i++) {
        rk_worker_note(RK_NOTE_TEST, full_name(&arena, &worker->tests.items[i]));
    }
    rk_arena_free(&arena);
}

static _Noreturn void fail(rk_test *test, rk_place place, const char *cause) {
    const rk_worker *worker = test->worker;
    rk_text text = {0};
    rk_builder_locate(worker->game != NULL ? worker->game->parts : worker->builder, place.file, &text);
    rk_text_printf(&text, ":%u: %s", place.line, cause);
    if (worker->game != NULL && worker->game->scene != NULL) {
        rk_text_printf(&text, " (after %llu ticks)", (unsigned long long)rk_sim_now(rk_game_sim(worker->game)));
    }
    rk_worker_fail(test->worker, text.items);
    rk_array_free(&text);
    longjmp(test->end, 1);
}

static void end_if_failed(rk_test *test) {
    if (test->worker->has_failed) {
        longjmp(test->end, 1);
    }
}

static void sample(rk_input_source *self, uint64_t tick, uint32_t player, int16_t *levels) {
    const rk_test *test = (const rk_test *)self;
    (void)tick;
    memcpy(levels, test->levels[player], test->worker->game->parts->project.action_count * sizeof *levels);
}

void rk_test_start(rk_test *test, const rk_test_desc *desc) {
    rk_worker *worker = test->worker;
    if (worker->game != NULL || desc->players > RK_MAX_PLAYERS) {
        fail(test, test->place,
             worker->game != NULL ? "the game has started already; call rk_test_start once, before anything else"
                                  : "there are too many players; use at most 64");
    }
    bool has_started = rk_worker_assemble(worker, desc->seed, desc->players, (rk_session_desc){0});
    if (has_started) {
        worker->game->input_source = &test->input;
        const rk_scene_request scene = desc->scene == NULL ? *rk_worker_usual_scene(worker)
                                       : rk_is_scene_name(desc->scene)
                                           ? (rk_scene_request){desc->scene, desc->parameters}
                                           : rk_request_for_document(&test->arena, desc->scene);
        has_started = rk_game_start(worker->game, &scene);
    }
    if (has_started) {
        rk_game_frame(worker->game, 0);
    } else {
        rk_worker_fail(worker, "the game does not start");
    }
    end_if_failed(test);
}

rk_game *rk_test_game(rk_test *test) {
    if (test->worker->game == NULL) {
        rk_test_start(test, &(rk_test_desc){0});
    }
    return test->worker->game;
}

rk_world *rk_test_world(rk_test *test) {
    return rk_scene_world(rk_game_scene(rk_test_game(test)));
}

static void set_level(rk_test *test, uint32_t player, uint32_t action, int32_t level) {
    const rk_game *game = rk_test_game(test);
    if (!rk_game_player_is_local(game, player) || action >= game->parts->project.action_count) {
        fail(test, test->place,
             rk_arena_format(&test->arena,
                             "player %u is not in the game, or has no such action; give rk_test_start "
                             "more players",
                             player));
    }
    test->levels[player][action] = (int16_t)level;
}

void rk_test_button(rk_test *test, uint32_t player, rk_button button, bool is_down) {
    set_level(test, player, button.action, is_down);
}

static int32_t nearest(float value, float limit) {
    const float within = value > -limit ? rk_min(value, limit) : -limit;
    return (int32_t)(within + (within < 0 ? -0.5f : 0.5f));
}

void rk_test_axis(rk_test *test, uint32_t player, rk_axis axis, float value) {
    const float steps = rk_test_game(test)->parts->project.actions[axis.action % RK_MAX_ACTIONS].axis_steps;
    set_level(test, player, axis.action, nearest(value * steps, steps));
}

void rk_test_pointer(rk_test *test, uint32_t player, rk_pointer pointer, rk_vec2 position) {
    const float coordinates[] = {position.x, position.y};
    for (uint32_t i = 0; i < RK_COUNT(coordinates); i++) {
        const int32_t steps = nearest(coordinates[i] * RK_POINTER_STEPS_PER_PIXEL_, 1 << 26);
        const int32_t page = nearest((float)steps / RK_POINTER_STEPS_PER_PAGE_, INT16_MAX);
        set_level(test, player, pointer.action + 2 * i, steps - page * RK_POINTER_STEPS_PER_PAGE_);
        set_level(test, player, pointer.action + 2 * i + 1, page);
    }
}

void rk_test_run(rk_test *test, uint32_t ticks) {
    rk_game *game = rk_test_game(test);
    const uint64_t rate = game->settings.tick_rate;
    const uint64_t per_frame = rk_later(rk_earlier(rate / FRAMES_PER_SECOND, game->settings.max_catch_up_ticks), 1);
    for (const uint64_t end = test->ticks_passed + ticks; test->ticks_passed < end && !rk_game_is_over(game);) {
        const uint64_t passed = rk_earlier(test->ticks_passed + per_frame, end);
        test->ticks_passed = passed;
        rk_game_frame(game, passed / rate * SECOND_NS + (passed % rate * SECOND_NS + rate - 1) / rate);
    }
    end_if_failed(test);
}

void rk_test_run_seconds(rk_test *test, float seconds) {
    const float ticks = seconds * (float)rk_test_game(test)->settings.tick_rate;
    rk_test_run(test, (uint32_t)nearest(rk_max(ticks, 0), 1 << 30));
}

rk_entity rk_test_spawn_(rk_test *test, rk_place place, const rk_value *values) {
    size_t count = 0;
    while (values[count].type != NULL) {
        count++;
    }
    rk_error err;
    const rk_entity entity = rk_world_spawn(rk_test_world(test), values, count, &err);
    if (rk_entity_is_none(entity)) {
        fail(test, place, err.message);
    }
    return entity;
}

rk_entity rk_test_find_(rk_test *test, rk_place place, const char *name) {
    const rk_entity entity = rk_world_find(rk_test_world(test), name);
    if (rk_entity_is_none(entity)) {
        fail(test, place, rk_arena_format(&test->arena, "no living entity is called \"%s\"", name));
    }
    return entity;
}

const void *rk_test_get_(rk_test *test, rk_place place, rk_entity entity, const rk_type *type) {
    const rk_world *world = rk_test_world(test);
    void *copy = rk_arena_alloc(&test->arena, 1, type->size);
    const bool is_resource = type->role == RK_ROLE_RESOURCE;
    if (is_resource ? rk_world_get_resource(world, type, copy) : rk_world_get(world, entity, type, copy)) {
        return copy;
    }
    fail(test, place,
         rk_world_is_alive(world, entity)
             ? rk_arena_format(&test->arena, "entity %u has no %s", entity.index, type->name)
             : rk_arena_format(&test->arena, "the entity is not alive, so it has no %s", type->name));
}

static const char *number_text(rk_arena *arena, double value) {
    if (value > -0x1p63 && value < 0x1p63 && value == (double)(int64_t)value) {
        return rk_arena_format(arena, "%lld", (long long)value);
    }
    char *text = RK_ARENA_NEW(arena, char, RK_FLOAT_TEXT_SIZE);
    rk_format_float((float)value, text);
    return text;
}

void rk_test_expect_(rk_test *test, rk_place place, bool holds, const char *text, const double *both) {
    rk_arena *arena = &test->arena;
    if (!holds && both != NULL) {
        fail(test, place,
             rk_arena_format(arena, "expected %s, but they are %s and %s", text, number_text(arena, both[0]),
                             number_text(arena, both[1])));
    } else if (!holds) {
        fail(test, place, rk_arena_format(arena, "expected %s", text));
    }
}

static void run_body(rk_test *test, const rk_listed_test *listed) {
    test->place = listed->place;
    if (setjmp(test->end) == 0) {
        listed->body(test);
    }
}

void rk_worker_run_test(rk_worker *worker) {
    rk_test *test = RK_NEW(rk_test, 1);
    test->input.sample = sample;
    test->worker = worker;
    size_t at = 0;
    while (at < worker->tests.count && strcmp(full_name(&test->arena, &worker->tests.items[at]), worker->test) != 0) {
        at++;
    }
    if (at < worker->tests.count) {
        run_body(test, &worker->tests.items[at]);
    } else {
        rk_worker_fail(worker, "the test is no longer there");
    }
    // No more ticks run, so the game does not miss its source of input.
    rk_arena_free(&test->arena);
    free(test);
}
