#version 460
// OpHitObjectExecuteShaderNV requires an outgoing payload
// flags: --target-env=vulkan1.2
// error: can't take the incoming payload at location 0
#extension GL_EXT_ray_tracing : require
#extension GL_NV_shader_invocation_reorder : require
layout(location = 0) rayPayloadInEXT vec4 payload;
void main()
{
    hitObjectNV hit;
    hitObjectRecordEmptyNV(hit);
    hitObjectExecuteShaderNV(hit, 0); // <- error
}
