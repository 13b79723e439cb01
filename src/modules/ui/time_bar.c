// The calls of <retick/timeline.h>, as keys and a bar.
#include "modules/ui/time_bar.h"

#include "base/numbers.h"
#include "base/os/path.h"
#include "modules/ui/key_option.h"
#include "modules/ui/ui.h"
#include "runtime/game.h"
#include <retick/ui.h>

#define KEY_OPTION "debug.time_key"
#define TEXT_SIZE 13
#define SECONDS_BEFORE_REPEAT 0.35f
/// How much of the past a loop or a rerun takes, unless the game has been sent further back.
#define USUAL_STRETCH_SECONDS 5

typedef struct rk_time_bar {
    rk_key key;
    float seconds_held; ///< Of a key that steps.
    rk_text outcome;    ///< Of writing a replay.
} rk_time_bar;

static void *create_bar(rk_services *services, void *user, rk_error *err) {
    (void)user;
    rk_time_bar *bar = RK_NEW(rk_time_bar, 1);
    bar->key = rk_key_option_read(RK_SERVICE(services, rk_options, err), KEY_OPTION);
    return bar;
}

static void destroy_bar(void *instance, void *user) {
    (void)user;
    rk_time_bar *bar = instance;
    rk_array_free(&bar->outcome);
    free(bar);
}

/// What one frame's showing works with.
typedef struct showing {
    rk_ui *ui;
    rk_game *game;
    rk_time_bar *bar;
    rk_timeline line;
    uint32_t second; ///< In ticks.
} showing;

static bool button(const showing *s, const char *caption, rk_key key, bool is_enabled, const char *tooltip) {
    const char *hint = key != RK_KEY_NONE ? rk_ui_format(s->ui, "%s (%s)", tooltip, rk_key_name(key)) : tooltip;
    return rk_ui_button(s->ui, caption, .key = key, .tooltip = hint, .is_disabled = !is_enabled, .text_size = TEXT_SIZE,
                        .literal = true);
}

static void go_to(const showing *s, uint64_t position) {
    rk_game_hold(s->game, true);
    rk_game_seek(s->game, position);
}

/// Past the end of the tape, new ticks run.
static void step_forward(const showing *s, uint32_t ticks) {
    if (s->line.position < s->line.end) {
        go_to(s, s->line.position + ticks);
    } else {
        rk_game_hold(s->game, true);
        rk_game_step(s->game, ticks);
    }
}

static bool repeats(const showing *s, rk_key key) {
    return s->bar->seconds_held > SECONDS_BEFORE_REPEAT && rk_game_key_is_down(s->game, key);
}

static void show_steps(const showing *s) {
    const rk_timeline *line = &s->line;
    const bool has_past = line->position > line->first;
    if (button(s, "|<", RK_KEY_HOME, has_past, "To the start")) {
        go_to(s, line->first);
    }
    if (button(s, "<<", RK_KEY_PAGE_UP, has_past, "A second back")) {
        go_to(s, rk_since(line->position, s->second));
    }
    if (button(s, "<", RK_KEY_COMMA, has_past, "A tick back") || repeats(s, RK_KEY_COMMA)) {
        go_to(s, rk_since(line->position, 1));
    }
    const bool is_paused = rk_game_is_paused(s->game);
    if (button(s, is_paused ? "Play" : "Pause", RK_KEY_F6, true, "Play or pause")) {
        rk_game_hold(s->game, !is_paused);
    }
    if (button(s, ">", RK_KEY_PERIOD, true, "A tick on") || repeats(s, RK_KEY_PERIOD)) {
        step_forward(s, 1);
    }
    if (button(s, ">>", RK_KEY_PAGE_DOWN, true, "A second on")) {
        step_forward(s, s->second);
    }
    if (button(s, ">|", RK_KEY_END, line->position < line->end, "To the end")) {
        go_to(s, line->end);
    }
}

static void take_control(const showing *s) {
    rk_game_take_control(s->game);
    rk_game_hold(s->game, false);
    s->game->timeline.shows_bar = false;
}

static void show_loops(const showing *s) {
    const rk_timeline *line = &s->line;
    const bool is_looping = line->loop_first < line->loop_end;
    const uint64_t stretch = (uint64_t)USUAL_STRETCH_SECONDS * s->second;
    const uint64_t first = line->position < line->end ? line->position : rk_since(line->end, stretch);
    if (button(s, is_looping ? "End loop" : "Loop", RK_KEY_F8, line->first < line->end,
               "Repeat from here, or the last seconds. [ and ] move its ends")) {
        rk_game_loop(s->game, is_looping ? 0 : first, is_looping ? 0 : first + stretch);
        rk_game_hold(s->game, is_looping);
    }
    if (s->ui->was_pressed[RK_KEY_LEFT_BRACKET]) {
        rk_game_loop(s->game, line->position, is_looping ? line->loop_end : line->end);
    }
    if (s->ui->was_pressed[RK_KEY_RIGHT_BRACKET] && is_looping) {
        rk_game_loop(s->game, line->loop_first, line->position);
    }
    if (button(s, "Rerun", RK_KEY_NONE, line->first < line->end,
               "Play to the end with the present code, and go on from how that turns out")) {
        rk_game_rerun(s->game, first);
        rk_game_hold(s->game, false);
    }
}

static void write_replay(const showing *s) {
    rk_arena arena = {0};
    const char *folder = rk_project_cache_folder(&arena, &s->game->parts->project);
    const char *name = rk_arena_format(&arena, "tape-%llu.replay", (unsigned long long)s->line.end);
    const char *path = folder != NULL ? rk_path_join(&arena, folder, name) : name;
    rk_error err;
    s->bar->outcome.count = 0;
    if (rk_game_write_replay(s->game, path, &err)) {
        rk_text_printf(&s->bar->outcome, "wrote %s", path);
    } else {
        rk_text_append(&s->bar->outcome, err.message);
    }
    RK_LOG(s->game->logger, RK_LOG_INFO, "replay", "%s", s->bar->outcome.items);
    rk_arena_free(&arena);
}

static const char *describe_place(const showing *s) {
    const rk_timeline *line = &s->line;
    const unsigned long long tick = rk_sim_now(rk_game_sim(s->game));
    const unsigned long long tenths = (line->end - line->position) * 10 / s->second;
    if (line->loop_first < line->loop_end) {
        return rk_ui_format(s->ui, "Tick %llu, in a loop of %llu ticks", tick,
                            (unsigned long long)(line->loop_end - line->loop_first));
    }
    return line->position < line->end
               ? rk_ui_format(s->ui, "Tick %llu, %llu.%llu s before the end", tick, tenths / 10, tenths % 10)
               : rk_ui_format(s->ui, "Tick %llu", tick);
}

static void show_bar(const showing *s) {
    const rk_timeline *line = &s->line;
    rk_ui_label(s->ui, describe_place(s), .text_size = TEXT_SIZE, .literal = true);
    const double length = (double)(line->end - line->first);
    float share = length > 0 ? (float)((double)(line->position - line->first) / length) : 1;
    if (rk_ui_slider(s->ui, &share, .id = 1, .is_disabled = length == 0, .text_size = TEXT_SIZE)) {
        go_to(s, line->first + (uint64_t)((double)share * length + 0.5));
    }
    rk_ui_row(s->ui, .gap = 3);
    show_steps(s);
    rk_ui_space(s->ui, .size.x = 8);
    if (button(s, "Take control", RK_KEY_F7, line->is_playing_back, "Drop the rest of the tape, and play from here")) {
        take_control(s);
    }
    show_loops(s);
    if (button(s, "Write replay", RK_KEY_NONE, true, "Write the whole tape to a file")) {
        write_replay(s);
    }
    rk_ui_end(s->ui);
    if (s->bar->outcome.count > 0) {
        rk_ui_label(s->ui, s->bar->outcome.items, .text_size = TEXT_SIZE, .literal = true);
    }
}

/// Or a player would wonder why the keys do nothing.
static void show_reminder(const showing *s) {
    const char *what = s->line.loop_first < s->line.loop_end ? "Looping" : "Playing back";
    if (rk_ui_overlay(s->ui, what, .anchor = RK_ANCHOR_BOTTOM, .text_size = TEXT_SIZE)) {
        if (button(s, "Take control", RK_KEY_F7, true, "Drop the rest of the tape, and play from here")) {
            take_control(s);
        }
        rk_ui_end(s->ui);
    }
}

static void show(void *user, const rk_frame *frame) {
    (void)user;
    rk_game *game = frame->game;
    rk_timeline_state *timeline = &game->timeline;
    showing s = {RK_SERVICE(frame->services, rk_ui, NULL), game, RK_SERVICE(frame->services, rk_time_bar, NULL),
                 .second = game->settings.tick_rate};
    if (game->online != NULL || s.bar->key == RK_KEY_NONE) {
        return;
    }
    if (s.ui->was_pressed[s.bar->key]) {
        timeline->shows_bar = !timeline->shows_bar;
        rk_game_hold(game, timeline->shows_bar);
        s.bar->outcome.count = 0;
    }
    if (!timeline->shows_bar && (!timeline->is_playing_back || timeline->is_replay)) {
        return;
    }
    s.line = rk_game_timeline(game);
    const bool is_stepping = rk_game_key_is_down(game, RK_KEY_COMMA) || rk_game_key_is_down(game, RK_KEY_PERIOD);
    s.bar->seconds_held = is_stepping ? s.bar->seconds_held + frame->unscaled_dt : 0;
    if (!timeline->shows_bar) {
        show_reminder(&s);
    } else if (rk_ui_overlay(s.ui, "Time", .anchor = RK_ANCHOR_BOTTOM, .gap = 4, .text_size = TEXT_SIZE + 2)) {
        show_bar(&s);
        rk_ui_end(s.ui);
    }
}

void rk_builder_add_time_bar(rk_builder *builder) {
    rk_builder_add_key_option(builder, KEY_OPTION, "F5", "The key that pauses the game and shows its tape.");
    rk_builder_add_service(builder, &(rk_service_desc){"rk_time_bar", RK_LIFETIME_SINGLETON, create_bar, destroy_bar});
    rk_builder_add_hook(builder,
                        &(rk_hook_desc){.name = "rk_time_bar", .phase = RK_PHASE_PUBLISH, .order = -3, .run = show});
}
