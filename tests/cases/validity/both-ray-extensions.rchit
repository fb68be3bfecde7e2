#version 460
// what only GL_EXT_ray_tracing has requires its capability, also beside GL_NV_ray_tracing
// flags: --target-env=vulkan1.2
// variant: -DCODE=
// lacks: OpCapability RayTracingKHR
// variant: -DCODE=payload=gl_GeometryIndexEXT
// has: OpCapability RayTracingKHR
// variant: '-DCODE=traceNV(accelerationStructureEXT(handle),RAY)'
// has: OpCapability RayTracingKHR
// variant: '-DCODE=traceRayEXT(scene,RAY)'
// has: OpCapability RayTracingKHR
// variant: '-DCODE=executeCallableEXT(0,1)'
// has: OpCapability RayTracingKHR
// variant: -DCULL -DCODE=
// has: OpCapability RayTraversalPrimitiveCullingKHR
#extension GL_NV_ray_tracing : require
#extension GL_EXT_ray_tracing : require
#extension GL_EXT_ray_flags_primitive_culling : require
#define RAY 0, 0, 0, 0, 0, vec3(0), 0.5, vec3(1), 0.75, 0
#ifdef CULL
layout(primitive_culling);
#endif
layout(location = 0) rayPayloadEXT int payload;
layout(location = 1) callableDataEXT int data;
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(push_constant) uniform Constants { uvec2 handle; };
void main() { CODE; }
