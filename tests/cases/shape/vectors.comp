#version 450
// a variable index is an access chain, and a vector is constructed from scalars
// expect: v[32] = 2 1
// lacks: OpVector(Extract|Insert)Dynamic|OpCompositeConstruct %v3int \S+ \S+\n
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    ivec2 pair = ivec2(v[1], v[2]);
    ivec3 triple = ivec3(pair, 0);
    triple[v[2]] = 1;
    v[32] = pair[v[1]];
    v[33] = triple.z;
}
