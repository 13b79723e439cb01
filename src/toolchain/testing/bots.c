// Runs of seeded bots, and the shrinking of one that fails.
#include "base/numbers.h"
#include "base/os/clock.h"
#include "base/os/path.h"
#include "toolchain/testing/jobs.h"
#include <retick/requests.h>

enum { USUAL_RUNS = 4, SHRINKING_SECONDS = 30, MOST_FAILED_RUNS = 4 };
#define SECOND_NS UINT64_C(1000000000)

typedef struct shrinker {
    const rk_tester *tester;
    uint64_t seed;
    const char *moves_file;
    const char *symptom; ///< What a shorter run must fail with too.
    rk_bot_moves moves, trial;
    uint64_t ticks; ///< Within which `moves` fail.
    uint64_t deadline;
} shrinker;

typedef struct bot_job {
    uint64_t seed, ticks;
    const char *more[6];
} bot_job;

static void run_bots(const rk_tester *tester, bot_job job, rk_job_end *end) {
    rk_arena arena = {0};
    const char *const *flags =
        RK_STRINGS(rk_arena_format(&arena, "--bots=%llu", (unsigned long long)tester->desc->bots),
                   rk_arena_format(&arena, "--seed=%llu", (unsigned long long)job.seed),
                   rk_arena_format(&arena, "--ticks=%llu", (unsigned long long)job.ticks), job.more[0], job.more[1],
                   job.more[2], job.more[3], job.more[4]);
    rk_job_run(tester, (rk_job){flags}, end);
    rk_arena_free(&arena);
}

/// A failure without its tick, entity and values.
static const char *symptom_of(rk_arena *arena, const rk_job_end *end) {
    const char *failure = rk_text_string(&end->failure);
    const char *tick = strstr(failure, ": tick ");
    return rk_arena_format(arena, "%.*s", (int)(tick != NULL ? (size_t)(tick - failure) : strlen(failure)), failure);
}

static bool write_moves(const shrinker *s, const rk_bot_moves *moves) {
    return rk_write_file(s->moves_file, moves->count > 0 ? (const void *)moves->items : "",
                         moves->count * sizeof(rk_bot_move), NULL);
}

static void cut_at_failure(shrinker *s, const rk_job_end *end) {
    s->ticks = rk_earlier(s->ticks, rk_later(end->age + (end->has_crashed ? RK_STEPS_BETWEEN_NOTES : 0), 1));
    while (s->moves.count > 0 && (uint64_t)s->moves.items[s->moves.count - 1].age >= s->ticks) {
        s->moves.count--;
    }
}

static bool has_time(const shrinker *s) {
    return rk_clock_ns() < s->deadline;
}

/// Takes `trial` for `moves` if it fails in the same way within `ticks`.
static bool try_out(shrinker *s, uint64_t ticks) {
    if (ticks == 0 || !has_time(s) || !write_moves(s, &s->trial)) {
        return false;
    }
    rk_job_end end = {0};
    run_bots(s->tester, (bot_job){s->seed, ticks, {"--moves", s->moves_file}}, &end);
    const bool fails = end.outcome != RK_TEST_PASSED && strcmp(symptom_of(s->tester->arena, &end), s->symptom) == 0;
    if (fails) {
        const rk_bot_moves old = s->moves;
        s->moves = s->trial;
        s->trial = old;
        s->ticks = ticks;
        cut_at_failure(s, &end);
    }
    rk_job_end_free(&end);
    return fails;
}

/// Drops `count` moves from `first` on, and makes those after them so many ticks sooner.
static bool try_without(shrinker *s, size_t first, size_t count, uint64_t ticks) {
    s->trial.count = 0;
    for (size_t i = 0; i < s->moves.count; i++) {
        rk_bot_move move = s->moves.items[i];
        move.age -= i >= first ? (int64_t)ticks : 0;
        if (i < first || i >= first + count) {
            rk_array_push(&s->trial, move);
        }
    }
    return try_out(s, s->ticks - rk_earlier(ticks, s->ticks));
}

static bool drop_moves(shrinker *s) {
    bool has_shrunk = false;
    for (size_t count = s->moves.count; count > 0;
         count = count > 1 ? rk_earlier((count + 1) / 2, s->moves.count) : 0) {
        for (size_t first = 0; first < s->moves.count && has_time(s);) {
            const bool is_dropped = try_without(s, first, count, 0);
            has_shrunk |= is_dropped;
            first += is_dropped ? 0 : count;
        }
    }
    return has_shrunk;
}

static uint64_t wait_before(const shrinker *s, size_t move) {
    return (uint64_t)(s->moves.items[move].age - (move > 0 ? s->moves.items[move - 1].age : 0));
}

static bool shorten_waits(shrinker *s) {
    bool has_shrunk = false;
    for (size_t move = 0; move < s->moves.count && has_time(s); move++) {
        // Most waits can go whole, or but for a tick. For the others it halves its way to the shortest.
        const uint64_t wait = wait_before(s, move);
        const bool is_gone =
            (wait > 0 && try_without(s, move, 0, wait)) || (wait > 1 && try_without(s, move, 0, wait - 1));
        has_shrunk |= is_gone;
        for (uint64_t cut = wait / 2; !is_gone && cut > 0 && move < s->moves.count; cut /= 2) {
            has_shrunk |= cut < wait_before(s, move) && try_without(s, move, 0, cut);
        }
    }
    return has_shrunk;
}

/// Replaces `end` and the recording with those of a shorter run, and returns what it has come to.
static const char *shrink(const rk_tester *tester, uint64_t seed, const char *replay, rk_job_end *end) {
    shrinker s = {tester,
                  seed,
                  rk_path_join(tester->arena, tester->folder, "moves"),
                  symptom_of(tester->arena, end),
                  .moves = end->moves,
                  .ticks = UINT64_MAX,
                  .deadline = rk_clock_ns() + SHRINKING_SECONDS * SECOND_NS};
    end->moves = (rk_bot_moves){0};
    cut_at_failure(&s, end);
    const size_t first_count = s.moves.count;
    const uint64_t first_ticks = s.ticks;
    for (bool has_shrunk = true; has_shrunk;) {
        has_shrunk = drop_moves(&s);
        has_shrunk |= shorten_waits(&s);
    }
    const char *short_replay = rk_tester_replay_path(tester, "bots", "shrunk");
    const bot_job last = {
        seed, s.ticks, {"--moves", s.moves_file, "--record", short_replay, end->has_crashed ? NULL : "--tidy"}};
    rk_job_end short_end = {0};
    if (write_moves(&s, &s.moves)) {
        run_bots(tester, last, &short_end);
    }
    const char *summary = "it did not fail again, so it is not shrunk";
    if (short_end.outcome != RK_TEST_PASSED && rk_rename(short_replay, replay, NULL)) {
        const rk_job_end long_end = *end;
        *end = short_end;
        short_end = long_end;
        summary = rk_arena_format(tester->arena, "shrunk from %zu moves in %llu ticks to %zu in %llu", first_count,
                                  (unsigned long long)first_ticks, s.moves.count, (unsigned long long)s.ticks);
    }
    rk_job_end_free(&short_end);
    rk_remove_tree(s.moves_file, NULL);
    rk_array_free(&s.moves);
    rk_array_free(&s.trial);
    return summary;
}

/// `symptoms` are those of earlier runs, which are not worth shrinking again.
static bool test_seed(rk_tester *tester, uint64_t seed, const char *name, rk_strings *symptoms) {
    rk_test_result result = rk_tester_begin("bots", name);
    const char *replay = rk_tester_replay_path(tester, "bots", name);
    rk_job_end end = {0};
    run_bots(tester, (bot_job){seed, tester->desc->ticks, {"--record", replay}}, &end);
    const char *summary = NULL;
    if (end.outcome == RK_TEST_PASSED) {
        rk_remove_tree(replay, NULL);
    } else {
        const char *symptom = symptom_of(tester->arena, &end);
        bool is_known = false;
        for (size_t i = 0; i < symptoms->count; i++) {
            is_known |= strcmp(symptoms->items[i], symptom) == 0;
        }
        rk_array_push(symptoms, symptom);
        summary = is_known || end.has_hung ? NULL : shrink(tester, seed, replay, &end);
    }
    rk_tester_judge(tester, &end, replay, &result);
    if (summary != NULL) {
        result.message = rk_arena_format(tester->arena, "%s\n%s", result.message, summary);
    }
    rk_tester_add(tester, result);
    const bool has_hung = end.has_hung;
    rk_job_end_free(&end);
    return !has_hung;
}

void rk_test_with_bots(rk_tester *tester) {
    const rk_testing_desc *desc = tester->desc;
    const uint64_t start = rk_clock_ns();
    const uint64_t runs = desc->runs != 0 ? desc->runs : desc->seconds != 0 ? UINT64_MAX : USUAL_RUNS;
    rk_strings symptoms = {0};
    bool goes_on = true;
    for (uint64_t run = 0; goes_on && run < runs && symptoms.count < MOST_FAILED_RUNS; run++) {
        const char *name = rk_arena_format(tester->arena, "seed-%llu", (unsigned long long)desc->seed + run);
        // With no number of runs, a filter that no seed passes would never let it end.
        goes_on = rk_tester_wants(tester, "bots", name) ? test_seed(tester, desc->seed + run, name, &symptoms)
                                                        : runs != UINT64_MAX;
        goes_on &= desc->seconds == 0 || rk_clock_ns() - start < desc->seconds * SECOND_NS;
    }
    rk_array_free(&symptoms);
}

const char *rk_record_reference(const rk_tester *tester) {
    const char *replay = rk_tester_replay_path(tester, "hash", "bots");
    rk_job_end end = {0};
    run_bots(tester,
             (bot_job){tester->desc->seed, tester->desc->ticks, {"--record", replay, "--tidy", "--only-compare"}},
             &end);
    const bool is_whole = end.outcome == RK_TEST_PASSED;
    rk_job_end_free(&end);
    return is_whole ? replay : NULL;
}
