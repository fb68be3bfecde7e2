#version 450
// flags: --gl --device-lacks=shaderFloat64 --target-env=vulkan1.1
// error: requires the Vulkan feature shaderFloat64
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 4) in;
layout(binding = 0, std430) buffer Io { double value; };
void main()
{
    value = subgroupAdd(value); // <- error
}
