#version 460
// flags: --target-env=vulkan1.2
// has: OpEntryPoint Miss
#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadInEXT vec3 radiance;
void main() { radiance = max(gl_WorldRayDirectionEXT, gl_WorldRayOriginEXT); }
