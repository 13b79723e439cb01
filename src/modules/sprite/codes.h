#pragma once

/// Explained in docs/diagnostics/animation.md.
enum {
    RK_CODE_SHEET_FORMAT = 1755,
    RK_CODE_SHEET_VALUE = 1756,
    RK_CODE_SHEET_UNKNOWN_KEY = 1757,
    RK_CODE_SHEET_TOO_LARGE = 1758,
    RK_CODE_SHEET_NAME = 1759,
    RK_CODE_SHEET_FRAME_OUTSIDE = 1760,
};
