#pragma once

/// Explained in docs/diagnostics/editor.md.
enum {
    RK_CODE_EDITOR_PART_BROKEN = 2385,
    RK_CODE_CRASHED_EDITOR = 2386,
    RK_CODE_PLUGIN_NOT_SWITCHED = 2387,
};
