#pragma once

/// Explained in docs/diagnostics/maps.md.
enum {
    RK_CODE_IMAGE_UNKNOWN_FORMAT = 380,
    RK_CODE_IMAGE_DAMAGED = 381,
    RK_CODE_IMAGE_TOO_LARGE = 382,
    RK_CODE_IMAGE_NOT_ENCODED = 383,
};
