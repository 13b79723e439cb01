// What a project's shader can use. docs/renderers.md describes it, and it must never lose anything.

vec2 rk_uv;
vec2 rk_size;
vec2 rk_pixel;
vec2 rk_view_size;
float rk_time;

float rk_parameter(int index) {
    return rk_.parameters[clamp(index, 0, rk_.parameters.length() - 1)];
}

vec4 rk_sample(vec2 uv) {
    vec4 color = rk_look_up_(uv * rk_size);
    return color.a > 0 ? vec4(color.rgb / color.a, color.a) : color;
}

vec4 shade(vec4 color);

void main() {
    vec2 position = rk_position_();
    rk_size = vec2(rk_source_size_());
    rk_uv = position / rk_size;
    rk_pixel = gl_FragCoord.xy - rk_.view_corner;
    rk_view_size = rk_.view_size;
    rk_time = rk_.seconds;
    vec4 color = rk_look_up_(position);
    color = clamp(shade(color.a > 0 ? vec4(color.rgb / color.a, color.a) : color), 0, 1);
    rk_result_ = rk_covers_(position) ? vec4(color.rgb * color.a, color.a) * unpackUnorm4x8(rk_tint_) : vec4(0);
}
