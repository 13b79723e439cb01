#pragma once

/// Explained in docs/diagnostics/reloading.md.
enum {
    RK_CODE_RELOAD_ONLINE = 2220,
    RK_CODE_RELOAD_UNMENDED = 2221,
};
