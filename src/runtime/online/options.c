#include "runtime/online/lobby.h"

void rk_builder_add_online_options(rk_builder *builder) {
    static const rk_option_desc options[] = {
        {"net.name", RK_OPTION_TEXT, {.text = "Player"}, .help = "What others see this machine as."},
        {"net.address", RK_OPTION_TEXT, {.text = "0.0.0.0:7777"}, .help = "Where a menu hosts, unless it says."},
        {"net.lan",
         RK_OPTION_TEXT,
         {.text = "255.255.255.255:7776"},
         .help = "Where games are looked for. Empty hides a host."},
        {"net.password", RK_OPTION_TEXT, .help = "That the host and all who join must share."},
        {"net.key_file", RK_OPTION_TEXT, .help = "Where a host keeps its secret key, so that it can be pinned."},
        {"net.host_key", RK_OPTION_TEXT, .help = "The public key that the host must have."},
        {"net.identity", RK_OPTION_TEXT, .help = "A secret by which this machine gets its seats back."},
        {"net.spectators", RK_OPTION_INTEGER, {.integer = 16}, 0, 256, "The most that a host lets in."},
        {"net.wait_ms", RK_OPTION_INTEGER, {.integer = 50}, 0, 1000, "How long a host waits for late input."},
        {"net.timeout_ms", RK_OPTION_INTEGER, {.integer = 10000}, 500, 600000, "The silence that ends a connection."},
        {"net.rejoin_ms", RK_OPTION_INTEGER, {.integer = 60000}, 0, 86400000, "How long a host keeps a lost seat."},
        {"net.input_delay_ms", RK_OPTION_INTEGER, {.integer = 0}, 0, 500, "How late this machine's input is felt."},
        {"net.delay_above_ms",
         RK_OPTION_INTEGER,
         {.integer = 0},
         0,
         2000,
         "Ping above this becomes input delay. 0 means never."},
        {"net.max_input_delay_ms",
         RK_OPTION_INTEGER,
         {.integer = 100},
         0,
         500,
         "The most that ping adds to the delay."},
        {"net.record_folder", RK_OPTION_TEXT, .help = "Where a host records each of its matches."},
        {"net.desync_folder", RK_OPTION_TEXT, .help = "Where reports go, in place of the project's cache."},
        {"net.simulate.delay_ms", RK_OPTION_NUMBER, {.number = 0}, 0, 10000, "Added each way."},
        {"net.simulate.jitter_ms", RK_OPTION_NUMBER, {.number = 0}, 0, 10000, "Up to so much more."},
        {"net.simulate.loss", RK_OPTION_NUMBER, {.number = 0}, 0, 1, "The chance that a packet is lost."},
        {"net.simulate.duplication", RK_OPTION_NUMBER, {.number = 0}, 0, 1, "The chance that one comes twice."},
        {"net.simulate.reordering", RK_OPTION_NUMBER, {.number = 0}, 0, 1, "The chance that one is overtaken."},
        {"net.simulate.seed", RK_OPTION_INTEGER, {.integer = 0}, .help = "Decides which."},
    };
    for (size_t i = 0; i < RK_COUNT(options); i++) {
        rk_builder_add_option(builder, &options[i]);
    }
}
