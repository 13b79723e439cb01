#pragma once
#include "base/exchange.h"
#include "host/stage.h"
#include <retick/frame.h>

/// A scene's stage, which lasts until no frame that points into it can still be drawn. The game thread counts.
typedef struct rk_shared_stage {
    rk_stage *stage;
    uint32_t references;
    uint64_t captured_at; ///< The tick before which it was captured.
} rk_shared_stage;

/// The service through which frames leave the game thread. A host sets it up before the first scene loads.
typedef struct rk_screen {
    bool loads_images;
    bool is_watched; ///< Every frame is built and published.
    _Atomic uint32_t width, height;
    rk_framing_desc framing;
    rk_light_quality light_quality;
    rk_smoothing_desc smoothing;
    rk_gaze free_gaze; ///< As a shot's.

    rk_exchange exchange;
    rk_render_frame frames[RK_EXCHANGE_SLOTS];
    rk_shared_stage *stages[RK_EXCHANGE_SLOTS];
} rk_screen;

void rk_screen_free(rk_screen *screen);
/// Where the picture would lie in the window as that is now.
rk_framing rk_screen_framing(const rk_screen *screen);
/// NULL is fine.
void rk_shared_stage_release(rk_shared_stage *shared);
/// Drops the capture unless it was made a tick before `now`.
void rk_shared_stage_check_capture(rk_shared_stage *shared, uint64_t now);

/// Game thread. Builds the running scene's picture in the slot that is being filled, and returns it.
const rk_render_frame *rk_screen_draw(rk_screen *screen, rk_game *game, float blend);
