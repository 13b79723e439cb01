// The child's side: builds the project, does one job, and tells how that went.
#include "toolchain/testing/worker.h"

#include "base/os/this_process.h"
#include "host/arguments.h"
#include "host/headless.h"
#include "host/screen.h"
#include "runtime/codes.h"
#include "runtime/inquiry/retaping.h"
#include "runtime/timeline/inside.h"
#include "sim/codes.h"
#include "toolchain/testing/testing.h"
#include "toolchain/workshop.h"
#include <stdio.h>

#define PATIENCE_NS UINT64_C(5000000000)

void rk_worker_note(rk_note_kind kind, const char *text) {
    rk_text line = {0};
    rk_text_printf(&line, "%c%c%s\n", RK_NOTE_MARK, (char)kind, text);
    for (size_t i = 1; i + 1 < line.count; i++) {
        line.items[i] = (char)((unsigned char)line.items[i] < ' ' ? ' ' : line.items[i]);
    }
    (void)fputs(line.items, stdout);
    rk_array_free(&line);
}

static void note_age(const rk_worker *worker) {
    char number[24];
    (void)snprintf(number, sizeof number, "%llu", (unsigned long long)worker->steps);
    rk_worker_note(RK_NOTE_AGE, number);
}

void rk_worker_fail(rk_worker *worker, const char *text) {
    if (!worker->has_failed) {
        rk_worker_note(RK_NOTE_FAILURE, text);
    }
    worker->has_failed = true;
    if (worker->game != NULL) {
        rk_game_quit(worker->game, RK_STATUS_OK);
    }
}

static void take_problem(void *user, const rk_error *problem) {
    rk_worker *worker = user;
    const bool is_error = problem->severity == RK_SEVERITY_ERROR;
    // The build has told of its warnings, and a recording that verifies is as good as one of this very code.
    const bool is_noise =
        (worker->is_building && !worker->only_builds) || problem->code == RK_CODE_REPLAY_OTHER_CONTENT;
    const bool is_echo = problem->code == RK_CODE_TICKS_FAILED;
    if (is_error && !is_echo && !worker->has_failed) {
        char text[RK_ERROR_TEXT_SIZE];
        rk_error_format(problem, text);
        rk_worker_fail(worker, text);
    } else if (!is_echo && (is_error || !is_noise)) {
        rk_report_add(worker->printer, problem);
    }
}

static void take_log_line(void *user, rk_log_level level, const char *category, const char *text) {
    rk_worker *worker = user;
    // Other threads log too, but not under this category.
    const bool is_of_tick = level == RK_LOG_ERROR && strcmp(category, "tick") == 0;
    if (is_of_tick && !worker->only_compares && !worker->has_failed && worker->game->session.failure_count > 0) {
        rk_worker_fail(worker, text);
    } else if (strcmp(category, "replay") != 0 && !worker->only_compares) {
        printf("[%s %s] %s\n", rk_log_level_name(level), category, text);
    }
}

static void follow_tape(void *user, rk_game *game) {
    rk_worker *worker = user;
    const uint64_t before = worker->steps;
    worker->steps = rk_timeline_age(game);
    if (!worker->is_tidy) {
        // So that the file has the tick that crashes.
        rk_timeline_write_recording(game);
    }
    // A C test that runs for ever must not seem to be getting on.
    if (worker->test == NULL && worker->steps / RK_STEPS_BETWEEN_NOTES != before / RK_STEPS_BETWEEN_NOTES) {
        note_age(worker);
    }
}

bool rk_worker_assemble(rk_worker *worker, uint64_t seed, uint32_t players, rk_session_desc session) {
    char threads[32];
    (void)snprintf(threads, sizeof threads, "threads=%u", worker->threads != 0 ? (uint32_t)worker->threads : 1);
    const rk_game_desc desc = {.seed = seed,
                               .player_count = players,
                               .settings = RK_STRINGS("assets.watch=false", threads),
                               .ignores_user = true,
                               .waits_for_scenes = true};
    session.record = worker->record;
    session.no_simd = worker->no_simd;
    session.always_parallel = worker->threads > 1;
    rk_game *game = rk_builder_assemble(worker->builder, &desc, &session);
    worker->builder = NULL;
    worker->game = game;
    if (game == NULL) {
        return false;
    }
    game->patience_ns = PATIENCE_NS;
    game->timeline.watch = follow_tape;
    game->timeline.watch_user = worker;
    rk_screen *screen = RK_SERVICE(game->services, rk_screen, NULL);
    if (screen != NULL) {
        screen->loads_images = false;
    }
    rk_logger_set_filter(game->logger, "info", NULL);
    rk_logger_set_sink(game->logger, take_log_line, worker);
    return true;
}

const rk_scene_request *rk_worker_usual_scene(const rk_worker *worker) {
    // With no name, it stands for the start scene.
    return &worker->game->parts->project.play_scene;
}

void rk_worker_play_out(rk_worker *worker) {
    const volatile sig_atomic_t never = 0;
    rk_run_headless(worker->game, false, NULL, NULL, &never);
}

static void play_replay(rk_worker *worker, rk_tape *tape) {
    rk_error err;
    if (!rk_tape_load(tape, RK_TAPE_RECORDING, worker->replay, &err)) {
        rk_report_add(&worker->report, &err);
        return;
    }
    if (!rk_worker_assemble(worker, 0, 0, (rk_session_desc){.replay = tape, .verify = true})) {
        return;
    }
    if (!worker->blesses && rk_game_start(worker->game, rk_worker_usual_scene(worker))) {
        rk_worker_play_out(worker);
    } else if (worker->blesses && !rk_game_retape(worker->game, tape, worker->replay, &err)) {
        rk_report_add(&worker->report, &err);
    }
}

/// As if game.json listed the folder among its sources.
static void add_tests_to_sources(rk_project *project) {
    const rk_code_entries listed = project->code.sources;
    rk_code_entry *entries = RK_ARENA_NEW(&project->arena, rk_code_entry, listed.count + 1);
    for (size_t i = 0; i < listed.count; i++) {
        entries[i] = listed.items[i];
    }
    entries[listed.count].text = "tests";
    project->code.sources = (rk_code_entries){entries, listed.count + 1};
}

static bool build(rk_worker *worker, rk_project_code *code) {
    worker->builder = rk_open_project(worker->project, &worker->report);
    if (worker->builder == NULL) {
        return false;
    }
    worker->builder->test_worker = worker;
    if (worker->has_tests) {
        add_tests_to_sources(&worker->builder->project);
    }
    return rk_project_code_load(code, &worker->builder->project, false, &worker->report) &&
           rk_builder_add_code(worker->builder, code) && !worker->has_failed;
}

static bool read_job(rk_worker *worker, const char *const *arguments, rk_error *err) {
    rk_flag list[] = {
        {"--build", .is_given = &worker->only_builds},
        {"--with-tests", .is_given = &worker->has_tests},
        {"--test", .text = &worker->test},
        {"--replay", .text = &worker->replay},
        {"--bless", .is_given = &worker->blesses},
        {"--only-compare", .is_given = &worker->only_compares},
        {"--threads", .number = &worker->threads, .most = UINT32_MAX},
        {"--no-simd", .is_given = &worker->no_simd},
        {"--bots", .is_given = &worker->has_bots, .number = &worker->bots, .most = RK_MAX_PLAYERS},
        {"--seed", .number = &worker->seed, .most = UINT64_MAX},
        {"--ticks", .number = &worker->ticks, .most = UINT64_MAX},
        {"--moves", .text = &worker->moves},
        {"--record", .text = &worker->record},
        {"--tidy", .is_given = &worker->is_tidy},
    };
    return rk_parse_arguments(arguments, &(rk_flags){list, RK_COUNT(list)}, &worker->project, err);
}

rk_status rk_test_worker(const char *const *arguments, rk_report *report) {
    rk_worker worker = {.project = ".", .report = {take_problem, &worker}, .printer = report, .is_building = true};
    rk_error err;
    if (!read_job(&worker, arguments, &err)) {
        rk_report_add(report, &err);
        return RK_STATUS_BAD_USAGE;
    }
    rk_this_process_follow_parent();
    //  A crash would lose what was held back.
    (void)setvbuf(stdout, NULL, _IONBF, 0);
    rk_project_code code = {0};
    rk_tape tape = {0};
    const bool is_built = build(&worker, &code);
    worker.is_building = false;
    if (!is_built) {
        rk_worker_fail(&worker, "the project does not build");
    } else if (worker.test != NULL) {
        rk_worker_run_test(&worker);
    } else if (worker.replay != NULL) {
        play_replay(&worker, &tape);
    } else if (worker.has_bots) {
        rk_worker_run_bots(&worker);
    } else {
        rk_worker_list_tests(&worker);
    }
    note_age(&worker);
    // Its own status is the game's business, but for this one.
    const bool has_diverged = rk_game_destroy(worker.game) == RK_STATUS_NOT_DETERMINISTIC && worker.has_failed;
    worker.game = NULL;
    rk_builder_destroy(worker.builder);
    rk_project_code_unload(&code);
    rk_tape_free(&tape);
    rk_array_free(&worker.tests);
    rk_worker_note(RK_NOTE_END, "");
    return has_diverged ? RK_STATUS_NOT_DETERMINISTIC : worker.has_failed ? RK_STATUS_BAD_INPUT : RK_STATUS_OK;
}
