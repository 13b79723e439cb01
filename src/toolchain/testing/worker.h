#pragma once
#include "runtime/game.h"
#include "toolchain/testing/protocol.h"
#include <retick/test.h>

// The inside of a worker.

typedef struct rk_listed_test {
    const char *name;
    rk_place place;
    void (*body)(rk_test *test);
} rk_listed_test;

typedef struct rk_worker {
    // The job.
    const char *project, *test, *replay, *record, *moves;
    bool has_tests, only_builds, blesses, has_bots, no_simd, is_tidy, only_compares;
    uint64_t seed, ticks, bots, threads;

    rk_report report;
    rk_report *printer;
    bool is_building, has_failed;
    rk_builder *builder; ///< NULL once it is the game's.
    rk_game *game;
    uint64_t steps;
    RK_ARRAY(rk_listed_test) tests;
} rk_worker;

/// Control characters become spaces.
void rk_worker_note(rk_note_kind kind, const char *text);
/// Notes a failure, and ends the game.
void rk_worker_fail(rk_worker *worker, const char *text);
/// Makes `game`, which is not started. It records if the job says so.
bool rk_worker_assemble(rk_worker *worker, uint64_t seed, uint32_t players, rk_session_desc session);
/// Where players start when nothing else is said.
const rk_scene_request *rk_worker_usual_scene(const rk_worker *worker);
/// Runs a game that has started until it is over.
void rk_worker_play_out(rk_worker *worker);

// One for each kind of job.
void rk_worker_list_tests(const rk_worker *worker);
void rk_worker_run_test(rk_worker *worker);
void rk_worker_run_bots(rk_worker *worker);
