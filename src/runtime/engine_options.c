#include "runtime/engine_options.h"

#include "runtime/codes.h"
#include "runtime/log.h"
#include "runtime/options_state.h"
#include "runtime/project_actions.h"
#include <retick/math.h>

static bool check_colour(const char *text, rk_error *err) {
    // Without a code of its own, it gets its source's for a wrong type.
    return (text[0] == '#' && strspn(text + 1, "0123456789abcdefABCDEF") == 6 && text[7] == '\0') ||
           rk_fail(err, 0, (rk_place){0}, "'%s' is not a colour; write it as \"#rrggbb\"", text);
}

static bool check_renderer(const char *text, rk_error *err) {
    return rk_is_among(text, (const char *const[]){"auto", "vulkan", "software", NULL}) ||
           rk_fail(err, 0, (rk_place){0}, "there is no renderer '%s'; write auto, vulkan or software", text);
}

static bool parse_keys(const char *text, rk_key_set *keys, rk_error *err) {
    bool is_good = true;
    rk_arena arena = {0};
    for (text += strspn(text, ", "); *text && is_good; text += strspn(text, ", ")) {
        const size_t length = strcspn(text, ",");
        is_good = rk_project_add_key(keys, rk_arena_format(&arena, "%.*s", (int)length, text), (rk_place){0}, err);
        text += length;
    }
    rk_arena_free(&arena);
    return is_good;
}

static bool check_keys(const char *text, rk_error *err) {
    return parse_keys(text, &(rk_key_set){0}, err);
}

const rk_option_desc rk_engine_options[] = {
    {"tick_rate", RK_OPTION_INTEGER, {.integer = 512}, 1, 8192, "Ticks a second.", .affects_simulation = true},
    {"players.local", RK_OPTION_INTEGER, {.integer = 1}, 0, RK_MAX_PLAYERS, "Players who are there from the start."},
    {"players.seats", RK_OPTION_INTEGER, {.integer = 1}, 1, RK_MAX_PLAYERS, "The most players, unless more start."},
    {"threads", RK_OPTION_INTEGER, {.integer = 0}, 0, 256, "Threads that simulate. 0 means one for each core."},
    {"history.enabled", RK_OPTION_BOOL, {.boolean = true}, .help = "Keeps checkpoints, for rollback and rewinding."},
    {"history.checkpoint_interval", RK_OPTION_INTEGER, {.integer = 8}, 1, 4096, "Ticks between checkpoints."},
    {"history.rollback_ms", RK_OPTION_INTEGER, {.integer = 500}, 0, 60000, "How far back a rollback can reach."},
    {"history.rewind_seconds", RK_OPTION_NUMBER, {.number = 0}, 0, 3600, "How far back the player can rewind."},
    {"history.memory_mb", RK_OPTION_INTEGER, {.integer = 64}, 0, 2047, "What the tape of a run may take, in MiB."},
    {"history.rewind_key", RK_OPTION_TEXT, .help = "The keys that rewind.", .is_list = true, .check = check_keys},
    {"window.width", RK_OPTION_INTEGER, {.integer = 1280}, 1, 16384, "In pixels."},
    {"window.height", RK_OPTION_INTEGER, {.integer = 720}, 1, 16384, "In pixels."},
    {"window.title", RK_OPTION_TEXT, .help = "The game's name, unless this gives another."},
    {"window.background", RK_OPTION_TEXT, {.text = "#000000"}, .help = "As #rrggbb.", .check = check_colour},
    {"window.fullscreen", RK_OPTION_BOOL, {.boolean = false}, .help = "Starts by covering the display."},
    {"window.resizable", RK_OPTION_BOOL, {.boolean = true}, .help = "Lets the player resize the window."},
    {"render.renderer", RK_OPTION_TEXT, {.text = "auto"}, .help = "auto, vulkan or software.", .check = check_renderer},
    {"render.validate", RK_OPTION_BOOL, {.boolean = false}, .help = "Logs what Vulkan's validation layer finds."},
    {"log.level", RK_OPTION_TEXT, {.text = "info"}, .help = "The log's filter.", .check = rk_logger_check_filter},
    {"frame.vsync", RK_OPTION_BOOL, {.boolean = true}, .help = "Runs a frame on each refresh of the display."},
    {"frame.max_fps", RK_OPTION_INTEGER, {.integer = 0}, 0, 10000, "The most frames a second. 0 means no cap."},
    {"frame.max_catch_up_ticks",
     RK_OPTION_INTEGER,
     {.integer = 0},
     0,
     65536,
     "The most ticks in one frame. 0 means a tenth of a second's worth."},
    {"scenes.fade_seconds", RK_OPTION_NUMBER, {.number = 0.25}, 0, 60, "How long a fade between scenes takes."},
    {"assets.watch", RK_OPTION_BOOL, {.boolean = true}, .help = "Reloads assets when their files change."},
    {"crash.catch", RK_OPTION_BOOL, {.boolean = true}, .help = "Has `retick` look into a crash, not dump core."},
    {"crash.stuck_seconds", RK_OPTION_NUMBER, {.number = 5}, 0, 86400, "A longer tick is a crash. 0 means no limit."},
    {"debug.draw", RK_OPTION_BOOL, {.boolean = true}, .help = "Shows what ticks draw for debugging."},
    {"profiler.enabled", RK_OPTION_BOOL, {.boolean = false}, .help = "Times frame steps and systems."},
};
const size_t rk_engine_option_count = RK_COUNT(rk_engine_options);

void rk_engine_options_settle(rk_options *options, const rk_project *project, rk_report *report) {
    rk_option_entry *title = rk_options_entry(options, "window.title");
    if (!title->value.text[0] && project && project->name) {
        title->value.text = rk_arena_string(&options->arena, project->name);
    }
    if (rk_options_text(options, "history.rewind_key")[0] &&
        rk_options_origin(options, "history.rewind_seconds").layer == RK_OPTION_FROM_DEFAULT) {
        rk_report_warning(report, RK_CODE_PROJECT_REWIND_IS_OFF, rk_options_origin(options, "history.rewind_key").place,
                          "there is a rewind key but no time to rewind; add \"rewind_seconds\"");
    }
}

uint32_t rk_history_rewind_ticks(const rk_history_settings *history, uint32_t tick_rate) {
    return rk_to_uint32(history->rewind_seconds * (float)tick_rate);
}

static uint32_t count_of(const rk_options *options, const char *key) {
    return (uint32_t)rk_options_integer(options, key);
}

rk_engine_settings rk_engine_settings_from(const rk_options *options) {
    rk_engine_settings settings = {
        .tick_rate = count_of(options, "tick_rate"),
        .local_players = count_of(options, "players.local"),
        .seats = count_of(options, "players.seats"),
        .threads = count_of(options, "threads"),
        .history.enabled = rk_options_bool(options, "history.enabled"),
        .history.checkpoint_interval = count_of(options, "history.checkpoint_interval"),
        .history.rollback_ms = count_of(options, "history.rollback_ms"),
        .history.rewind_seconds = (float)rk_options_number(options, "history.rewind_seconds"),
        .history.memory_mb = count_of(options, "history.memory_mb"),
        .window.width = count_of(options, "window.width"),
        .window.height = count_of(options, "window.height"),
        .window.title = rk_options_text(options, "window.title"),
        .window.background = (uint32_t)strtoul(rk_options_text(options, "window.background") + 1, NULL, 16),
        .log_filter = rk_options_text(options, "log.level"),
        .vsync = rk_options_bool(options, "frame.vsync"),
        .max_fps = count_of(options, "frame.max_fps"),
        .max_catch_up_ticks = count_of(options, "frame.max_catch_up_ticks"),
        .fade_seconds = (float)rk_options_number(options, "scenes.fade_seconds"),
        .watches_assets = rk_options_bool(options, "assets.watch"),
        .draws_debug = rk_options_bool(options, "debug.draw"),
        .profiles = rk_options_bool(options, "profiler.enabled"),
    };
    parse_keys(rk_options_text(options, "history.rewind_key"), &settings.history.rewind_key, NULL);
    if (settings.max_catch_up_ticks == 0) {
        settings.max_catch_up_ticks = (settings.tick_rate + 9) / 10;
    }
    return settings;
}
