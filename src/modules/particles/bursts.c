#include "modules/particles/particles.h"

#include <retick/frame.h>

RK_ON(effect)
static void rk_show_burst(const rk_burst *burst, const rk_effect *effect, rk_particles *particles) {
    rk_particles_add_burst(particles, burst, effect->id);
}

RK_ON(effect_cancelled)
static void rk_fade_burst(const rk_burst *burst, const rk_effect *effect, rk_particles *particles) {
    rk_particles_fade(particles, effect->id);
}
