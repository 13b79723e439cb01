#pragma once
#include <retick/base.h>

// A worker does one job in a process of its own. Among whatever the game prints, it tells of that in notes: the mark,
// a letter, some text and the end of a line.

#define RK_NOTE_MARK '\x1e'

typedef enum rk_note_kind {
    RK_NOTE_TEST = 't',    ///< The name of a C test's file, a slash, and its own.
    RK_NOTE_AGE = 'a',     ///< How many steps the game has begun.
    RK_NOTE_MOVE = 'm',    ///< The four numbers of a bot's move.
    RK_NOTE_FAILURE = 'f', ///< The first counts.
    RK_NOTE_END = 'e',     ///< It has neither crashed nor left by `exit`.
} rk_note_kind;

/// The most steps that pass between two notes of age.
#define RK_STEPS_BETWEEN_NOTES 64

/// One thing that a bot does. A file of these lets workers play a part of what it did.
typedef struct rk_bot_move {
    int64_t age, player;
    int64_t action; ///< Or RK_MOVE_COMMANDS.
    int64_t level;  ///< For commands, the age at which the bot thought of them, which decides what they are.
} rk_bot_move;

#define RK_MOVE_COMMANDS (-1)
