#pragma once

/// Explained in docs/diagnostics/text.md.
enum {
    RK_CODE_THEME_FORMAT = 1800,
    RK_CODE_THEME_VALUE = 1801,
    RK_CODE_THEME_UNKNOWN_KEY = 1802,
    RK_CODE_UI_UNBALANCED = 1810,
};
