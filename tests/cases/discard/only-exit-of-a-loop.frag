#version 450
// a loop that only a discard leaves still ends, and so does a function that returns nowhere else
// expect: pixel[0] = -1 1 1 -1 1 1
// variant: --discard=kill
// variant: --discard=terminate
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(location = 0) in vec2 position;
layout(location = 0) out int pixel;
int never() { discard; return 0; }
void main() {
    pixel = 1;
    if (position.x > 1.0) return;
    if (position.y > 1.0) pixel = never();
    for (int i = 0; ; i++)
        if (i == v[2]) discard;
}
