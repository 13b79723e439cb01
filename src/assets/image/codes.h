#pragma once

/// Explained in docs/diagnostics/maps.md.
enum {
    RK_CODE_IMAGE_UNKNOWN_FORMAT = 380,
    RK_CODE_IMAGE_DAMAGED = 381,
    RK_CODE_IMAGE_TOO_LARGE = 382,
    RK_CODE_IMAGE_NOT_ENCODED = 383,
};

/// Explained in docs/diagnostics/animation.md.
enum {
    RK_CODE_ASEPRITE_DAMAGED = 1750,
    RK_CODE_ASEPRITE_TOO_LARGE = 1751,
    RK_CODE_ASEPRITE_NO_FRAME = 1752,
};
