// As rk_vk_constants in pipelines.h. A corner lands on `(corner + offset) * zoom + shift`, in the view's pixels.
layout(push_constant) uniform rk_constants_ {
    vec2 offset;
    vec2 shift;
    vec2 view_corner;
    vec2 view_size;
    vec4 tint;
    float zoom;
    float seconds;
    uint is_plain;
    uint unused;
    float parameters[8];
} rk_;
