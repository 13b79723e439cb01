#include "host/reload/notices.h"

#include "base/os/clock.h"
#include "modules/ui/key_option.h"
#include "runtime/game.h"
#include "runtime/scene_instance.h"
#include <retick/ui.h>

#define RESTART_OPTION "reload.restart_key"
#define NS_BEFORE_A_NOTICE UINT64_C(300000000)
#define NS_FOR_A_NOTICE UINT64_C(6000000000)
#define NS_PER_MS 1000000u
#define MOST_PROBLEMS_SHOWN 4
#define WIDEST 760.0f
#define TEXT_SIZE 15.0f

static unsigned long long milliseconds(uint64_t ns) {
    return (ns + NS_PER_MS / 2) / NS_PER_MS;
}

void rk_reload_log_outcome(rk_logger *logger, const rk_reload_outcome *outcome) {
    if (outcome->state == RK_RELOAD_DONE) {
        RK_LOG(logger, RK_LOG_INFO, "reload", "reloaded in %llu ms, of which the game stood still for %llu%s",
               milliseconds(outcome->duration_ns), milliseconds(outcome->stall_ns),
               outcome->starts_otherwise ? "; what the scene starts with changes when it is next loaded" : "");
    } else if (outcome->state == RK_RELOAD_FAILED) {
        RK_LOG(logger, RK_LOG_WARNING, "reload", "not reloaded; the game goes on as it was");
    }
}

static bool is_worth_telling(const rk_finding *finding) {
    return finding->kind == RK_FINDING_SAME || finding->kind == RK_FINDING_DIFFERENT;
}

void rk_reload_log_finding(rk_logger *logger, const rk_finding *finding) {
    if (is_worth_telling(finding)) {
        rk_text words = {0};
        rk_finding_describe(&words, finding);
        RK_LOG(logger, RK_LOG_INFO, "reload", "%s", words.items);
        rk_array_free(&words);
    }
}

typedef struct panel {
    const rk_game *game;
    rk_ui *ui;
    float width, text_size;
} panel;

static void show_line(const panel *p, const char *text) {
    rk_ui_label(p->ui, text, .size.x = p->width, .text_size = p->text_size, .literal = true);
}

static void show_problem(const panel *p, const rk_error *problem) {
    static const rk_color colors[] = {
        [RK_SEVERITY_ERROR] = {255, 120, 110, 255}, [RK_SEVERITY_WARNING] = {255, 205, 100, 255}};
    const char *project = rk_ui_format(p->ui, "%s/", p->game->parts->project.folder);
    const char *place = problem->file + (rk_starts_with(problem->file, project) ? strlen(project) : 0);
    place = problem->line > 0 ? rk_ui_format(p->ui, "%s:%u", place, problem->line) : place;
    rk_ui_label(p->ui, rk_ui_format(p->ui, "%s%sRK%04u", place, place[0] != '\0' ? "   " : "", problem->code),
                .size.x = p->width, .text_size = p->text_size, .color = colors[problem->severity], .bold = true,
                .literal = true);
    show_line(p, problem->message);
}

static void show_problems(const panel *p, const rk_problems *problems, rk_severity severity) {
    size_t count = 0;
    for (size_t i = 0; i < problems->kept.count; i++) {
        if (problems->kept.items[i].severity == severity && count++ < MOST_PROBLEMS_SHOWN) {
            show_problem(p, &problems->kept.items[i]);
        }
    }
    if (count > MOST_PROBLEMS_SHOWN) {
        show_line(p, rk_ui_format(p->ui, "The log has %zu more.", count - MOST_PROBLEMS_SHOWN));
    }
}

static void show_effect(const panel *p, const rk_reload_outcome *outcome) {
    if (is_worth_telling(&outcome->finding)) {
        rk_text words = {0};
        rk_finding_describe(&words, &outcome->finding);
        words.items[0] = rk_ascii_upper(words.items[0]);
        show_line(p, rk_ui_format(p->ui, "%s.", words.items));
        rk_array_free(&words);
    }
    const char *key = rk_options_text(p->game->options, RESTART_OPTION);
    if (outcome->starts_otherwise && key[0] != '\0') {
        show_line(p, rk_ui_format(p->ui, "The scene now starts otherwise. %s restarts it.", key));
    }
}

/// NULL if there is nothing to say.
static const char *title_of(const rk_reloader *reloader, rk_ui *ui) {
    const rk_reload_outcome *outcome = rk_reloader_outcome(reloader);
    const bool is_recent = rk_clock_ns() - outcome->changed_at_ns < NS_FOR_A_NOTICE;
    if (outcome->state == RK_RELOAD_FAILED) {
        return rk_reloader_crash(reloader) != NULL ? "Not reloaded: the game still waits"
                                                   : "Not reloaded: the game goes on as it was";
    }
    if (rk_reloader_crash(reloader) != NULL) {
        return "Crashed: save a mended script, and play goes on";
    }
    if (outcome->state == RK_RELOAD_REFUSED && is_recent) {
        return "Not reloaded";
    }
    const bool is_news = outcome->state == RK_RELOAD_DONE && (is_recent || outcome->finding.kind == RK_FINDING_PENDING);
    return is_news ? rk_ui_format(ui, "Reloaded in %llu ms", milliseconds(outcome->duration_ns)) : NULL;
}

static void show(void *user, const rk_frame *frame) {
    (void)user;
    const rk_reloader *reloader = frame->game->reloader;
    if (reloader == NULL || (rk_reloader_outcome(reloader)->state == RK_RELOAD_NONE &&
                             rk_reloader_busy_ns(reloader) == 0 && rk_reloader_crash(reloader) == NULL)) {
        return;
    }
    const rk_vec2 screen = rk_draw_screen_size(RK_SERVICE(frame->services, rk_draw, NULL));
    // A game of large pixels has few screen units.
    const float scale = rk_min(screen.x * 0.8f / WIDEST, 1);
    const panel p = {frame->game, RK_SERVICE(frame->services, rk_ui, NULL), WIDEST * scale, TEXT_SIZE * scale};
    const rk_reload_outcome *outcome = rk_reloader_outcome(reloader);
    const bool is_busy = rk_reloader_busy_ns(reloader) > NS_BEFORE_A_NOTICE;
    const char *title = is_busy ? "Building" : title_of(reloader, p.ui);
    if (title == NULL || !rk_ui_overlay(p.ui, title, .anchor = RK_ANCHOR_TOP, .gap = 4 * scale, .padding = 12 * scale,
                                        .text_size = p.text_size * 1.2f, .literal = true)) {
        return;
    }
    if (!is_busy && outcome->state != RK_RELOAD_FAILED && rk_reloader_crash(reloader) != NULL) {
        show_problem(&p, rk_reloader_crash(reloader));
    } else if (!is_busy) {
        show_effect(&p, outcome);
        show_problems(&p, &outcome->problems,
                      outcome->state == RK_RELOAD_FAILED ? RK_SEVERITY_ERROR : RK_SEVERITY_WARNING);
    }
    rk_ui_end(p.ui);
}

static void restart_on_key(void *user, const rk_key_changed *event, rk_delivery *delivery) {
    (void)delivery;
    rk_game *game = user;
    if (event->is_down && game->is_reloaded_on_saving && game->online == NULL &&
        event->key == rk_key_option_read(game->options, RESTART_OPTION)) {
        rk_timeline_take_control(game);
        rk_game_load_scene(game, &game->scene->request);
    }
}

static void subscribe(void *user, const rk_frame *frame) {
    (void)user;
    if (frame->game->reloader != NULL) {
        RK_SUBSCRIBE(frame->game->events, rk_key_changed, restart_on_key, .user = frame->game, .priority = INT32_MIN);
    }
}

void rk_builder_add_reloading(rk_builder *builder) {
    rk_builder_add_option(builder, &(rk_option_desc){RK_COMPARE_OPTION,
                                                     RK_OPTION_NUMBER,
                                                     {.number = 5},
                                                     0,
                                                     3600,
                                                     "How much is run again after a reload, to see what it changes."});
    rk_builder_add_key_option(builder, RESTART_OPTION, "F9", "The key that restarts the scene while reloading is on.");
    rk_builder_add_hook(builder,
                        &(rk_hook_desc){.name = "rk_restart_key", .phase = RK_PHASE_GAME_START, .run = subscribe});
    rk_builder_add_hook(
        builder, &(rk_hook_desc){.name = "rk_reload_notices", .phase = RK_PHASE_PUBLISH, .order = -3, .run = show});
}
