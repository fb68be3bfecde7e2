#version 460
// flags: --target-env=vulkan1.3
// has: OpacityMicromapIdKHR
// has: OpRayQueryGetIntersectionClusterIdNV|OpRayQueryGetClusterIdNV
// has: OpRayQueryIsLSSHitNV
// has: OpRayQueryGetIntersectionLSSRadiiNV
// has: OpFetchMicroTriangleVertexPositionNV
#extension GL_EXT_ray_query : require
#extension GL_EXT_opacity_micromap_ray_query_mode : require
#extension GL_NV_cluster_acceleration_structure : require
#extension GL_NV_displacement_micromap : require
#extension GL_NV_linear_swept_spheres : require
layout(constant_id = 4) gl_EnableOpacityMicromapEXT;
layout(binding = 0) buffer Io { vec3 position; int cluster; float radius; };
layout(binding = 1) uniform accelerationStructureEXT scene;
void main() {
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scene, 0, 0xff, vec3(0), 0, vec3(0, 0, 1), 10);
    rayQueryProceedEXT(query);
    cluster = rayQueryGetIntersectionClusterIdNV(query, true);
    if (rayQueryIsLSSHitNV(query, true)) {
        float radii[2];
        rayQueryGetIntersectionLSSRadiiNV(query, true, radii);
        radius = radii[1];
    }
    position = fetchMicroTriangleVertexPositionNV(scene, 0, 1, 2, ivec2(0));
}
