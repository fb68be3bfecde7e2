#version 450
// long arrays are copied, passed and compared across layouts
// expect: v[32] = 156 4 1 0 1
// variant: --target-env=vulkan1.0
// variant: --target-env=vulkan1.2
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(set = 0, binding = 1, std140) uniform U { int list[40]; } u;
layout(set = 0, binding = 2, std430) buffer B { int list[40]; bool flags[20]; } b;
int last(int list[40]) { return list[39]; }
void main() {
    v[32] = last(u.list);
    b.list = u.list;
    v[33] = b.list[v[1]];
    v[34] = int(b.list == u.list);
    b.list[38]++;
    v[35] = int(b.list == u.list);
    bool flags[20] = b.flags;
    v[36] = int(flags[v[19]]);
}
