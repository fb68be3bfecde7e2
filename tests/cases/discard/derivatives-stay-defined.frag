#version 450
// a discarded invocation goes on computing for its neighbours
// expect: pixel[0] = 7 -1 7 7 -1 7
// variant: --discard=demote
// variant: --discard=deferred
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(location = 0) in vec2 position;
layout(location = 0) out int pixel;
layout(set = 0, binding = 1) uniform U { ivec4 words[2]; };
void main() {
    float x = 0.0;
    if (int(position.x) == 1) discard;
    for (int i = 0; i < words[1].w; i++) x += position.x;
    pixel = int(round(dFdxFine(x)));
}
