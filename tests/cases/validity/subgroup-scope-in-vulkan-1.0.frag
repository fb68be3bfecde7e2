#version 450
// Vulkan 1.0 has no subgroup memory scope
// flags: --gl --target-env=vulkan1.0
// error: requires SPIR-V 1\.3
// variant: '-DCALL=subgroupMemoryBarrier()'
// variant: '-DCALL=subgroupBarrier()'
#extension GL_KHR_shader_subgroup_basic : require
void main() { CALL; } // <- error
