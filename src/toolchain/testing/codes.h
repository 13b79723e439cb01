#pragma once

/// Explained in docs/diagnostics/testing.md.
enum {
    RK_CODE_NO_TEST_MATCHES = 2270,
    RK_CODE_NO_TEST_FOLDER = 2271,
};
