#version 450
// a return that skips no effect is removed with its condition, and other returns stay
// flags: -O
// lacks: PushConstant
// expect: v[32] = 1 33 34
layout(local_size_x = 1) in;
layout(binding = 0, std430) buffer Io { int v[64]; };
layout(push_constant) uniform Parameters { int size; };
void main()
{
    if (v[1] == 1) {
        v[32] = 1;
        return;
    }
    v[33] = 2;
    switch (v[2]) {
    case 2:
        v[34] = 3;
        return;
    }
    if (v[3] >= size)
        return;
}
