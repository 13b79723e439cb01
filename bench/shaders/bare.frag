#version 450
layout(set = 0, binding = 0) uniform sampler2D sheet;
layout(location = 0) in vec2 uv;
layout(location = 1) flat in vec4 tint;
layout(location = 0) out vec4 result;

void main() {
    result = texture(sheet, uv) * tint;
}
