#version 460
// flags: --target-env=vulkan1.3
// variant: -DFLAGS=flags
// has: OpCapability RayTracingOpacityMicromap
// variant: -DFLAGS=gl_RayFlagsOpaqueEXT
// lacks: OpCapability RayTra
// variant: -DFLAGS=256u
// has: OpCapability RayTraversalPrimitiveCulling
#extension GL_EXT_ray_query : require
#extension GL_EXT_opacity_micromap : require
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(binding = 1) uniform U { uint flags; };
void main() {
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scene, FLAGS, 255, vec3(0), 0.0, vec3(1), 1.0);
}
