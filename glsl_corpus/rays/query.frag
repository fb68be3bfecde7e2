#version 460
// flags: --target-env=vulkan1.2
// has: OpRayQueryProceedKHR
// has: OpRayQueryGetIntersectionTKHR
#extension GL_EXT_ray_query : require
#extension GL_EXT_ray_flags_primitive_culling : require
layout(primitive_culling);
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(location = 0) in vec3 origin;
layout(location = 0) out float reach;
void finish(rayQueryEXT query) {
    while (rayQueryProceedEXT(query))
        if (rayQueryGetIntersectionBarycentricsEXT(query, false).x > 0.1)
            rayQueryConfirmIntersectionEXT(query);
}
void main() {
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scene, gl_RayFlagsSkipAABBEXT, 0xff, origin, 0.01, vec3(0, 1, 0), 100.0);
    finish(query);
    bool hit = rayQueryGetIntersectionTypeEXT(query, true) != gl_RayQueryCommittedIntersectionNoneEXT;
    reach = hit ? rayQueryGetIntersectionTEXT(query, true) : 100.0;
}
