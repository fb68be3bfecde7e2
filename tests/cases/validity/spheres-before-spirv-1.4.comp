#version 460
// SPV_NV_linear_swept_spheres requires SPIR-V 1.4
// flags: --target-env=vulkan1.1
// error: SPV_NV_linear_swept_spheres requires SPIR-V 1\.4
#extension GL_EXT_ray_query : require
#extension GL_NV_linear_swept_spheres : require
layout(binding = 0) buffer Io { bool is_sphere; };
void main()
{
    rayQueryEXT query;
    is_sphere = rayQueryIsSphereHitNV(query, true); // <- error
}
