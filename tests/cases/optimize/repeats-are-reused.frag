#version 450
// read-only memory is loaded once, and a pure expression is computed once where it dominates
// flags: -O
// count: 2 OpLoad
// count: 1 Normalize
// count: 1 OpDot
layout(set = 0, binding = 0) uniform U { vec3 light; } u;
layout(location = 0) in vec3 normal;
layout(location = 0) out vec4 color;
void main() {
    color = vec4(dot(normalize(normal), u.light));
    if (dot(normalize(normal), u.light) < 0.0)
        color = vec4(normalize(normal) + u.light, 1.0);
}
