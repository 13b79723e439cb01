#pragma once

/// How a command or a game ends: its exit status.
typedef enum rk_status {
    RK_STATUS_OK = 0,
    RK_STATUS_BAD_INPUT = 1,
    RK_STATUS_BAD_USAGE = 2,
    RK_STATUS_NOT_DETERMINISTIC = 3,
} rk_status;

/// Explained in docs/diagnostics/commands.md.
enum {
    RK_CODE_USAGE = 950,
    RK_CODE_OPTION_IGNORED = 951,
    RK_CODE_FOLDER_NOT_EMPTY = 952,
    RK_CODE_TICKS_FAILED = 953,
    RK_CODE_NO_SUCH_RENDERER = 954,
    RK_CODE_OUTPUT_LOST = 955,
};
