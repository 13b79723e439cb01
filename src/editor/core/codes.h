#pragma once

/// Explained in docs/diagnostics/editor.md.
enum {
    RK_CODE_OUTSIDE_PROJECT = 2300,
    RK_CODE_BAD_PROPERTY_PATH = 2301,
    RK_CODE_CHANGED_ON_DISK = 2302,
    RK_CODE_DOCUMENT_KIND = 2303,
    RK_CODE_CONTRIBUTION_FAILED = 2304,
};
