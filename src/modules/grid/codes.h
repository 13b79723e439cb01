#pragma once

/// Explained in docs/diagnostics/grids.md.
enum {
    RK_CODE_GOAL_WITHOUT_MAP = 1921,
    RK_CODE_GOAL_WITHOUT_FIELD = 1922,
    RK_CODE_FIELD_LIMIT = 1923,
};
