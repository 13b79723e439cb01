#include "host/threads.h"

#include "base/numbers.h"
#include "base/os/clock.h"
#include "base/os/thread.h"
#include "host/codes.h"
#include "host/devices.h"
#include "host/reload/reloader.h"
#include "host/screen.h"
#include "runtime/game.h"
#include "runtime/pacing.h"
#include "runtime/profiler.h"
#include "runtime/tasks.h"

#define INPUT_INTERVAL_NS 1000000u

/// What the game thread tells the window.
typedef struct window_state {
    bool is_rewinding;
} window_state;

typedef struct threads {
    // A reload replaces these three. The game thread then holds both locks, and each other thread its own while it
    // works.
    rk_game *game;
    rk_screen *screen;
    rk_marker presenting;
    rk_mutex *input_lock, *render_lock;
    rk_display *display;
    rk_inspector *inspector; ///< May be NULL.
    uint64_t refresh_ns;
    bool is_fullscreen; ///< What the window was last told.
    rk_semaphore *game_alarm, *render_alarm;
    rk_latest *window_state;
    _Atomic uint64_t refreshed_at; ///< 0 once the game thread has heard of it.
    atomic_bool is_hidden, game_has_ended;
    bool drawing_failed; ///< Read once the render thread has ended, as is the next.
    rk_error drawing_error;
} threads;

static void present(threads *t) {
    rk_profiler *profiler = t->game->profiler;
    const rk_render_frame *frame = &t->screen->frames[rk_exchange_reading(&t->screen->exchange)];
    const rk_marker_span span = rk_profiler_begin(profiler, t->presenting);
    t->drawing_failed = !rk_display_present(t->display, frame, &t->drawing_error);
    rk_profiler_end(profiler, span);
    if (t->display->card.gpu == NULL && rk_game_renderer(t->game) == RK_RENDERER_VULKAN) {
        rk_game_note_fallback(t->game, &t->display->card_failure);
    }
    if (t->drawing_failed) {
        rk_game_quit(t->game, RK_STATUS_BAD_INPUT);
    }
    atomic_store(&t->refreshed_at, rk_clock_ns());
    rk_semaphore_post(t->game_alarm);
}

static void run_render_thread(void *argument) {
    threads *t = argument;
    while (!atomic_load(&t->game_has_ended) && !t->drawing_failed) {
        rk_semaphore_wait(t->render_alarm);
        rk_mutex_lock(t->render_lock);
        if (rk_exchange_take(&t->screen->exchange)) {
            present(t);
        }
        rk_mutex_unlock(t->render_lock);
    }
    t->display->backend->stop_presenting(t->display->window);
}

static void take_game(threads *t, rk_game *game) {
    t->game = game;
    t->screen = RK_SERVICE(game->services, rk_screen, NULL);
    t->presenting = rk_profiler_marker(game->profiler, "draw and present");
}

/// The window keeps its last picture meanwhile, and input waits in the system's queue.
static void reload(threads *t) {
    rk_mutex_lock(t->render_lock);
    rk_mutex_lock(t->input_lock);
    if (!rk_game_is_over(t->game)) {
        take_game(t, rk_reloader_hand_over(t->game->reloader));
        t->display->drawing.logger = t->game->logger;
    }
    rk_mutex_unlock(t->input_lock);
    rk_mutex_unlock(t->render_lock);
}

static void run_frame(threads *t, rk_pacing *pacing, uint64_t now) {
    rk_pacing_frame_ran(pacing, now);
    rk_game_frame(t->game, now);
    rk_semaphore_post(t->render_alarm);
    rk_latest_publish(t->window_state, &(window_state){.is_rewinding = t->game->clock.is_rewinding});
    if (t->game->reloader != NULL && rk_reloader_poll(t->game->reloader)) {
        reload(t);
    }
    rk_inspector_serve(t->inspector, t->game);
}

static void run_game_thread(void *argument) {
    threads *t = argument;
    rk_game *game = t->game;
    rk_tasks_take_over(game->tasks);
    const bool is_raised = rk_thread_raise_priority();
    RK_LOG(game->logger, RK_LOG_DEBUG, "threads", "the game thread has %s priority", is_raised ? "raised" : "normal");
    rk_pacing pacing = {.vsync = game->settings.vsync, .max_fps = game->settings.max_fps, .refresh_ns = t->refresh_ns};
    uint64_t next_refresh = 0;
    while (!rk_game_is_over(game)) {
        const uint64_t refreshed_at = atomic_exchange(&t->refreshed_at, 0);
        if (refreshed_at != 0) {
            rk_pacing_report_refresh(&pacing, refreshed_at);
            next_refresh = refreshed_at + t->refresh_ns - INPUT_INTERVAL_NS;
        }
        pacing.is_hidden = atomic_load(&t->is_hidden);
        const uint64_t now = rk_clock_ns();
        const uint64_t frame_due = rk_pacing_due(&pacing);
        if (frame_due <= now) {
            run_frame(t, &pacing, now);
            game = t->game;
            continue;
        }
        rk_game_run_ticks(game, now,
                          pacing.vsync && !pacing.is_hidden ? rk_earlier(next_refresh, frame_due) : frame_due);
        rk_semaphore_wait_until(t->game_alarm, rk_earlier(frame_due, rk_game_next_tick_at(game)));
    }
    rk_tasks_let_go(game->tasks);
    atomic_store(&t->game_has_ended, true);
}

static void quit_unless_cancelled(void *user, bool cancelled) {
    if (!cancelled) {
        rk_game_quit(user, RK_STATUS_OK);
    }
}

static void ask_to_close(void *user) {
    rk_game *game = user;
    RK_PUBLISH_THEN(game->events, rk_close_requested, &(rk_close_requested){0},
                    &(rk_completion){quit_unless_cancelled, game});
}

static void note_size(threads *t) {
    uint32_t width = 0;
    uint32_t height = 0;
    t->display->backend->size(t->display->window, &width, &height);
    atomic_store(&t->screen->width, width);
    atomic_store(&t->screen->height, height);
    atomic_store(&t->game->window.scale, t->display->backend->scale(t->display->window));
}

static void pass_on(threads *t, rk_window_event event) {
    switch (event.kind) {
    case RK_WINDOW_QUIT:
        rk_tasks_post(t->game->tasks, ask_to_close, t->game);
        break;
    case RK_WINDOW_RESIZED:
        note_size(t);
        break;
    case RK_WINDOW_HIDDEN:
    case RK_WINDOW_SHOWN:
        atomic_store(&t->is_hidden, event.kind == RK_WINDOW_HIDDEN);
        break;
    default:
        rk_pass_on_input(t->game, &event, rk_clock_ns());
        break;
    }
}

static void show_state(const threads *t, window_state *shown) {
    window_state state;
    if (rk_latest_read(t->window_state, &state) && state.is_rewinding != shown->is_rewinding) {
        *shown = state;
        rk_text title = {0};
        rk_text_printf(&title, "%s%s", t->game->settings.window.title, state.is_rewinding ? " (rewinding)" : "");
        t->display->backend->set_title(t->display->window, title.items);
        rk_array_free(&title);
    }
}

static void follow_fullscreen(threads *t) {
    if (rk_game_is_fullscreen(t->game) != t->is_fullscreen) {
        t->is_fullscreen = !t->is_fullscreen;
        t->display->backend->set_fullscreen(t->display->window, t->is_fullscreen);
    }
}

static void poll_input(threads *t, const volatile sig_atomic_t *interrupted) {
    window_state shown = {0};
    while (!atomic_load(&t->game_has_ended)) {
        const uint64_t start = rk_clock_ns();
        rk_mutex_lock(t->input_lock);
        for (rk_window_event event; t->display->backend->poll(t->display->window, &event);) {
            pass_on(t, event);
        }
        show_state(t, &shown);
        follow_fullscreen(t);
        rk_serve_devices(t->game, t->display);
        if (*interrupted) {
            rk_game_quit(t->game, RK_STATUS_OK);
        }
        rk_mutex_unlock(t->input_lock);
        const uint64_t spent = rk_clock_ns() - start;
        rk_sleep_ns(spent < INPUT_INTERVAL_NS ? INPUT_INTERVAL_NS - spent : 0);
    }
}

rk_game *rk_run_in_window(rk_game *game, rk_display *display, rk_inspector *inspector,
                          const volatile sig_atomic_t *interrupted) {
    threads t = {.input_lock = rk_mutex_create(),
                 .render_lock = rk_mutex_create(),
                 .display = display,
                 .inspector = inspector,
                 .refresh_ns = display->backend->refresh_ns(display->window),
                 .is_fullscreen = rk_options_bool(game->options, "window.fullscreen"),
                 .game_alarm = rk_semaphore_create(),
                 .render_alarm = rk_semaphore_create(),
                 .window_state = rk_latest_create(sizeof(window_state))};
    take_game(&t, game);
    t.screen->is_watched = true;
    note_size(&t);
    rk_tasks_let_go(game->tasks);
    rk_thread *render_thread = rk_thread_start("retick-render", run_render_thread, &t);
    rk_thread *game_thread = render_thread != NULL ? rk_thread_start("retick-game", run_game_thread, &t) : NULL;
    if (game_thread != NULL) {
        poll_input(&t, interrupted);
        rk_thread_join(game_thread);
    }
    atomic_store(&t.game_has_ended, true);
    if (render_thread != NULL) {
        rk_semaphore_post(t.render_alarm);
        rk_thread_join(render_thread);
    }
    game = t.game;
    rk_tasks_take_over(game->tasks);
    t.screen->is_watched = false;
    if (game_thread == NULL) {
        rk_fail(&t.drawing_error, RK_CODE_NO_THREAD, (rk_place){0},
                "the system will not start another thread; raise the limit on processes, or run with --headless");
    }
    if (game_thread == NULL || t.drawing_failed) {
        rk_game_fail(game, RK_STATUS_BAD_INPUT, &t.drawing_error);
    }
    rk_latest_destroy(t.window_state);
    rk_semaphore_destroy(t.game_alarm);
    rk_semaphore_destroy(t.render_alarm);
    rk_mutex_destroy(t.input_lock);
    rk_mutex_destroy(t.render_lock);
    return game;
}
