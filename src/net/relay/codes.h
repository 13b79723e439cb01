#pragma once

/// Explained in docs/diagnostics/relay.md.
enum {
    RK_CODE_LAN_ADDRESS = 2020,
    RK_CODE_LAN_PORT = 2021,
};
