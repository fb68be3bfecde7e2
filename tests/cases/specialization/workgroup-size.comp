#version 450
// spec: 0 = 4
// spec: 1 = 3
// expect: v[32] = 44 4 3 2 12
// variant: --target-env=vulkan1.0
// variant: --target-env=vulkan1.3
layout(local_size_x_id = 0, local_size_y_id = 1, local_size_z = 2) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
shared int plane[gl_WorkGroupSize.x * gl_WorkGroupSize.y];
void main() {
    if (gl_LocalInvocationID.z == 1u) atomicAdd(v[32], 1);
    if (gl_LocalInvocationIndex > 0u) return;
    uvec3 size = gl_WorkGroupSize;
    v[33] = int(size.x); v[34] = int(size[v[1]]); v[35] = int(size.z); v[36] = int(plane.length());
}
