#pragma once
#include "toolchain/testing/protocol.h"
#include "toolchain/testing/testing.h"

// The parent's side: runs workers, and makes results of what they say.

typedef struct rk_tester {
    const rk_testing_desc *desc;
    rk_test_results *results;
    rk_arena *arena;
    const char *program;
    const char *project;      ///< Its folder.
    const char *folder;       ///< For the recordings that tests leave.
    rk_strings sound_replays; ///< Whose hashes other builds must match.
} rk_tester;

typedef struct rk_job {
    const char *const *flags;       ///< Of the worker. Ends with NULL.
    const char *const *environment; ///< May be NULL.
    bool is_patient;                ///< It may take any time, as a build does.
} rk_job;

typedef RK_ARRAY(rk_bot_move) rk_bot_moves;

typedef struct rk_job_end {
    rk_test_outcome outcome;
    bool has_crashed, has_hung;
    uint64_t age; ///< After a crash or a hang, it may have gone RK_STEPS_BETWEEN_NOTES further.
    rk_text failure, output;
    rk_text tests; ///< A NUL after each.
    rk_bot_moves moves;
} rk_job_end;

/// Frees whatever `end` held.
void rk_job_run(const rk_tester *tester, rk_job job, rk_job_end *end);
void rk_job_end_free(rk_job_end *end);

bool rk_tester_wants(const rk_tester *tester, const char *suite, const char *name);
/// The start of a result: fill in what is still to say, and add it.
rk_test_result rk_tester_begin(const char *suite, const char *name);
/// Takes over how a job ended. `replay`, which may be NULL, was recorded in it, and tells more of a crash.
void rk_tester_judge(const rk_tester *tester, const rk_job_end *end, const char *replay, rk_test_result *result);
void rk_tester_add(const rk_tester *tester, rk_test_result result);
/// Where a test may leave its recording. Nothing is there.
const char *rk_tester_replay_path(const rk_tester *tester, const char *suite, const char *name);

// bots.c

void rk_test_with_bots(rk_tester *tester);
/// A run of bots for other builds to match, or NULL if there can be none.
const char *rk_record_reference(const rk_tester *tester);

// hashes.c

void rk_test_hashes(rk_tester *tester);
