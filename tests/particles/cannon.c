#include <retick/retick.h>

/// Moves to the right, and lets off a burst for each press.
RK_COMPONENT(Cannon) {
    RK_FIELD(unit = "px/s") float speed;
    rk_particle_style_ref style;
};

RK_SYSTEM()
void fire_cannon(const Cannon *cannon, rk_transform *transform, const rk_tick *tick, rk_commands *commands) {
    transform->position.x += cannon->speed * tick->dt;
    if (rk_button_pressed(tick, 0, ACTION_FIRE)) {
        rk_emit(commands, RK_VALUE(rk_burst, .at = transform->position, .style = cannon->style, .count = 7));
    }
}
