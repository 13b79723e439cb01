#pragma once
#include <retick/base.h>

/// Decides when frames run, from the nanoseconds of any clock. It reads none itself, and belongs to one thread. Start
/// with the settings and the rest zeroed; they may change at any time.
typedef struct rk_pacing {
    bool vsync;
    bool is_hidden;
    uint32_t max_fps;    ///< 0 means no cap.
    uint64_t refresh_ns; ///< The display's period. 0 means a 60th of a second.

    /// Its own.
    struct {
        bool has_run;
        bool report_waits;    ///< A refresh was reported that the next frame is to answer.
        uint64_t last_report; ///< Before any report, the time of the first frame.
        uint64_t last_frame;  ///< When it ran.
        uint64_t beat;        ///< When it should have run.
        uint64_t cap_beat;    ///< The same by the cap, which need not be a multiple of the refresh.
    } state;
} rk_pacing;

/// When the next frame is due. A time that has passed means at once. A report can change the answer, so sleep until
/// this time or the next report, and ask again.
uint64_t rk_pacing_due(const rk_pacing *pacing);
/// The display reported a refresh at `now`.
void rk_pacing_report_refresh(rk_pacing *pacing, uint64_t now);
/// A frame began at `now`.
void rk_pacing_frame_ran(rk_pacing *pacing, uint64_t now);
