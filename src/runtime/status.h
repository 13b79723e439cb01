#pragma once

/// How a command or a game ends: its exit status.
typedef enum rk_status {
    RK_STATUS_OK = 0,
    RK_STATUS_BAD_INPUT = 1,
    RK_STATUS_BAD_USAGE = 2,
    RK_STATUS_NOT_DETERMINISTIC = 3,
} rk_status;
