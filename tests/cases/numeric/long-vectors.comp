#version 460
// operators, functions and constructors of long vectors
// flags: --target-env=vulkan1.3
// expect: v[32] = 7 9 15 1 5 3 14 2
// variant:
// variant: --robust
// variant: --check=all
#extension GL_EXT_long_vector : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[256]; };
layout(constant_id = 0) const uint N = 5;
layout(set = 0, binding = 2, std430) buffer More { int first; vector<int, 6> six; vector<bool, 5> flags; };
void main()
{
    vector<int, 6> a = vector<int, 6>(ivec3(v[1], v[2], v[3]), ivec3(4, 5, 6)) * 2 - 1;
    vector<float, N> b = vector<float, N>(v[3]);
    a[v[0]] += 1;
    v[32] = min(a, 7)[5];
    v[33] = six[v[5]];
    v[34] = int(dot(b, vector<float, N>(1)));
    v[35] = int(a != six && all(flags));
    v[36] = b.length();
    v[37] = int(findMSB(vector<int64_t, 6>(a))[4]);
    v[38] = (a << 1)[3];
    v[39] = ivec2(a).x;
}
