#pragma once

/// Explained in docs/diagnostics/editor.md.
enum {
    RK_CODE_PLAY_REFUSED = 2370,
    RK_CODE_PLAY_NO_RESOURCES = 2371,
    RK_CODE_PLAY_HUNG = 2372,
    RK_CODE_PLAY_FAILED = 2373,
};
