#version 450
#include "sampling.glsl"

void main() {
    vec2 position = rk_position_();
    vec4 color = rk_look_up_(position) * unpackUnorm4x8(rk_tint_);
    // Zero changes nothing in any blend mode, and costs less than a discard.
    rk_result_ = rk_covers_(position) ? color : vec4(0);
}
