#version 450
// a call whose one effect is a discard is kept, and an atomic's result is not needed to skip it
// expect: pixel[0] = 1 -1 -1 1 -1 -1
// expect: v[32] = 34 33
// variant: --discard=kill
// variant: --discard=deferred
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(location = 0) in vec2 position;
layout(location = 0) out int pixel;
float clip(float x) { if (x > 1.0) discard; return x; }
void main() {
    clip(position.x);
    pixel = int(atomicAdd(v[32], 1) >= 32);
    for (int i = 0; i < 2 && position.x > 1.0; i++) v[33]++;
}
