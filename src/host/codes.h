#pragma once
#include "runtime/status.h"

/// Explained in docs/diagnostics/commands.md.
enum {
    RK_CODE_USAGE = 950,
    RK_CODE_OPTION_IGNORED = 951,
    RK_CODE_FOLDER_NOT_EMPTY = 952,
    RK_CODE_NO_THREAD = 953,
    RK_CODE_NO_SUCH_RENDERER = 954,
    RK_CODE_OUTPUT_LOST = 955,
    RK_CODE_BAD_REQUEST = 960,
    RK_CODE_NO_ANSWER = 961,

    // Explained in docs/diagnostics/export.md.
    RK_CODE_NO_AGONES = 2550,
    RK_CODE_NO_METRICS = 2551,
};
