#version 450
// variant: --target-env=vulkan1.0
// error: (?i)vulkan ?1\.1|(spv|SPIR-V )1\.3
// variant: --target-env=vulkan1.1
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 1) in;
layout(set = 0, binding = 0, std430) buffer Io { int v[64]; };
void main() {
    v[0] = subgroupAdd(v[1]); // <- error
}
