#version 450
// The least that draws an upright sprite: no camera, and the device's own edges and interpolation.
layout(location = 0) in vec2 corner;
layout(location = 1) in vec2 across;
layout(location = 2) in vec2 down;
layout(location = 3) in uvec2 source;
layout(location = 4) in vec4 color;
layout(location = 0) out vec2 uv;
layout(location = 1) flat out vec4 tint;

void main() {
    vec2 side = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    gl_Position = vec4((corner + across * side.x + down * side.y) / vec2(960, 540) - 1, 0, 1);
    uv = (vec2(source.x & 0xffff, source.x >> 16) + side * 16) / 256;
    tint = color;
}
