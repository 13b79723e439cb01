#pragma once
#include "background.h"
#include "support.h"

/// What the real `retick` command did.
typedef struct outcome {
    int status;
    const char *out, *err;
} outcome;

/// Runs `retick` in the space's folder, with no display. `arguments` ends with NULL.
outcome run_retick(test_space *space, const char *const *arguments);
#define RETICK(space, ...) run_retick((space), (const char *const[]){__VA_ARGS__, NULL})

/// The same for any program, with no variable set but HOME, which is the space's folder.
outcome run_bare(test_space *space, const char *program, const char *const *arguments);
#define BARE(space, program, ...) run_bare((space), (program), (const char *const[]){__VA_ARGS__, NULL})

/// Starts `retick` beside the test.
#define BESIDE(...) test_background_start((const char *const[]){RETICK_PROGRAM, __VA_ARGS__, NULL})
/// What follows `words` in the first line that has them, up to a space.
const char *await(test_space *space, const test_background *program, const char *words);
/// Waits for its end, and returns all that it still had to say.
const char *finish(test_space *space, test_background *program, int signal_number, int expected_status);
/// The part of `said` that gives a hash.
const char *hash_line(test_space *space, const char *said);

/// Runs a program of the system's, which must succeed. `command` ends with NULL.
void run_tool(test_space *space, const char *const *command);
#define TOOL(space, ...) run_tool((space), (const char *const[]){"/usr/bin/env", __VA_ARGS__, NULL})

/// Fails, showing what the command said, unless it ended with `expected`.
#define assert_status(result, expected) check_status((result), (expected), __FILE__, __LINE__)
void check_status(outcome result, int expected, const char *file, int line);

/// Writes the project "game": one script, which gets the engine's header, and a scene of `entities`.
/// It has the button ACTION_JUMP.
void write_game(test_space *space, const char *script, const char *entities);

/// Counts presses and rolls dice, so that its hash depends on inputs, seed and ticks.
#define DICE_SCRIPT                                                                                                    \
    "RK_COMPONENT(Dice) { uint32_t total, jumps; };\n"                                                                 \
    "RK_SYSTEM() void roll(Dice *dice, rk_rng *rng, const rk_tick *tick) {\n"                                          \
    "    dice->total += rk_rng_bits(rng) % 6;\n"                                                                       \
    "    dice->jumps += rk_button_pressed(tick, 0, ACTION_JUMP);\n"                                                    \
    "}\n"
#define DICE_ENTITY "{\"name\": \"die\", \"components\": {\"Dice\": {}}}"
