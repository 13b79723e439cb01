#include "net/clock_sync.h"

/// Samples come about 64 times a second, so a mean looks back about half a second.
#define SAMPLES_IN_A_MEAN 32
/// In seconds. One sample that is further off counts as this far, and a run of them is a new state of affairs.
#define FAR_OFF 0.1
#define STRAYS_IN_A_RUN 8
/// A lag is made up for in about so many seconds.
#define EASING_SECONDS 0.5
#define MOST_CHANGE_OF_SPEED 0.1

static double limited(double value, double most) {
    return value > most ? most : value < -most ? -most : value;
}

void rk_drifting_mean_add(rk_drifting_mean *mean, double sample) {
    const int32_t side = (sample > mean->mean + FAR_OFF) - (sample < mean->mean - FAR_OFF);
    mean->strays = side * mean->strays > 0 ? mean->strays + side : side;
    if (mean->count == 0 || abs(mean->strays) >= STRAYS_IN_A_RUN) {
        *mean = (rk_drifting_mean){.mean = sample, .count = 1};
        return;
    }
    mean->count += mean->count < SAMPLES_IN_A_MEAN;
    const double error = limited(sample - mean->mean, FAR_OFF);
    mean->mean += error / mean->count;
    mean->spread += ((error < 0 ? -error : error) - mean->spread) / mean->count;
}

double rk_clock_sync_target(const rk_clock_sync *sync, uint64_t now_ns) {
    return (double)now_ns * 1e-9 + sync->offset.mean + 2 * sync->offset.spread;
}

double rk_clock_sync_speed(double lag) {
    return 1 + limited(lag / EASING_SECONDS, MOST_CHANGE_OF_SPEED);
}
