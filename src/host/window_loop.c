#include "host/window_loop.h"

#include "base/os/clock.h"

/// The most time that one frame makes up for, and spends doing so. Past it the game slows down rather than stalls.
#define LONGEST_CATCH_UP_NS 100000000u
#define REWIND_SPEED 2.0

typedef struct window_loop {
    rk_game *game;
    const rk_project *project;
    const rk_display *display;
    rk_keyboard keyboard;
    double ticks_owed; ///< Below 1 between frames, where it is the blend between the last two ticks.
    bool is_closed, is_rewinding;
} window_loop;

static void poll_events(window_loop *loop) {
    rk_window_event event;
    while (loop->display->backend->poll(loop->display->window, &event)) {
        if (event.kind == RK_WINDOW_QUIT) {
            loop->is_closed = true;
        } else if (event.kind == RK_WINDOW_KEY_DOWN) {
            rk_keyboard_press(&loop->keyboard, event.key);
        } else if (event.kind == RK_WINDOW_KEY_UP) {
            rk_keyboard_release(&loop->keyboard, event.key);
        } else if (event.kind == RK_WINDOW_FOCUS_LOST) {
            rk_keyboard_release_all(&loop->keyboard);
        }
    }
}

static void log_keys(window_loop *loop) {
    const rk_project *project = loop->project;
    rk_sim *sim = loop->game->sim;
    int16_t levels[RK_MAX_ACTIONS];
    rk_keyboard_sample(&loop->keyboard, project->actions, project->bindings, project->action_count, levels);
    for (uint32_t action = 0; action < project->action_count; action++) {
        if (levels[action] != rk_sim_input(sim, 0, action)) {
            rk_sim_set_input(sim, (rk_input_change){rk_sim_now(sim), 0, (uint8_t)action, levels[action]}, NULL);
        }
    }
}

static void run_ticks(window_loop *loop, uint64_t count) {
    rk_game *game = loop->game;
    const uint64_t deadline = rk_clock_ns() + LONGEST_CATCH_UP_NS;
    for (; count > 0 && !rk_game_is_over(game); count--) {
        if (count == 1 || rk_clock_ns() > deadline) {
            count = 1;
            rk_stage_capture(game->stage, rk_sim_world(game->sim), 1.0f / (float)game->tick_rate);
        }
        if (rk_game_takes_input(game)) {
            log_keys(loop);
        }
        rk_game_tick(game);
    }
}

static void follow_rewind_key(window_loop *loop) {
    const bool is_held = rk_keyboard_holds(&loop->keyboard, loop->game->desc.content.settings.history.rewind_key);
    if (is_held == loop->is_rewinding) {
        return;
    }
    loop->is_rewinding = is_held;
    rk_keyboard_drop_taps(&loop->keyboard);
    rk_text title = {0};
    rk_text_printf(&title, "%s%s", loop->game->desc.content.settings.window.title, is_held ? " (rewinding)" : "");
    loop->display->backend->set_title(loop->display->window, title.items);
    rk_array_free(&title);
}

static void advance(window_loop *loop, uint64_t elapsed_ns) {
    const double seconds = (double)(elapsed_ns < LONGEST_CATCH_UP_NS ? elapsed_ns : LONGEST_CATCH_UP_NS) * 1e-9;
    loop->ticks_owed += seconds * loop->game->tick_rate * (loop->is_rewinding ? REWIND_SPEED : 1.0);
    const uint64_t count = (uint64_t)loop->ticks_owed;
    loop->ticks_owed -= (double)count;
    if (loop->is_rewinding) {
        rk_game_rewind(loop->game, count);
    } else {
        run_ticks(loop, count);
    }
}

static void present(const window_loop *loop) {
    const rk_display *display = loop->display;
    uint32_t width = 0;
    uint32_t height = 0;
    display->backend->size(display->window, &width, &height);
    const rk_render_frame *frame = rk_game_draw(loop->game, width, height, (float)loop->ticks_owed);
    rk_error err;
    if (!display->backend->present(display->window, frame, &err)) {
        rk_game_fail(loop->game, RK_STATUS_BAD_INPUT, &err);
    }
}

void rk_run_in_window(rk_game *game, const rk_display *display, const volatile sig_atomic_t *interrupted) {
    window_loop loop = {.game = game, .project = game->desc.content.project, .display = display};
    present(&loop);
    uint64_t last_frame = rk_clock_ns();
    while (!loop.is_closed && !*interrupted && !rk_game_is_over(game)) {
        poll_events(&loop);
        follow_rewind_key(&loop);
        const uint64_t now = rk_clock_ns();
        advance(&loop, now - last_frame);
        last_frame = now;
        present(&loop);
    }
}
