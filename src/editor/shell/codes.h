#pragma once

/// Explained in docs/diagnostics/editor.md.
enum {
    RK_CODE_EDITOR_NO_DISPLAY = 2310,
    RK_CODE_EDITOR_MISSING = 2311,
    RK_CODE_EDITOR_BAD_NAME = 2312,
};
