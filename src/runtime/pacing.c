#include "runtime/pacing.h"

#include "base/numbers.h"

#define SECOND 1000000000u
#define DEFAULT_REFRESH (SECOND / 60)
#define IDLE_INTERVAL (SECOND / 20)

static uint64_t refresh_interval(const rk_pacing *pacing) {
    return pacing->refresh_ns > 0 ? pacing->refresh_ns : DEFAULT_REFRESH;
}

static uint64_t cap_interval(const rk_pacing *pacing) {
    return pacing->max_fps > 0 ? SECOND / pacing->max_fps : 0;
}

/// The earliest refresh that the cap accepts: the nearest to its own beat, so that jitter does not cost a frame.
static uint64_t first_allowed_refresh(const rk_pacing *pacing) {
    const uint64_t half = refresh_interval(pacing) / 2;
    return pacing->max_fps > 0 ? rk_later(pacing->state.cap_beat + cap_interval(pacing), half) - half : 0;
}

static uint64_t due_without_report(const rk_pacing *pacing) {
    const uint64_t refresh = refresh_interval(pacing);
    const uint64_t allowed = first_allowed_refresh(pacing);
    uint64_t due = rk_later(pacing->state.beat, pacing->state.last_report) + refresh;
    if (due < allowed) {
        due += (allowed - due + refresh - 1) / refresh * refresh;
    }
    // While reports are coming, the next one may be half a refresh late before the clock steps in.
    return pacing->state.last_report >= pacing->state.beat ? due + refresh / 2 : due;
}

uint64_t rk_pacing_due(const rk_pacing *pacing) {
    if (!pacing->state.has_run) {
        return 0;
    }
    if (pacing->is_hidden || (pacing->vsync && pacing->state.beat >= pacing->state.last_report + SECOND)) {
        return pacing->state.beat + rk_later(IDLE_INTERVAL, cap_interval(pacing));
    }
    if (!pacing->vsync) {
        return pacing->state.cap_beat + cap_interval(pacing);
    }
    return pacing->state.report_waits ? pacing->state.last_report : due_without_report(pacing);
}

void rk_pacing_report_refresh(rk_pacing *pacing, uint64_t now) {
    // The clock has just run a frame in place of this report.
    const bool is_answered =
        pacing->state.beat > pacing->state.last_report && now < pacing->state.last_frame + refresh_interval(pacing) / 2;
    pacing->state.report_waits |= !is_answered && now >= first_allowed_refresh(pacing);
    pacing->state.last_report = now;
}

/// A frame that is a little late keeps the beat, so that lateness does not add up. Any other starts a new one.
static uint64_t keep_beat(uint64_t planned, uint64_t now, uint64_t interval) {
    return now + interval > planned && now < planned + interval ? planned : now;
}

void rk_pacing_frame_ran(rk_pacing *pacing, uint64_t now) {
    const uint64_t cap = cap_interval(pacing);
    if (pacing->state.has_run) {
        const uint64_t due = rk_pacing_due(pacing);
        pacing->state.beat = now >= due ? keep_beat(due, now, refresh_interval(pacing)) : now;
        pacing->state.cap_beat = keep_beat(pacing->state.cap_beat + cap, now, cap);
    } else {
        pacing->state.beat = now;
        pacing->state.cap_beat = now;
        pacing->state.last_report = now;
    }
    pacing->state.has_run = true;
    pacing->state.report_waits = false;
    pacing->state.last_frame = now;
}
