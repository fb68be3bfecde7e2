#version 450
// expect: pixel[0] = 2300 2301 2302 2310 2311 2312
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(location = 0) in vec2 position;
layout(location = 0) out int pixel;
void main() {
    float across = dFdx(position.x * 2.0), down = dFdy(position.y * 3.0);
    pixel = int(round(across)) * 1000 + int(round(down)) * 100 + int(gl_FragCoord.y) * 10 + int(position.x);
}
