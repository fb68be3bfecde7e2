#version 450
// expect: v[32] = 0 3 -1 0 -5 1 2 7 1
// variant: "-DN(x)=x"
// variant: "-DN(x)=v[x]"
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    int three = N(3), minus = -N(5);
    int64_t wide = int64_t(three) << 32;
    v[32] = unpack32(wide).x; v[33] = unpack32(wide).y;
    v[34] = int(uint64_t(minus) >> 32);
    v[35] = int(int64_t(uint(minus)) >> 32);
    v[36] = int(wide * minus / wide);
    v[37] = int(uint64_t(minus) > uint64_t(wide));
    v[38] = int((wide - 1l) >> 32);
    v[39] = int(pack64(ivec2(7, three)) % 0x100000000l);
    v[40] = int(double(wide) == 12884901888.0lf);
}
