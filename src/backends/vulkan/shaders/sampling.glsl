// What every fragment shader for quads starts with. A project's code follows it, so private names end with "_".
layout(constant_id = 0) const bool rk_is_smooth_ = false;
layout(set = 0, binding = 0) uniform sampler2D rk_texture_;

layout(location = 0) flat in vec4 rk_slopes_;
layout(location = 1) flat in uint rk_tint_;
layout(location = 2) flat in vec2 rk_corner_;
layout(location = 3) flat in uvec2 rk_source_;
layout(location = 0) out vec4 rk_result_;

ivec2 rk_source_size_() {
    return ivec2(rk_source_.y & 0xffff, rk_source_.y >> 16);
}

// In texels from the source's corner.
vec2 rk_position_() {
    vec2 from_corner = gl_FragCoord.xy - rk_corner_;
    // Fused, the sum would miss zero on an edge that runs through pixel centres at 45 degrees.
    precise vec2 position = rk_slopes_.xz * from_corner.x + rk_slopes_.yw * from_corner.y;
    return position;
}

// An upright quad has all of its pixels, and a turned one only some of those in its bounds.
bool rk_covers_(vec2 position) {
    bool is_upright = rk_slopes_.yz == vec2(0) || rk_slopes_.xw == vec2(0);
    return is_upright || all(lessThan(uvec2(ivec2(floor(position))), uvec2(rk_source_size_())));
}

vec4 rk_texel_(ivec2 texel) {
    ivec2 source_corner = ivec2(rk_source_.x & 0xffff, rk_source_.x >> 16);
    return texelFetch(rk_texture_, source_corner + clamp(texel, ivec2(0), rk_source_size_() - 1), 0);
}

vec4 rk_look_up_(vec2 position) {
    if (!rk_is_smooth_) {
        return rk_texel_(ivec2(floor(position)));
    }
    ivec2 texel = ivec2(floor(position - 0.5));
    vec2 share = fract(position - 0.5);
    return mix(mix(rk_texel_(texel), rk_texel_(texel + ivec2(1, 0)), share.x),
               mix(rk_texel_(texel + ivec2(0, 1)), rk_texel_(texel + ivec2(1, 1)), share.x), share.y);
}
