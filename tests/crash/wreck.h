#pragma once
#include "background.h"
#include "cli.h"

// The project of fixtures/, whose entities go wrong to order.

// As in fixtures/faults.h.planted.
enum { IN_SYSTEM = 1, IN_HOOK, IN_EVENT, IN_FRAME, ON_WORKER = 6 };
enum {
    WILD_WRITE = 1,
    DIVISION,
    OVERFLOW,
    ENDLESS,
    ABORT,
    NULL_CALL,
    IN_HEADER,
    ONLY_ONCE,
    ELSEWHERE,
    TRAMPLE_UP,
    TRAMPLE_DOWN
};

typedef struct fuse {
    uint32_t place, fault, tick;
    uint32_t rounds;     ///< Of work that each entity does in each tick.
    uint32_t bystanders; ///< Beyond the one before the bomb and the one after it.
} fuse;

/// Skips the test where a sanitizer has the signals.
void need_supervisor(void);
/// Writes the project "game". Its entity 1, "bomb", has the fuse.
void plant(test_space *space, fuse bomb);
/// Plays it with a bot until it crashes.
#define CRASH(space, ...) RETICK((space), "run", "game", "--headless", "--bots", "1", "--ticks", "500000", __VA_ARGS__)

/// "game/scripts/FILE:LINE: ", for the line that has `mark`.
const char *marked_place(test_space *space, const char *file, const char *mark);
/// The line of `said` that reports a crash, without its replay.
const char *verdict_in(test_space *space, const char *said);
const char *replay_in(test_space *space, const char *said);
uint64_t tick_in(const char *verdict);
/// Returns the first line that has `words`.
const char *await_line(test_space *space, const test_background *program, const char *words);
/// Sends a signal, or none for 0, and waits for the end. `err` has all that was not yet read.
outcome await_end(test_space *space, test_background *program, int signal_number);
