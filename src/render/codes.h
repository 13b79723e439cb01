#pragma once

/// Explained in docs/diagnostics/rendering.md.
enum {
    RK_CODE_WINDOW_NO_BACKEND = 900,
    RK_CODE_WINDOW_NO_DISPLAY = 901,
    RK_CODE_WINDOW_FAILED = 902,
    RK_CODE_SPRITE_IMAGE_GONE = 910,
    RK_CODE_SPRITE_SOURCE_OUTSIDE = 911,
};
