#version 450
// a discard in a callee, in a loop or before an early return also stops the caller's writes
// expect: pixel[0] = -1 1 -1 3 -1 50
// expect: v[32] = 32 1 34 1 36 37
// expect: v[40] = 42
// variant: --discard=kill
// variant: --discard=terminate
// variant: --discard=demote
// variant: --discard=deferred
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(location = 0) in vec2 position;
layout(location = 0) out int pixel;
int checked(int index) {
    for (int i = 0; i < v[3]; i++)
        if (i * 2 == index) discard;
    return index;
}
void set(out int target) { target = 1; }
void record(int index) { set(v[32 + index]); atomicAdd(v[40], 1); }
void main() {
    int index = checked(int(position.y) * 3 + int(position.x));
    pixel = 50;
    if (index >= 4) return;
    record(index);
    pixel = index;
}
