#pragma once

/// Explained in docs/diagnostics/maps.md.
enum {
    RK_CODE_BAD_MATERIAL = 1940,
    RK_CODE_BAD_OBJECT_SHAPE = 1941,
};
