#pragma once
#include "ecs/codes.h"

/// Explained in docs/diagnostics/simulation.md.
enum {
    RK_CODE_BAD_INPUT = 820,
    RK_CODE_OUTSIDE_HISTORY = 821,
    RK_CODE_SYNC_TEST_FAILED = 822,
    RK_CODE_EVENT_FLOOD = 823,

    RK_CODE_SNAPSHOT_DAMAGED = 840,
    RK_CODE_SNAPSHOT_NEWER = 841,
    RK_CODE_SNAPSHOT_DATA_DROPPED = 842,
    RK_CODE_SNAPSHOT_OTHER_RATE = 843,

    RK_CODE_TAPE_FOREIGN = 860,
    RK_CODE_TAPE_NEWER = 861,
    RK_CODE_TAPE_DAMAGED = 862,
    RK_CODE_TAPE_CUT_OFF = 863,
    RK_CODE_REPLAY_OTHER_CONTENT = 864,
    RK_CODE_REPLAY_DIVERGED = 865,
    RK_CODE_NOT_ON_TAPE = 866,

    // Explained in docs/diagnostics/players.md.
    RK_CODE_WRONG_PURPOSE = 1561,
    RK_CODE_NO_SUCH_SEAT = 1562,
    RK_CODE_TOO_MANY_COMMANDS = 1563,
    RK_CODE_PLAYER_LIMIT = 1564,
    RK_CODE_NO_SOULS = 1565,

    // Explained in docs/diagnostics/animation.md.
    RK_CODE_NO_SUCH_CLIP = 1765,

    // Explained in docs/diagnostics/debugging.md.
    RK_CODE_PATH_MALFORMED = 2200,
    RK_CODE_PATH_NO_ENTITY = 2201,
    RK_CODE_PATH_NO_COMPONENT = 2202,
    RK_CODE_PATH_NO_FIELD = 2203,
    RK_CODE_PROFILE_BAD_FIELD = 2211,
};
