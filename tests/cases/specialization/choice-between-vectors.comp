#version 450
// Mesa applies a scalar condition of a specialized OpSelect to the first component only
// spec: 0 = 1
// expect: v[32] = 1 2 3
// variant: --target-env=vulkan1.0
// variant: --target-env=vulkan1.2
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
layout(constant_id = 0) const bool FIRST = false;
void main() {
    ivec3 chosen = FIRST ? ivec3(1, 2, 3) : ivec3(4, 5, 6);
    for (int i = 0; i < v[3]; i++) v[32 + i] = chosen[i];
}
