#include "couch.h"

#include "runtime/game.h"
#include <retick/host.h>
#include <retick/query.h>
#include <stdio.h>

enum { TICK_RATE = 100, TICK_NS = 1000000000 / TICK_RATE };

void couch_write(couch *c, const char *path, const char *text) {
    char *json = (char *)rk_arena_string(&c->space->arena, text);
    for (char *quote = strchr(json, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    test_write(c->space, path, json);
}

int couch_create(void **state) {
    const int status = test_space_create(state);
    couch *c = RK_NEW(couch, 1);
    c->space = *state;
    test_report_start(&c->problems);
    couch_write(c, "game.json",
                "{'start_scene': 'main.scene', 'tick_rate': 100, 'threads': 1, 'assets.watch': false,"
                " 'history': {'rewind_seconds': 2, 'rewind_key': 'R'}, 'window': {'width': 64, 'height': 48},"
                " 'actions': {'fire': {'type': 'button', 'players': [{'keys': 'Space'}, {'keys': 'Enter'}]}}}");
    couch_write(c, "assets/main.scene", "{}");
    *state = c;
    return status;
}

int couch_destroy(void **state) {
    couch *c = *state;
    couch_stop(c);
    rk_array_free(&c->problems.lines);
    rk_array_free(&c->notes);
    *state = c->space;
    free(c);
    return test_space_destroy(state);
}

int couch_stop(couch *c) {
    if (c->game == NULL) {
        rk_sim_destroy(c->sim);
    }
    const int status = rk_game_destroy(c->game);
    c->game = NULL;
    c->sim = NULL;
    return status;
}

// A tick's line ends with its text, after the last colon.
static void note_log(void *user, rk_log_level level, const char *category, const char *text) {
    if (strcmp(category, "tick") == 0) {
        couch_note(user, "%s", level == RK_LOG_INFO ? strrchr(text, ':') + 2 : text);
    }
}

void couch_start(couch *c, const rk_module *module, const char *const *settings, rk_session_desc session) {
    couch_stop(c);
    rk_builder *builder =
        rk_builder_create(&(rk_builder_desc){.project = c->space->folder, .report = &c->problems.report});
    assert_non_null(builder);
    rk_builder_add_standard(builder);
    assert_true(module == NULL || rk_builder_add_module(builder, module));
    rk_builder_add_service(builder, &(rk_service_desc){.name = "couch", .instance = c});
    const rk_game_desc desc = {.settings = settings, .ignores_user = true, .waits_for_scenes = true};
    c->game = rk_builder_assemble(builder, &desc, &session);
    if (c->game == NULL || !rk_game_start(c->game, &desc.scene)) {
        fail_msg("the game did not start:\n%s", couch_problems(c));
        return;
    }
    rk_logger_set_sink(c->game->logger, note_log, c);
    couch_frame(c, 0);
}

static void note_message(void *user, const rk_message *message) {
    couch_note(user, "%s", message->text);
}

void couch_start_sim(couch *c, const rk_module *module, rk_sim_desc desc) {
    couch_stop(c);
    desc.modules = (const rk_module *const[]){module, NULL};
    desc.tick_rate = TICK_RATE;
    desc.actions = &(rk_action_desc){"fire"};
    desc.action_count = 1;
    desc.thread_count = desc.thread_count != 0 ? desc.thread_count : 1;
    desc.on_message = note_message;
    desc.user = c;
    c->sim = rk_sim_create(&desc, NULL);
    assert_non_null(c->sim);
    c->world = rk_sim_world(c->sim);
}

void couch_frame(couch *c, uint64_t ns) {
    c->now += ns;
    rk_game_frame(c->game, c->now);
    c->sim = rk_game_sim(c->game);
    c->world = rk_sim_world(c->sim);
}

void couch_run(couch *c, uint32_t ticks) {
    for (uint32_t i = 0; i < ticks; i++) {
        if (c->game != NULL) {
            couch_frame(c, TICK_NS);
        } else {
            rk_sim_tick(c->sim);
        }
    }
}

void couch_load(couch *c, const char *path) {
    const char *parameter = rk_arena_format(&c->space->arena, "path=%s", path);
    rk_game_load_scene(c->game, &(rk_scene_request){"scene", RK_STRINGS(parameter)});
    couch_frame(c, 0);
    assert_false(rk_game_is_loading(c->game, NULL));
}

void couch_key(couch *c, rk_key key, bool is_down) {
    rk_game_send_key(c->game, key, is_down, c->now);
}

void couch_redo(couch *c, uint64_t tick) {
    const uint64_t present = rk_sim_now(c->sim);
    assert_true(rk_sim_rollback(c->sim, tick, NULL));
    while (rk_sim_now(c->sim) < present) {
        rk_sim_tick(c->sim);
    }
}

void couch_note(couch *c, const char *format, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    rk_text_printf(&c->notes, "%s ", text);
}

const char *couch_take_notes(couch *c) {
    const char *notes = rk_arena_string(&c->space->arena, rk_text_string(&c->notes));
    rk_array_free(&c->notes);
    return notes;
}

const char *couch_problems(const couch *c) {
    return rk_text_string(&c->problems.lines);
}

void *couch_get(const couch *c, rk_entity entity, const rk_type *type, void *out) {
    assert_true(rk_world_get(c->world, entity, type, out));
    return out;
}

uint32_t couch_count(const couch *c, const rk_type *type) {
    uint32_t count = 0;
    for (rk_rows rows = rk_query_begin(c->world, &(rk_query_desc){.with = RK_TYPES(type)}); rk_query_next(&rows);) {
        count += rows.count;
    }
    return count;
}
