#version 450
// Covers the whole pixels that the software renderer would, and leaves the choice of texels to the fragment shader.
// A device's own rules for edges and interpolation so never come into it.
#include "constants.glsl"

layout(location = 0) in vec2 corner;
layout(location = 1) in vec2 across;
layout(location = 2) in vec2 down;
layout(location = 3) in uvec2 source;
layout(location = 4) in vec4 color;

// Each number here is paid for in every pixel, which is why they are packed.
layout(location = 0) flat out vec4 out_slopes;
layout(location = 1) flat out uint out_tint;
layout(location = 2) flat out vec2 out_corner;
layout(location = 3) flat out uvec2 out_source;

const float MOST_TEXELS_PER_PIXEL = 65536.0;
const float NUDGE = 1.0 / 1048576.0;

// Neighbours must get the same bits for the edge that they share.
vec2 project(vec2 point) {
    precise vec2 pixel = point * rk_.zoom + rk_.shift;
    return pixel;
}

vec2 first_pixel_after(vec2 edge) {
    precise vec2 pixel = floor(clamp(edge, vec2(0), rk_.view_size) + 0.5);
    return pixel;
}

// A pixel centre that falls between two texels takes the one on its left, or above it.
vec2 break_ties(vec2 slope) {
    return slope * (slope.x + slope.y > 0 ? 1 - NUDGE : 1 + NUDGE);
}

void main() {
    precise vec2 start = corner + rk_.offset;
    precise vec2 least = start + (min(across, 0) + min(down, 0));
    precise vec2 most = start + (max(across, 0) + max(down, 0));
    vec2 pixel = first_pixel_after(project(mix(least, most, bvec2(gl_VertexIndex & 1, gl_VertexIndex & 2))));

    out_source = rk_.is_plain != 0 ? uvec2(0, 0x10001) : source;
    vec2 scale = vec2(out_source.y & 0xffff, out_source.y >> 16) / ((across.x * down.y - across.y * down.x) * rk_.zoom);
    out_slopes = vec4(break_ties(vec2(down.y, -down.x) * scale.x), break_ties(vec2(-across.y, across.x) * scale.y));
    out_corner = project(start) + rk_.view_corner;
    out_tint = packUnorm4x8(vec4(color.rgb * color.a, color.a) * rk_.tint);

    bool can_be_seen = all(lessThanEqual(abs(out_slopes), vec4(MOST_TEXELS_PER_PIXEL)));
    gl_Position = vec4(can_be_seen ? pixel / rk_.view_size * 2 - 1 : vec2(-1), 0, 1);
}
