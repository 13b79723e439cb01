#pragma once
#include "input/keys.h"
#include <retick/options.h>

/// The options that the engine itself declares. docs/services.md lists them.
extern const rk_option_desc rk_engine_options[];
extern const size_t rk_engine_option_count;

typedef struct rk_history_settings {
    bool enabled;
    uint32_t checkpoint_interval; ///< In ticks.
    uint32_t rollback_ms;
    float rewind_seconds;
    uint32_t memory_mb;    ///< For the tape.
    rk_key_set rewind_key; ///< Empty if there is none. For `rk_keyboard_holds`.
} rk_history_settings;

uint32_t rk_history_rewind_ticks(const rk_history_settings *history, uint32_t tick_rate);

typedef struct rk_window_settings {
    uint32_t width, height;
    const char *title;   ///< The project's name unless an option gives another.
    uint32_t background; ///< 0xRRGGBB.
} rk_window_settings;

/// The engine's options as it uses them. The strings belong to the options.
typedef struct rk_engine_settings {
    uint32_t tick_rate;
    uint32_t local_players, seats;
    uint32_t threads; ///< 0 means one for each core.
    rk_history_settings history;
    rk_window_settings window;
    const char *log_filter;
    bool vsync;
    uint32_t max_fps;            ///< 0 means no cap.
    uint32_t max_catch_up_ticks; ///< Never 0: the option's 0 is worked out from the tick rate.
    float fade_seconds;
    bool watches_assets;
    bool draws_debug;
    bool profiles;
} rk_engine_settings;

rk_engine_settings rk_engine_settings_from(const rk_options *options);
